//! When cooldowns run, and which of them cut a slice.

use super::Interpreter;
use crate::chart::{Id, Kind, Target, Trigger};

impl Interpreter<'_> {
    /// The state is being exited, and still has its data.
    pub(super) fn start_cooldown(&mut self, state: Id) {
        let Some(time) = &self.chart.states[state].cooldown else { return };
        match self.measure(time, state) {
            0 => self.cooldowns.remove(&state),
            length => self.cooldowns.insert(state, length),
        };
    }

    pub(super) fn is_cooling(&self, target: &Target) -> bool {
        if self.dice.is_some() {
            // Entering a state ends its cooldown, but on a stack another visit to it may have ended since.
            let may_run = |&state: &Id| !self.is_active(state) || self.may_be_stacked(state);
            return self.chart.cooldowns_on(target).iter().any(may_run) && self.toss() == Some(true);
        }
        self.cooldowns.keys().any(|&state| target.places().iter().any(|it| self.chart.is_within(it.state, state)))
    }

    /// Whether some `push` can put one more overlay on a stack that holds the state.
    fn may_be_stacked(&self, state: Id) -> bool {
        let chart = self.chart;
        let overlays = || chart.lineage(state).filter(|&it| chart.kind(it) == Kind::Overlay);
        let mut pushes = chart.targets().filter(|(_, target)| matches!(target, Target::Push(_)));
        pushes.any(|(source, _)| {
            let is_in_base =
                |owner| chart.child_towards(owner, source).is_some_and(|it| chart.kind(it) != Kind::Overlay);
            overlays().any(|overlay| !is_in_base(chart.parent(overlay)))
        })
    }

    /// The cooldowns that no paused state has stopped, with what is left of them.
    fn moving_cooldowns(&self) -> Vec<(Id, u32)> {
        if self.cooldowns.is_empty() {
            return Vec::new();
        }
        let visits = self.topmost_visits();
        let is_paused = |state| !self.is_active(state) && visits.contains_key(&state);
        let running = self.cooldowns.iter().map(|(&state, &left)| (state, left));
        running.filter(|&(state, _)| !self.chart.lineage(state).skip(1).any(is_paused)).collect()
    }

    pub(super) fn move_cooldowns(&mut self, length: u32) {
        for (state, left) in self.moving_cooldowns() {
            self.cooldowns.insert(state, left.saturating_sub(length));
        }
        self.cooldowns.retain(|_, left| *left > 0);
    }

    /// The time to the next end of a cooldown for which something could be waiting.
    pub(super) fn next_awaited_cooldown(&self) -> Option<u32> {
        let is_awaited = |state: Id| {
            let rules = self.active.keys().flat_map(|&source| &self.chart.states[source].rules);
            let patient = rules.filter(|it| matches!(it.trigger, Trigger::After(_) | Trigger::Always | Trigger::Done));
            let mut targets = patient.flat_map(|rule| rule.targets());
            !self.kept.is_empty() || targets.any(|target| self.chart.cooldowns_on(target).contains(&state))
        };
        self.moving_cooldowns().into_iter().filter(|&(state, _)| is_awaited(state)).map(|(_, left)| left).min()
    }
}
