//! What can be settled only once every rule is known.

use std::collections::BTreeMap;

use super::Generator;
use crate::chart::{Chart, Field, Id, Target};

impl Generator<'_> {
    /// Gives a default to each field that some entry leaves without a value.
    pub(super) fn give_missing_defaults(&mut self) {
        for field @ Field { state, index } in self.chart.missing_defaults() {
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

/// Follows every push and replacement. A stack higher than its owner has children must repeat one.
pub fn may_grow_without_end(chart: &Chart, owner: Id) -> bool {
    let mut heights: BTreeMap<Id, usize> = chart.children(owner).map(|child| (child, 0)).collect();
    let highest = |heights: &BTreeMap<Id, usize>| heights.values().copied().max().unwrap_or(0);
    while highest(&heights) <= heights.len() {
        let before = heights.clone();
        for (source, target) in chart.targets().filter(|(source, target)| chart.scopes(*source, target) == [owner]) {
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
