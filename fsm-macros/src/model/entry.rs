//! What is entered on the way to some targets.

use super::{Model, StateId};

/// A state that is entered, and what is then entered inside it.
#[derive(Clone)]
pub struct Entry {
    pub state: StateId,
    pub below: Below,
}

#[derive(Clone)]
pub enum Below {
    /// The state's own [`start`](super::State::start), which is not copied for each rule.
    Usual,
    /// One child, or every region.
    These(Vec<Entry>),
    /// What the state remembers, or else `otherwise`.
    History { depth: Depth, otherwise: Box<Below> },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    Shallow,
    Deep,
}

impl Entry {
    pub fn usual(state: StateId) -> Self {
        Self { state, below: Below::Usual }
    }
}

impl Model<'_> {
    pub(super) fn usual_start(&self, state: StateId) -> Vec<Entry> {
        match self[state].initial {
            Some(initial) => self.entries_towards(state, &[Entry::usual(initial)]),
            None if self[state].parallel => self[state].children.iter().copied().map(Entry::usual).collect(),
            None => self.base_children(state).take(1).map(Entry::usual).collect(),
        }
    }

    /// What `state` enters to reach the goals, which lie in or at it, in written order.
    pub(super) fn below(&self, state: StateId, goals: &[Entry]) -> Below {
        match goals {
            [] => Below::Usual,
            [goal, ..] if goal.state == state => goal.below.clone(),
            _ => Below::These(self.entries_towards(state, goals)),
        }
    }

    fn entries_towards(&self, state: StateId, goals: &[Entry]) -> Vec<Entry> {
        if !self[state].parallel {
            let child = self.child_towards(state, goals[0].state);
            return vec![Entry { state: child, below: self.below(child, goals) }];
        }
        // A region that holds no goal still follows the parallel state's `initial`.
        let initial = Vec::from_iter(self[state].initial.map(Entry::usual));
        let enter = |&region: &StateId| {
            let own = Some(self.goals_in(region, goals)).filter(|goals| !goals.is_empty());
            Entry { state: region, below: self.below(region, own.unwrap_or_else(|| self.goals_in(region, &initial))) }
        };
        self[state].children.iter().map(enter).collect()
    }

    pub(super) fn goals_in<'g>(&self, state: StateId, goals: &'g [Entry]) -> &'g [Entry] {
        let before = |bound: StateId| goals.partition_point(|goal| goal.state < bound);
        &goals[before(state)..before(self[state].end)]
    }

    /// The entries that are certain to follow inside `state`: none if history decides.
    pub fn certain<'e>(&'e self, state: StateId, below: &'e Below) -> &'e [Entry] {
        match below {
            Below::Usual => &self[state].start,
            Below::These(entries) => entries,
            Below::History { .. } => &[],
        }
    }

    /// The entries that history may pick inside `state`, or that all follow if it is parallel.
    pub fn recalled(&self, state: StateId, depth: Depth) -> Vec<Entry> {
        match depth {
            Depth::Shallow if self[state].parallel => self[state].start.clone(),
            _ => self.base_children(state).map(Entry::usual).collect(),
        }
    }

    /// Shows each state that may be entered inside `state`, and whether it is certain to be.
    /// One that history may enter can be shown more than once.
    pub fn visit_entered(&self, state: StateId, below: &Below, see: &mut dyn FnMut(StateId, bool)) {
        if let Below::History { depth, otherwise } = below {
            let mut perhaps = |state, _| see(state, false);
            self.visit_entered(state, otherwise, &mut perhaps);
            self.visit_recalled(state, *depth, &mut perhaps);
        }
        for entry in self.certain(state, below) {
            see(entry.state, true);
            self.visit_entered(entry.state, &entry.below, see);
        }
    }

    fn visit_recalled(&self, state: StateId, depth: Depth, see: &mut dyn FnMut(StateId, bool)) {
        for entry in self.recalled(state, depth) {
            see(entry.state, false);
            match depth {
                Depth::Shallow => self.visit_entered(entry.state, &entry.below, see),
                Depth::Deep => self.visit_recalled(entry.state, depth, see),
            }
        }
    }
}
