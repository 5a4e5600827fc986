//! What code asks the machine.

use super::code::Site;
use super::{Feature, Generator};
use crate::chart::{Id, MACHINE, Number};

/// When code runs, as far as that limits what it may ask.
#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    /// While no state is being entered.
    Settled,
    /// While its own state is being entered.
    Entry,
    /// While any state may be being entered, as the time of an `every` does.
    Beat,
}

impl Generator<'_> {
    pub(super) fn plan_what_code_can_ask(&mut self) {
        for state in self.chart.ids() {
            if state != MACHINE && self.uses(Feature::Cooldowns, 35) {
                self.cooling.push(state);
            }
            if !self.profile.is_certain() && self.uses(Feature::Initials, 35) && self.starting_point(state).is_some() {
                self.deciders.push(state);
            }
        }
    }

    pub(super) fn query(&mut self, site: Site) -> Option<Number> {
        let known: Vec<Id> = self.chart.ids().skip(1).filter(|&state| self.is_decided(state, site)).collect();
        // States near the code are those that its rule changes.
        let around = self.chart.states[site.state].parent.filter(|_| self.chance(70)).unwrap_or(MACHINE);
        let near: Vec<Id> = known.into_iter().filter(|&state| self.chart.is_within(state, around)).collect();
        let cooling: Vec<Id> = near.iter().copied().filter(|state| self.cooling.contains(state)).collect();
        match self.rng.u32(..3) {
            _ if near.is_empty() => None,
            0 if !cooling.is_empty() => Some(Number::CooldownLeft(self.pick(cooling))),
            1 => Some(Number::TimeIn(self.pick(near))),
            _ => Some(Number::Is(self.cond_over(&near))),
        }
    }

    /// Whether no `initial match` around the state can still have to pick when the code runs.
    fn is_decided(&self, state: Id, site: Site) -> bool {
        let chart = &self.chart;
        let mut deciders = self.deciders.iter().copied().filter(|&decider| chart.is_inside(state, decider));
        deciders.all(|decider| match site.timing {
            Timing::Settled => true,
            Timing::Entry => !chart.is_within(decider, site.state) && !chart.are_beside(decider, site.state),
            Timing::Beat => false,
        })
    }
}
