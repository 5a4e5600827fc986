//! What can be settled only once every rule is known.

use std::collections::BTreeMap;

use super::Generator;
use crate::chart::{Chart, Entry, Field, Id, MACHINE, Target};

impl Generator<'_> {
    /// Gives a default to each field that some entry leaves without a value.
    pub(super) fn give_missing_defaults(&mut self) {
        let chart = &self.chart;
        let mut unset: Vec<Field> =
            chart.entries(MACHINE, &[]).into_iter().flat_map(|it| chart.fields_of(it)).collect();
        for (source, target) in targets(chart) {
            let recalled = target.places().iter().filter(|place| place.entry != Entry::Plain);
            let recalled = recalled.flat_map(|place| chart.descendants(place.state));
            let entered = chart.certain_entries(source, target).into_iter().chain(recalled);
            let set: Vec<Field> = target.places().iter().flat_map(|place| &place.values).map(|value| value.0).collect();
            unset.extend(entered.flat_map(|state| chart.fields_of(state)).filter(|field| !set.contains(field)));
        }
        for field @ Field { state, index } in unset {
            if self.chart.states[state].fields[index].is_none() {
                self.chart.states[state].fields[index] = Some(self.default_value(field));
            }
        }
    }

    /// Says `stack N` wherever it is needed, and in some other places.
    pub(super) fn bound_stacks(&mut self) {
        for owner in self.chart.ids() {
            if self.chart.owns_stack(owner) && (may_grow_without_end(&self.chart, owner) || self.chance(20)) {
                self.chart.states[owner].stack = Some(self.rng.usize(1..4));
            }
        }
    }
}

fn targets(chart: &Chart) -> impl Iterator<Item = (Id, &Target)> {
    chart.rules().filter_map(|(source, rule)| Some((source, rule.target()?)))
}

/// Follows every push and replacement. A stack higher than its owner has children must repeat one.
fn may_grow_without_end(chart: &Chart, owner: Id) -> bool {
    let mut heights: BTreeMap<Id, usize> = chart.children(owner).map(|child| (child, 0)).collect();
    let highest = |heights: &BTreeMap<Id, usize>| heights.values().copied().max().unwrap_or(0);
    while highest(&heights) <= heights.len() {
        let before = heights.clone();
        for (source, target) in targets(chart).filter(|(source, target)| chart.scopes(*source, target) == [owner]) {
            let Some(to) = target.places().first().and_then(|it| chart.child_towards(owner, it.state)) else {
                continue;
            };
            let from = chart.child_towards(owner, source).map_or(highest(&heights), |child| heights[&child]);
            if chart.overlay_around(to) == Some(to) {
                let height = from + usize::from(matches!(target, Target::Push(_)));
                heights.insert(to, height.max(heights[&to]));
            }
        }
        if heights == before {
            return false;
        }
    }
    true
}
