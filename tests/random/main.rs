//! Random charts, compiled with the macro and compared with an independent interpreter.
//!
//! `FSM_CHARTS=2000 cargo test --test random` makes a long run. The charts take the seeds from `FSM_SEED`
//! upwards, so the two variables together repeat any one of them. The first third of the seeds also give
//! factored charts, which are written with parts, shared names and `cfg`. The first fifth give charts
//! that are patched. Claims are also decided without rustc, on 34 times as many small charts.

mod case;
mod census;
mod chart;
mod claims;
mod compare;
mod diagnose;
mod factor;
mod generate;
mod graph;
mod interpreter;
mod patch;
mod print;
mod program;
mod script;
#[path = "../support/mod.rs"]
mod support;
mod warnings;

use std::sync::atomic::{AtomicUsize, Ordering};

use case::{Case, Failure, Form};
use census::Census;
use generate::Purpose;

#[test]
fn machines_agree_with_the_interpreter() {
    check_plays(Form::Pasted, census::take);
}

#[test]
fn false_claims_are_refused() {
    check_proofs(Form::Pasted, claims::refusals::check);
}

#[test]
fn true_claims_compile() {
    check_proofs(Form::Pasted, |cases| claims::check_true(&cases));
}

#[test]
fn both_methods_decide_claims_alike_and_their_paths_replay() {
    let (census, tally) = (Census::default(), claims::methods::Tally::default());
    case::check_all(Purpose::Decide, Form::Pasted, |cases| claims::methods::check(&cases, &census, &tally));
    tally.assert_few_gaps();
    census.assert_complete();
}

#[test]
fn warnings_are_no_false_alarms() {
    check_proofs(Form::Pasted, |cases| warnings::check(&cases));
}

#[test]
fn factored_machines_behave_as_their_pasted_forms() {
    check_plays(Form::Factored, factor::census::take);
}

#[test]
fn false_claims_about_factored_charts_are_refused() {
    check_proofs(Form::Factored, claims::refusals::check);
}

#[test]
fn true_claims_about_factored_charts_compile() {
    check_proofs(Form::Factored, |cases| claims::check_true(&cases));
}

#[test]
fn old_saves_load_into_patched_machines_or_are_refused() {
    let census = Census::default();
    case::check_all(Purpose::Patch, Form::Pasted, |cases| patch::check(&cases, &census));
    census.assert_complete();
}

/// Compares machines with the interpreter. Their runs must use each of the `features`.
fn check_plays(form: Form, features: fn(&Case) -> Vec<(&'static str, bool)>) {
    let census = Census::default();
    case::check_all(Purpose::Play, form, |cases| {
        census.count(cases.iter().flat_map(features));
        compare::compare("random", &cases)
    });
    census.assert_complete();
}

/// Runs a check that returns its failures, and how many claims or warnings it judged.
fn check_proofs(form: Form, check: impl Fn(Vec<Case>) -> (Vec<Failure>, usize) + Sync) {
    let judged = AtomicUsize::new(0);
    case::check_all(Purpose::Prove, form, |cases| {
        let (failures, count) = check(cases);
        judged.fetch_add(count, Ordering::Relaxed);
        failures
    });
    assert!(judged.into_inner() > 0 || case::is_short_run(), "the charts gave nothing to judge");
}
