//! `assert`: each claim is proved over all that the machine can reach, or refuted with a shortest path.

use std::collections::BTreeMap;

use super::explore::{Budget, Cone, Graph, Stalls};
use crate::diagnostics::Diagnostics;
use crate::model::{Model, StateId};
use crate::syntax::{Cond, Statement};

type Claim = Statement<StateId>;

enum Verdict {
    Holds,
    Fails(String),
    /// The answer depends on regions that were left out.
    NeedsMore,
    TooLarge,
}

pub fn check(model: &Model, diagnostics: &mut Diagnostics) {
    let (mut budget, mut by_cone) = (Budget::new(), BTreeMap::<Cone, Vec<usize>>::new());
    let mut verdicts: Vec<_> = model.claims.iter().map(|_| Verdict::TooLarge).collect();
    for (index, (_, claim)) in model.claims.iter().enumerate() {
        if let Some(cone) = Cone::around(model, &claim.names(), &mut budget) {
            by_cone.entry(cone).or_default().push(index);
        }
    }
    let mut decide_all = |cone: &Cone, stalls, indices: &[usize], verdicts: &mut [Verdict]| {
        let claims: Vec<_> = indices.iter().map(|index| &model.claims[*index].1).collect();
        if !claims.is_empty() {
            let graph = Graph::explore(model, cone, stalls, &claims, &mut budget);
            indices
                .iter()
                .enumerate()
                .for_each(|(place, index)| verdicts[*index] = decide(&graph, place, claims[place]));
        }
    };
    // Small cones go first, so that one huge claim does not use up the others' budget.
    let mut cones = Vec::from_iter(by_cone);
    cones.sort_by_key(|(cone, _)| cone.size());
    for (cone, mut indices) in cones {
        decide_all(&cone, Stalls::Own, &indices, &mut verdicts);
        // A region that was left out may overrun a call, and so stop the others halfway. What holds
        // even if that can happen anywhere is proved.
        if cone.can_be_cut_short(model) {
            indices.retain(|index| matches!(verdicts[*index], Verdict::Holds));
            decide_all(&cone, Stalls::Anywhere, &indices, &mut verdicts);
            for index in indices {
                if !matches!(verdicts[index], Verdict::Holds) {
                    verdicts[index] = Verdict::NeedsMore;
                }
            }
        }
    }
    let unsure: Vec<_> = (0..verdicts.len()).filter(|index| matches!(verdicts[*index], Verdict::NeedsMore)).collect();
    decide_all(&Cone::everything(model), Stalls::Own, &unsure, &mut verdicts);

    for ((place, claim), verdict) in model.claims.iter().zip(verdicts) {
        let (cause, help) = match verdict {
            Verdict::Holds => continue,
            Verdict::Fails(path) => refutation(model, claim, &path),
            Verdict::NeedsMore | Verdict::TooLarge => (
                "this claim is too large to decide: the states that can affect it combine in too many ways".to_owned(),
                "claim something about fewer regions, tie them together less, or remove the claim",
            ),
        };
        diagnostics.error(*place, cause, help);
    }
}

/// `place` is the claim's among those that the graph was explored for.
fn decide(graph: &Graph, place: usize, claim: &Claim) -> Verdict {
    if let Some(path) = graph.breach(place) {
        return Verdict::Fails(path);
    } else if !graph.is_complete() {
        return Verdict::TooLarge;
    }
    let Statement::Reachable(goal) = claim else { return Verdict::Holds };
    match graph.trap(*goal) {
        None => Verdict::Holds,
        Some((_, true)) => Verdict::NeedsMore,
        Some((path, false)) => Verdict::Fails(path),
    }
}

fn refutation(model: &Model, claim: &Claim, path: &str) -> (String, &'static str) {
    const GUARDS: &str = "change a rule on that path; an `if` guard counts as going either way, so say it with `in`";
    let name = |state: &StateId| &model[*state].name;
    match claim {
        Statement::Never(cond) => (format!("this claim fails: `{}` holds after\n{path}", text(model, cond)), GUARDS),
        Statement::NeverFrom(from, to) => {
            (format!("this claim fails: `{}` is entered from `{}` at the end of\n{path}", name(to), name(from)), GUARDS)
        }
        Statement::Reachable(goal) => (
            format!("this claim fails: nothing leads to `{}` any more after\n{path}", name(goal)),
            "add a way out of where that path ends, or close the way in",
        ),
    }
}

fn text(model: &Model, cond: &Cond<StateId>) -> String {
    cond.text_with(&|state| model[*state].name.clone())
}
