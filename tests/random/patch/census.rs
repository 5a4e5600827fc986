//! The edits, refusals and kinds of migration that a run must have tried.

use super::trial::{REASONS, Trial};
use crate::chart::{Edit, Patch};

/// All that the interpreter notes in a [`Verdict`](crate::interpreter::Verdict).
const WORK: &[&str] = &[
    "a dropped cooldown",
    "a dropped field",
    "a dropped state",
    "a dropped timer",
    "a kept input that is dropped",
    "a kept input",
    "a remembered state that is dropped",
    "a remembered state",
    "a running cooldown",
    "a saved overlay",
    "a saved state that a `was` names",
    "a saved state with a new field",
    "a saved state with a new lock",
    "a saved state with a timer that starts",
    "a saved state with another parent",
    "a state that starts",
    "a timer that is cut short",
    "a timer that keeps its time for another target",
    "an `initial match` that picks",
    "an `initial` that is followed",
];

/// Each feature, and whether the patch or its trials had it. A reason counts only where it is the only one.
pub fn take(patch: &Patch, trials: &[Trial]) -> Vec<(&'static str, bool)> {
    let verdicts = || trials.iter().map(|trial| &trial.verdict);
    let edits = Edit::ALL.map(|(edit, name)| (name, patch.edits.iter().any(|(made, _)| *made == edit)));
    let reasons = REASONS.map(|(reason, _, name)| (name, verdicts().any(|it| it.reasons.iter().eq([&reason]))));
    let work = WORK.iter().map(|&work| (work, verdicts().any(|it| it.reasons.is_empty() && it.work.contains(work))));
    edits.into_iter().chain(reasons).chain(work).collect()
}
