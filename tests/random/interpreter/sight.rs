//! What `self.is`, `self.time_in` and `self.cooldown_left` answer.

use super::Interpreter;
use crate::chart::Id;

/// By state.
pub type Sight = Vec<Facts>;

#[derive(Clone, Copy, Default)]
pub struct Facts {
    pub is_active: bool,
    pub time_in: u32,
    pub cooldown_left: u32,
}

impl Interpreter<'_> {
    pub(super) fn facts(&self, state: Id) -> Facts {
        self.sight.as_ref().map_or_else(|| self.look()[state], |sight| sight[state])
    }

    fn look(&self) -> Sight {
        let mut sight = vec![Facts::default(); self.chart.states.len()];
        for (state, visit) in self.topmost_visits() {
            (sight[state].is_active, sight[state].time_in) = (self.is_active(state), visit.age);
        }
        self.cooldowns.iter().for_each(|(&state, &left)| sight[state].cooldown_left = left);
        sight
    }

    /// From now on, code sees the machine as it is at this moment.
    pub(super) fn freeze_sight(&mut self) {
        self.sight = self.chart.asks.then(|| self.look());
    }

    /// Shows code these states as entered already.
    pub(super) fn foresee_entries(&mut self, states: &[Id]) {
        let Some(sight) = &mut self.sight else { return };
        states.iter().for_each(|&state| sight[state] = Facts { is_active: true, ..Facts::default() });
    }

    /// Shows code these states as paused already.
    pub(super) fn foresee_pauses(&mut self, states: &[Id]) {
        let Some(sight) = &mut self.sight else { return };
        states.iter().for_each(|&state| sight[state].is_active = false);
    }
}
