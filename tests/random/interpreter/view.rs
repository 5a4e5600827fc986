//! What a machine answers between calls.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::{Interpreter, Layer, Visit};
use crate::chart::{Id, Kind, MACHINE};
use crate::program::protocol::View;

impl Interpreter<'_> {
    pub(super) fn view(&self) -> View {
        let active: Vec<Id> = self.active_states().into_iter().filter(|&state| state != MACHINE).collect();
        let (paused, topmost) = (self.paused_visits_in_order(), self.topmost_visits());
        let clocked = self.chart.clocked_states().into_iter().filter(|&state| self.chart.is_timed(state));
        let with_data = topmost.iter().filter(|(_, visit)| !visit.data.is_empty());
        let timed = topmost.iter().filter(|(state, _)| **state != MACHINE);
        View {
            is: active.clone(),
            active,
            innermost: self.active_states().into_iter().filter_map(|state| self.innermost(state)).collect(),
            paused: paused.iter().map(|&(state, _)| state).collect(),
            data: with_data.map(|(&state, visit)| (state, visit.data.iter().map(Cell::get).collect())).collect(),
            time_left: timed.filter_map(|(&state, visit)| Some((state, visit.time_left()?))).collect(),
            time_in: clocked.filter_map(|state| Some((state, topmost.get(&state)?.age))).collect(),
            cooldown_left: self.cooldowns.iter().map(|(&state, &left)| (state, left)).collect(),
            can: self.chart.inputs().filter(|&input| self.can(input)).collect(),
            is_finished: self.is_done(MACHINE),
        }
    }

    fn paused_visits_in_order(&self) -> Vec<(Id, &Visit)> {
        self.active.values().flat_map(|visit| &visit.covered).flat_map(flatten).collect()
    }

    /// The active and paused states. One may be on a stack many times, and its topmost visit answers for it.
    pub(super) fn topmost_visits(&self) -> BTreeMap<Id, &Visit> {
        let active = self.active.iter().map(|(&state, visit)| (state, visit));
        self.paused_visits_in_order().into_iter().chain(active).collect()
    }

    /// The innermost state of the machine or of a region, a parallel state counting as one.
    fn innermost(&self, holder: Id) -> Option<Id> {
        if holder != MACHINE && self.chart.kind(holder) != Kind::Region {
            return None;
        }
        let inner = |&state: &Id| self.active_children(state).find(|&child| self.chart.kind(child) != Kind::Region);
        std::iter::successors(inner(&holder), inner).last()
    }
}

/// The states of a paused layer in written order, each followed by those that it has paused itself.
fn flatten(layer: &Layer) -> Vec<(Id, &Visit)> {
    let with_covered = layer.iter().map(|(&state, visit)| ((state, visit), visit.covered.iter().flat_map(flatten)));
    with_covered.flat_map(|(first, covered)| [first].into_iter().chain(covered)).collect()
}
