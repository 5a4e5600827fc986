//! Decides claims, each on the smallest part of the machine that is enough.

use std::collections::BTreeMap;

use super::Budget;
use super::cone::Cone;
use super::graph::{Graph, Paths};
use super::search::{Overruns, explore};
use crate::lower::Program;
use crate::model::Statement;
use crate::model::pattern::{Judge, Proviso, Trust};

pub enum Verdict {
    /// With what the proof takes for granted: about `names` in patterns, sorted, and that some `inputs` exist.
    Holds {
        names: Vec<Proviso>,
        inputs: Vec<Proviso>,
    },
    Fails(String),
    TooLarge,
}

pub fn decide(program: &Program, claims: &[&Statement], trust: Trust, budget: &mut Budget) -> Vec<Verdict> {
    let mut verdicts: Vec<_> = claims.iter().map(|_| Some(Verdict::TooLarge)).collect();
    let (mut by_cone, mut of_cones) = (BTreeMap::<Cone, Vec<usize>>::new(), Vec::new());
    for (index, claim) in claims.iter().enumerate() {
        let mut judge = Judge::new(&program.model, trust);
        if let Some(cone) = Cone::around(program, &claim.names(), &mut judge, budget) {
            by_cone.entry(cone).or_default().push(index);
        }
        of_cones.push(judge.into_provisos());
    }
    // A verdict of `None` depends on the regions that were left out.
    let mut decide_all = |cone: &Cone, may_overrun, indices: &[usize], verdicts: &mut [Option<Verdict>]| {
        let claims: Vec<_> = indices.iter().map(|index| claims[*index]).collect();
        if !claims.is_empty() {
            let graph = explore(program, cone, trust, may_overrun, &claims, budget);
            for (place, index) in indices.iter().enumerate() {
                verdicts[*index] = graph.as_ref().map_or(Some(Verdict::TooLarge), |it| read(it, place, claims[place]));
            }
        }
    };
    // Small cones go first, so that one huge claim does not use up the others' budget.
    let mut cones = Vec::from_iter(by_cone);
    cones.sort_by_key(|(cone, _)| cone.size());
    for (cone, mut indices) in cones {
        decide_all(&cone, Overruns::Own, &indices, &mut verdicts);
        if !cone.can_be_cut_short(program) {
            continue;
        }
        // A region that was left out may overrun a call, and so stop the others halfway. What holds
        // even if that can happen anywhere is proved, but for a path that needs it not to happen.
        let is_unavoidable = program.may_overrun(&|rule| cone.rules[rule] || program.model[rule].guard.is_none());
        let holds = |verdict: &Option<Verdict>| matches!(verdict, Some(Verdict::Holds { .. }));
        indices.retain(|index| holds(&verdicts[*index]));
        indices.iter().for_each(|index| verdicts[*index] = None);
        indices.retain(|index| !(is_unavoidable && matches!(claims[*index], Statement::Reachable(_))));
        decide_all(&cone, Overruns::Anywhere, &indices, &mut verdicts);
        indices.iter().for_each(|index| {
            verdicts[*index] = verdicts[*index].take().filter(|it| matches!(it, Verdict::Holds { .. }))
        });
    }
    let unsure: Vec<_> = (0..verdicts.len()).filter(|index| verdicts[*index].is_none()).collect();
    decide_all(&Cone::everything(&program.model), Overruns::Own, &unsure, &mut verdicts);

    let with_cone = |(verdict, mut of_cone): (Option<Verdict>, Vec<Proviso>)| match verdict {
        Some(Verdict::Holds { mut names, inputs }) => {
            names.append(&mut of_cone);
            names.sort();
            names.dedup();
            Verdict::Holds { names, inputs }
        }
        other => other.unwrap_or(Verdict::TooLarge),
    };
    verdicts.into_iter().zip(of_cones).map(with_cone).collect()
}

/// `place` is the claim's among those that the graph was explored for.
fn read(graph: &Graph, place: usize, claim: &Statement) -> Option<Verdict> {
    let holds = |inputs| Some(Verdict::Holds { names: graph.alphabet.provisos.clone(), inputs });
    if let Some(path) = graph.breach(place) {
        return Some(Verdict::Fails(path));
    } else if !graph.is_complete {
        return Some(Verdict::TooLarge);
    }
    let Statement::Reachable(goal) = claim else { return holds(Vec::new()) };
    match graph.paths_to(*goal) {
        Paths::FromEverywhere(inputs) => holds(inputs),
        Paths::NoneAfter { may_be_finished: true, .. } => None,
        Paths::NoneAfter { path, .. } => Some(Verdict::Fails(path)),
    }
}
