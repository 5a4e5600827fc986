//! An order for the bits of regions, in which those that depend on each other are close.

use std::collections::{BTreeMap, BTreeSet};

use crate::check::explore::alphabet::LetterId;
use crate::check::explore::choose::Chooser;
use crate::lower::Test;
use crate::model::StateId;

/// More are left in written order, as finding one is quadratic.
const MAX_REGIONS: usize = 128;

/// Takes next the region that leaves the fewest ties open, and among equals the first.
pub fn in_order(chooser: Chooser, parallel: StateId) -> Vec<StateId> {
    let regions = &chooser.program.model[parallel].children;
    let mut left = Vec::from_iter(regions.iter().copied().filter(|region| chooser.cone.states[*region]));
    if left.len() > MAX_REGIONS {
        return left;
    }
    let (ties, mut placed) = (ties(chooser, parallel), Vec::new());
    // How many ties each would open, less those that it would close.
    let mut cost = BTreeMap::from_iter(left.iter().map(|region| (*region, 0)));
    for region in ties.iter().flat_map(|(one, other)| [one, other]) {
        cost.entry(*region).and_modify(|cost| *cost += 1);
    }
    // The first is as written: a region on which all others depend is best above them.
    let mut next = (!left.is_empty()).then_some(0);
    while let Some(region) = next.map(|at| left.remove(at)) {
        let is_tied = |other: StateId| ties.contains(&(region.min(other), region.max(other)));
        cost.iter_mut().filter(|(other, _)| is_tied(**other)).for_each(|(_, cost)| *cost -= 2_isize);
        placed.push(region);
        next = (0..left.len()).min_by_key(|at| cost[&left[*at]]);
    }
    placed
}

/// The pairs of regions of which one asks about the other, or hears what it raises.
fn ties(Chooser { program, cone, alphabet }: Chooser, parallel: StateId) -> BTreeSet<(StateId, StateId)> {
    let (model, mut ties, mut hearers) = (&program.model, BTreeSet::new(), BTreeMap::<LetterId, BTreeSet<_>>::new());
    let region_of = |state| model.child_towards(parallel, state);
    for state in model.inside(parallel) {
        alphabet.heard_in[state]
            .iter()
            .for_each(|letter| _ = hearers.entry(*letter).or_default().insert(region_of(state)));
    }
    for state in model.inside(parallel).filter(|state| cone.states[*state]) {
        let rules = model[state].rules.filter(|rule| cone.rules[*rule]);
        let asked =
            rules.clone().flat_map(|rule| program.all_tests(rule)).filter_map(Test::cond).flat_map(|it| it.states());
        let of_rules = rules.flat_map(|rule| model[rule].branches).flat_map(|branch| &model[branch].raises);
        let raises = of_rules.chain(model[state].hooks.iter().flat_map(|hook| &hook.raises));
        let letters =
            raises.filter_map(|it| alphabet.raises.get(&it.code)).flat_map(|it| &alphabet.raised[*it].letters);
        let (own, heard_by) = (region_of(state), letters.filter_map(|letter| hearers.get(letter)).flatten().copied());
        let others = asked.filter(|it| model.strictly_contains(parallel, *it)).map(region_of).chain(heard_by);
        ties.extend(others.filter(|other| *other != own).map(|other| (own.min(other), own.max(other))));
    }
    ties
}
