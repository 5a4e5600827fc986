//! Thinks up claims about a chart, and picks those that are the easiest to get wrong.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use fastrand::Rng;

use super::claim::{Claim, Reading};
use crate::case::Case;
use crate::chart::{Chart, Cond, Id, MACHINE};

/// How many claims of each kind are made about a chart.
const CLAIMS: usize = 4;

/// A claim lists all the ways in which a machine settles if there are at most this many.
const LISTED: usize = 12;

/// Of each kind, the claims that take longest to break, and some others.
pub fn false_claims(case: &Case) -> Vec<Claim> {
    let rng = &mut Rng::with_seed(case.seed);
    let calls = case.calls();
    let settled = settled_states(case).into_iter().map(|active| Claim::Never(exactly(&case.chart, active)));
    let firings: BTreeSet<_> = calls.iter().flat_map(|call| &call.effect.firings).collect();
    let firings = firings.into_iter().map(|&(from, to)| Claim::NeverFrom(from, to));
    let is_trapped = |&goal: &Id| case.graph.as_ref().is_some_and(|graph| graph.misses_for_want_of_an_overrun(goal));
    let goals: (Vec<Id>, Vec<Id>) = states(&case.chart).partition(is_trapped);
    let [trapped, untrapped] = [goals.0, goals.1].map(|goals| goals.into_iter().map(Claim::Reachable).collect());
    let kinds: [Vec<Claim>; 4] = [settled.collect(), firings.collect(), trapped, untrapped];

    let sample = |claims: Vec<Claim>| {
        let refuted = claims.into_iter().filter_map(|it| Some((it.steps_to_break(case, Reading::Lenient)?, it)));
        let mut refuted: Vec<_> = refuted.collect();
        rng.shuffle(&mut refuted);
        refuted.sort_by_key(|&(steps, _)| Reverse(steps));
        let mut others = refuted.split_off(refuted.len().min(CLAIMS / 2));
        rng.shuffle(&mut others);
        refuted.into_iter().chain(others).map(|(_, claim)| claim).take(CLAIMS)
    };
    kinds.into_iter().flat_map(sample).collect()
}

/// Claims that no run breaks, though the tree of states alone would allow it. Without a graph, some may be false.
pub fn true_claims(case: &Case) -> Vec<Claim> {
    let (chart, rng) = (&case.chart, &mut Rng::with_seed(case.seed));
    let visited: BTreeSet<Id> = case.calls().iter().flat_map(|call| &call.effect.visited).copied().collect();
    let pairs = || states(chart).flat_map(|first| states(chart).map(move |second| (first, second)));
    let visited_pairs = || pairs().filter(|(first, second)| visited.contains(first) && visited.contains(second));

    let alone = states(chart).map(Cond::In);
    let together = visited_pairs().filter(|&(first, second)| first < second && chart.are_beside(first, second));
    let together = together.map(|(first, second)| Cond::And(Cond::In(first).into(), Cond::In(second).into()));
    let kinds: [Vec<Claim>; 5] = [
        alone.map(Claim::Never).collect(),
        together.map(Claim::Never).collect(),
        any_other_way(case).map(Claim::Never).into_iter().collect(),
        visited_pairs().map(|(from, to)| Claim::NeverFrom(from, to)).collect(),
        states(chart).map(Claim::Reachable).collect(),
    ];
    let sample = |mut claims: Vec<Claim>| {
        rng.shuffle(&mut claims);
        claims.into_iter().filter(|claim| claim.steps_to_break(case, Reading::Strict).is_none()).take(CLAIMS)
    };
    kinds.into_iter().flat_map(sample).collect()
}

/// A few of each kind that some run breaks, and a few that none is known to.
pub fn mixed_claims(case: &Case) -> Vec<Claim> {
    let rng = &mut Rng::with_seed(case.seed);
    let mut mixed = Vec::new();
    for (mut claims, most) in [(false_claims(case), 1), (true_claims(case), 2)] {
        rng.shuffle(&mut claims);
        for kind in Claim::KINDS {
            mixed.extend(claims.iter().filter(|claim| claim.kind() == kind).take(most).cloned());
        }
    }
    mixed
}

fn states(chart: &Chart) -> impl Iterator<Item = Id> {
    chart.ids().filter(|&state| state != MACHINE)
}

/// The sets of active states with which the machine has been seen to settle.
fn settled_states(case: &Case) -> BTreeSet<&[Id]> {
    case.calls().iter().filter(|call| call.effect.is_settled).map(|call| call.effect.active.as_slice()).collect()
}

/// Holds when the machine is in none of the ways in which it has been seen to settle.
fn any_other_way(case: &Case) -> Option<Cond> {
    let ways = Some(settled_states(case)).filter(|ways| ways.len() <= LISTED)?;
    let ways = ways.into_iter().map(|active| exactly(&case.chart, active));
    Some(Cond::Not(ways.reduce(|left, right| Cond::Or(left.into(), right.into()))?.into()))
}

fn exactly(chart: &Chart, active: &[Id]) -> Cond {
    let innermost = active.iter().copied().filter(|&state| chart.children(state).next().is_none()).map(Cond::In);
    innermost.reduce(|left, right| Cond::And(left.into(), right.into())).expect("some state is innermost")
}
