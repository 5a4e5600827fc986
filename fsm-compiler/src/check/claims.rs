//! `assert`: each claim is proved over all that the machine can reach, or refuted with a shortest path.
//!
//! A proof goes by Rust's habits of naming at first. It is then tried with as few of those provisos as
//! can be, and rustc must confirm the ones that are left.

use std::collections::VecDeque;

use super::explore::{Budget, Budgets, Verdict, decide};
use crate::diagnostics::Diagnostics;
use crate::lower::Program;
use crate::model::pattern::{Proviso, Trust};
use crate::model::{Model, StateId, Statement};

/// For all of a machine's claims together. The sets and the points each get about three seconds of an unoptimised macro.
const WORK: Budgets = Budgets {
    setup: Budget(12_000_000),
    glances: Budget(2_000_000),
    sets: Budget(20_000_000),
    points: Budget(12_000_000),
};
/// For doing without provisos. When it runs out, rustc is only asked more than it need be.
const SPARE_WORK: Budgets = Budgets {
    setup: Budget(3_000_000),
    glances: Budget(1_000_000),
    sets: Budget(6_000_000),
    points: Budget(3_000_000),
};
const MAX_RETRIES: usize = 48;

/// One of the two ways to decide a claim. The compiler uses both, and tests compare them.
#[derive(Clone, Copy, Debug)]
pub enum Method {
    /// An exhaustive search, one combination at a time.
    Points,
    /// The same on sets of combinations, with some detail left out at first.
    Sets,
}

/// What one method alone makes of each claim: `None` if it is too large, and an error with the path if it fails.
pub fn decide_by(program: &Program, method: Method) -> Vec<Option<Result<(), String>>> {
    let budgets = &mut match method {
        Method::Points => Budgets { glances: Budget(0), sets: Budget(0), ..WORK },
        Method::Sets => Budgets { glances: Budget(0), points: Budget(0), ..WORK },
    };
    let verdicts = decide(program, &statements(&program.model), Trust::Habits, budgets).into_iter();
    let each = verdicts.map(|verdict| match verdict {
        Verdict::Holds { .. } => Some(Ok(())),
        Verdict::Fails(path) => Some(Err(path)),
        Verdict::TooLarge => None,
    });
    each.collect()
}

fn statements(model: &Model) -> Vec<&Statement> {
    model.claims.iter().map(|claim| &claim.statement).collect()
}

pub fn check(program: &Program, sink: &mut Diagnostics) {
    let (model, spare) = (&program.model, &mut { SPARE_WORK });
    for (claim, verdict) in model.claims.iter().zip(decide(program, &statements(model), Trust::Habits, &mut { WORK })) {
        let (cause, help) = match verdict {
            Verdict::Holds { names, inputs } => {
                let provisos = fewest_provisos(program, &claim.statement, names, inputs, spare);
                model.oblige(&provisos, "the claim", claim.place, sink);
                continue;
            }
            Verdict::Fails(path) => refutation(model, &claim.statement, &path),
            Verdict::TooLarge => (
                "this claim is too large to decide: the states that can affect it combine in too many ways".to_owned(),
                "claim something about fewer regions, tie fewer of them by one input or by `raise`, lower a `stack`, or remove the claim",
            ),
        };
        sink.error(claim.place, cause, help);
    }
}

/// Tries the proof without all the provisos about names, then without either half, and so on.
fn fewest_provisos(
    program: &Program,
    claim: &Statement,
    mut names: Vec<Proviso>,
    mut inputs: Vec<Proviso>,
    budgets: &mut Budgets,
) -> Vec<Proviso> {
    let mut suspects = VecDeque::from([names.clone()]);
    for _ in 0..MAX_RETRIES {
        let Some(mut left_out) = suspects.pop_front() else { break };
        left_out.retain(|proviso| names.binary_search(proviso).is_ok());
        if left_out.is_empty() {
            continue;
        }
        let trusted: Vec<_> =
            names.iter().filter(|proviso| left_out.binary_search(proviso).is_err()).cloned().collect();
        match decide(program, &[claim], Trust::Only(&trusted), budgets).pop() {
            // A proof that needs other inputs to exist has only traded one doubt for another.
            Some(Verdict::Holds { names: fewer, inputs: needed }) if needed.iter().all(|it| inputs.contains(it)) => {
                (names, inputs) = (fewer, needed);
            }
            _ if left_out.len() > 1 => {
                let half = left_out.split_off(left_out.len() / 2);
                suspects.extend([left_out, half]);
            }
            _ => {}
        }
    }
    [names, inputs].concat()
}

fn refutation(model: &Model, claim: &Statement, path: &str) -> (String, &'static str) {
    const GUARDS: &str = "change a rule on that path; an `if` guard counts as going either way, so say it with `in`";
    const PICKS: &str = "change a rule or an `initial` on that path; any branch can be picked, and a guard or a cooldown \
        counts as going either way, so say it with `in`";
    let picks = model.rules.values().any(|rule| rule.pick.is_some())
        || model.states.ids().any(|it| model.picks_start(it) || model[it].cooldown.is_some());
    let (name, help) = (|state: &StateId| &model[*state].path, if picks { PICKS } else { GUARDS });
    match claim {
        Statement::Never(cond) => {
            (format!("this claim fails: `{}` holds after\n{path}", cond.text_with(&|state| name(state).clone())), help)
        }
        Statement::NeverFrom(from, to) => {
            (format!("this claim fails: `{}` is entered from `{}` at the end of\n{path}", name(to), name(from)), help)
        }
        Statement::Reachable(goal) => (
            format!("this claim fails: nothing leads to `{}` any more after\n{path}", name(goal)),
            "add a way out of where that path ends, or close the way in",
        ),
    }
}
