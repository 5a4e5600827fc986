//! Random charts, compiled with the macro and compared with an independent interpreter.
//!
//! `FSM_CHARTS=2000 cargo test --test random` makes a long run. The charts take the seeds from `FSM_SEED`
//! upwards, so the two variables together repeat any one of them.

mod case;
mod chart;
mod claims;
mod compare;
mod diagnose;
mod generate;
mod graph;
mod interpreter;
mod print;
mod program;
mod script;
#[path = "../support/mod.rs"]
mod support;
mod warnings;

use std::sync::atomic::{AtomicUsize, Ordering};

use case::{Case, Failure};
use generate::Purpose;

#[test]
fn machines_agree_with_the_interpreter() {
    case::check_all(Purpose::Play, |cases| compare::compare("random", &cases));
}

#[test]
fn false_claims_are_refused() {
    check_proofs(claims::refusals::check);
}

#[test]
fn true_claims_compile() {
    check_proofs(|cases| claims::check_true(&cases));
}

#[test]
fn warnings_are_no_false_alarms() {
    check_proofs(|cases| warnings::check(&cases));
}

/// Runs a check that returns its failures, and how many claims or warnings it judged.
fn check_proofs(check: impl Fn(Vec<Case>) -> (Vec<Failure>, usize) + Sync) {
    let judged = AtomicUsize::new(0);
    case::check_all(Purpose::Prove, |cases| {
        let (failures, count) = check(cases);
        judged.fetch_add(count, Ordering::Relaxed);
        failures
    });
    assert!(judged.into_inner() > 0 || case::is_short_run(), "the charts gave nothing to judge");
}
