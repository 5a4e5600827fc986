//! The tree of states, and each state's data, hooks, lock and cooldown.

use super::code::Site;
use super::queries::Timing;
use super::{Feature, Generator, Purpose};
use crate::chart::{Field, Hook, Id, Kind, MACHINE, Moment, State, name};

const MAX_DEPTH: usize = 5;

/// With the machine itself.
const PROVABLE_STATES: usize = 13;
const DECIDED_STATES: usize = 8;

impl Generator<'_> {
    pub(super) fn grow_states(&mut self) {
        let (sizes, most) = match self.purpose {
            Purpose::Play => (5..22, usize::MAX),
            Purpose::Patch => (6..12, usize::MAX),
            Purpose::Prove => (4..13, PROVABLE_STATES),
            Purpose::Decide if self.has(Feature::Regions) || self.has(Feature::Towers) => (3..7, DECIDED_STATES),
            Purpose::Decide => (2..5, DECIDED_STATES - 2),
        };
        while !(1..=most).contains(&self.chart.states.len()) {
            self.chart.states.clear();
            let size = self.rng.usize(sizes.clone());
            self.grow(Kind::State, None, size);
        }
    }

    /// Adds a state, and about `room` more inside it.
    fn grow(&mut self, kind: Kind, parent: Option<Id>, room: usize) {
        let state = self.chart.states.len();
        self.chart.states.push(State { kind, parent, ..State::default() });
        if let Some(parent) = parent {
            self.chart.states[parent].children.push(state);
        }
        let holds_more = match kind {
            _ if state == MACHINE => true,
            Kind::Final => false,
            Kind::Region => self.chance(90),
            Kind::State | Kind::Overlay => {
                room > 0 && self.chart.lineage(state).count() < MAX_DEPTH && self.uses(Feature::Nesting, 70)
            }
        };
        if holds_more {
            let kinds = self.kinds_of_children(state, room);
            let mut shares = vec![0; kinds.len()];
            for _ in 0..room.saturating_sub(kinds.len()).div_ceil(2) {
                shares[self.rng.usize(..kinds.len())] += 2;
            }
            for (kind, share) in kinds.into_iter().zip(shares) {
                self.grow(kind, Some(state), share);
            }
        }
    }

    fn kinds_of_children(&mut self, state: Id, room: usize) -> Vec<Kind> {
        let parallel_percent = if self.chart.kind(state) == Kind::Region { 20 } else { 45 };
        if room >= 2 && self.uses(Feature::Regions, parallel_percent) {
            return vec![Kind::Region; self.pick([1, 2, 2, 2, 2, 3, 3])];
        }
        let count = if self.has(Feature::Nesting) { self.pick([1, 2, 2, 2, 3]) } else { self.rng.usize(2..6) };
        let mut kinds = vec![Kind::State; count];
        // A machine that finishes early shows little.
        if self.uses(Feature::Finals, if state == MACHINE { 25 } else { 45 }) {
            let place = if state != MACHINE && self.chance(10) { 0 } else { self.rng.usize(1..=count) };
            kinds.insert(place, Kind::Final);
        }
        if self.uses(Feature::Stack, if state == MACHINE || self.has(Feature::Towers) { 80 } else { 35 }) {
            for _ in 0..self.pick([1, 1, 2, 2, 3]) {
                kinds.insert(self.rng.usize(..=kinds.len()), Kind::Overlay);
            }
        }
        kinds
    }

    pub(super) fn furnish(&mut self, state: Id) {
        if self.uses(Feature::Data, if self.has(Feature::AwkwardNames) { 80 } else { 40 }) {
            let fields = (0..self.pick([1, 1, 2]))
                .map(|index| self.chance(50).then(|| self.default_value(Field { state, index })));
            self.chart.states[state].fields = fields.collect();
        }
        self.chart.states[state].is_timed = self.uses(Feature::Timed, 20);
        if self.cooling.contains(&state) {
            self.chart.states[state].cooldown = Some(self.time(Site::new(state, Timing::Settled), Some("cooldown")));
        }
        let can_lock = state != MACHINE && self.chart.kind(state) != Kind::Final;
        if can_lock && self.uses(Feature::Locks, 30) {
            self.chart.states[state].lock = Some(self.time(Site::new(state, Timing::Entry), Some("lock")));
        }
        let mut moments = vec![Moment::Enter, Moment::Exit, Moment::Update];
        if self.chart.lineage(state).skip(1).any(|ancestor| self.chart.owns_stack(ancestor)) {
            moments.extend([Moment::Pause, Moment::Resume]);
        }
        self.chart.states[state].hooks = moments.into_iter().filter_map(|moment| self.hook(state, moment)).collect();
    }

    /// A descendant that `initial` or `else` may name.
    pub(super) fn starting_point(&mut self, outer: Id) -> Option<Id> {
        let chart = &self.chart;
        let is_plain = |&state: &Id| {
            chart.kind(state) == Kind::State && chart.overlay_around(state) == chart.overlay_around(outer)
        };
        let options: Vec<Id> = chart.descendants(outer).filter(is_plain).collect();
        self.try_pick(options)
    }

    fn hook(&mut self, state: Id, moment: Moment) -> Option<Hook> {
        let site = Site::new(state, if moment == Moment::Enter { Timing::Entry } else { Timing::Settled });
        let mut block = self.block(site, format!("{} {}", moment.keyword(), name(state)));
        if moment == Moment::Update && !self.has(Feature::Guards) {
            // Or else the number of slices would matter, in a chart whose updates could be split.
            block.iter_mut().for_each(|block| block.bump = None);
        }
        let can_raise = matches!(moment, Moment::Enter | Moment::Exit);
        let raises = if can_raise { self.raises(site, 6) } else { Vec::new() };
        let is_bare = raises.is_empty() && block.iter().all(|block| block.shown.is_empty()) && self.chance(20);
        (block.is_some() || !raises.is_empty()).then_some(Hook { moment, block, is_bare, raises })
    }
}
