//! Where states start: each `initial`, and the places for `start_in`.

use super::code::Site;
use super::queries::Timing;
use super::{Feature, Generator, Purpose};
use crate::chart::{Id, Initial, Kind, MACHINE, Place, Spot};

const STARTS: usize = 5;

impl Generator<'_> {
    /// The states inside must have theirs.
    pub(super) fn write_initial(&mut self, state: Id) {
        let site = Site::new(state, Timing::Entry);
        self.chart.states[state].initial = if self.deciders.contains(&state) {
            self.matching(site, false, Self::initial_arm).map(Initial::Match)
        } else if self.uses(Feature::Initials, 50) {
            self.initial_arm(site).map(Initial::Fixed)
        } else if self.chart.holds_states(state) && self.chance(25) {
            self.starting_point(state).map(Initial::plain)
        } else {
            None
        };
    }

    fn initial_arm(&mut self, site: Site) -> Option<Vec<Place>> {
        let mut goals = vec![self.starting_point(site.state)?];
        for _ in 0..3 {
            let next = self.starting_point(site.state)?;
            goals.extend(goals.iter().all(|&goal| self.chart.are_beside(goal, next)).then_some(next));
        }
        let mut places: Vec<Place> = goals.iter().copied().map(Place::plain).collect();
        self.give_values(site, &self.chart.entries_after_initial(site.state, &goals), &mut places);
        Some(places)
    }

    /// Most lists name states that can be active together.
    pub(super) fn list_starts(&mut self) {
        // Claims and warnings say nothing of a machine that starts elsewhere.
        if self.purpose == Purpose::Prove || !self.has(Feature::StartIn) {
            return;
        }
        for _ in 0..STARTS {
            let mut spots: Vec<Spot> = Vec::new();
            for _ in 0..self.pick([0, 1, 1, 2, 3, 4, 6, 8]) {
                let (state, chart) = (self.rng.usize(self.chart.ids()), &self.chart);
                let fits = |other: Id| {
                    chart.is_inside(state, other) || chart.is_inside(other, state) || chart.are_beside(state, other)
                };
                if spots.iter().all(|spot| fits(spot.state())) || self.chance(10) {
                    spots.extend(self.spot(state));
                }
            }
            self.chart.starts.push(spots);
        }
    }

    fn spot(&mut self, state: Id) -> Option<Spot> {
        let is_innermost = self.chart.kind(state) != Kind::Region && !self.chart.holds_states(state);
        if self.chart.has_data(state) && self.chance(75) {
            Some(Spot::Data(state, self.rng.u32(20..30)))
        } else if state == MACHINE {
            None
        } else {
            Some(if is_innermost && self.chance(50) { Spot::Innermost(state) } else { Spot::Id(state) })
        }
    }
}
