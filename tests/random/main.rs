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
    assert!(check_and_count(claims::refusals::check) > 0, "no false claim was made");
}

#[test]
fn true_claims_compile() {
    assert!(check_and_count(|cases| claims::check_true(&cases)) > 0, "no true claim was made");
}

#[test]
fn warnings_are_no_false_alarms() {
    assert!(check_and_count(|cases| warnings::check(&cases)) > 0, "no chart drew a warning");
}

/// Runs a check of the compiler's proofs, and returns how many things it judged in all.
fn check_and_count(check: impl Fn(Vec<Case>) -> (Vec<Failure>, usize) + Sync) -> usize {
    let judged = AtomicUsize::new(0);
    case::check_all(Purpose::Prove, |cases| {
        let (failures, count) = check(cases);
        judged.fetch_add(count, Ordering::Relaxed);
        failures
    });
    judged.into_inner()
}
