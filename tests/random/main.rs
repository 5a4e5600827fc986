//! Random charts, compiled with the macro and compared with an independent interpreter.
//!
//! `FSM_CHARTS=2000 cargo test --test random` makes a long run. The charts take the seeds from `FSM_SEED`
//! upwards, so the two variables together repeat any one of them.

mod case;
mod chart;
mod claims;
mod compare;
mod generate;
mod interpreter;
mod print;
mod program;
mod script;
#[path = "../support/mod.rs"]
mod support;
mod warnings;

use std::sync::atomic::{AtomicUsize, Ordering};

#[test]
fn machines_agree_with_the_interpreter() {
    case::check_all(|cases| compare::compare("random", &cases));
}

#[test]
fn false_claims_are_refused() {
    let tally = claims::Tally::default();
    case::check_all(|cases| claims::check(cases, &tally));

    let (with_path, too_large) = (tally.with_path.into_inner(), tally.too_large.into_inner());
    assert!(too_large <= with_path, "{too_large} claims were too large to decide, and only {with_path} were not");
}

#[test]
fn warnings_are_no_false_alarms() {
    let judged = AtomicUsize::new(0);
    case::check_all(|cases| {
        let (failures, count) = warnings::check(&cases);
        judged.fetch_add(count, Ordering::Relaxed);
        failures
    });
    assert!(judged.into_inner() > 0, "no chart drew a warning");
}
