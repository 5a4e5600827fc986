//! What a rule with a target leaves, and what is entered on the way to its targets.

use super::{Model, RuleId, StateId};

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

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Depth {
    Shallow,
    Deep,
}

/// Each [`Entry`] here is a scope: it is neither exited nor entered, but what it holds is.
pub enum Change {
    /// Exits all that is active or paused in each scope. There are several if they are regions.
    Go(Vec<Entry>),
    /// Pauses what is active in the scope, and enters an overlay.
    Push(Entry),
    /// Exits the top overlay, and enters one in its place.
    Replace(Entry),
    /// Exits this overlay, and resumes what it covered.
    Pop(StateId),
}

impl Change {
    /// The scopes in which something is entered.
    pub fn entries(&self) -> &[Entry] {
        match self {
            Self::Go(scopes) => scopes,
            Self::Push(scope) | Self::Replace(scope) => std::slice::from_ref(scope),
            Self::Pop(_) => &[],
        }
    }
}

impl Entry {
    pub fn usual(state: StateId) -> Self {
        Self { state, below: Below::Usual }
    }
}

impl Model {
    /// The states whose active descendants the change exits or pauses.
    pub fn scopes(&self, change: &Change) -> Vec<StateId> {
        match change {
            Change::Pop(overlay) => vec![self.parent(*overlay)],
            _ => change.entries().iter().map(|scope| scope.state).collect(),
        }
    }

    /// Whether the change exits or pauses `state`, if that is active.
    pub fn leaves_behind(&self, change: &Change, state: StateId) -> bool {
        match change {
            Change::Pop(overlay) => self.strictly_contains(self.parent(*overlay), state),
            _ => change.entries().iter().any(|scope| self.strictly_contains(scope.state, state)),
        }
    }

    /// Whether firing the rule exits `state`, if that is active. A push only pauses it.
    pub fn exits(&self, rule: RuleId, state: StateId) -> bool {
        self[rule]
            .change()
            .is_some_and(|change| !matches!(change, Change::Push(_)) && self.leaves_behind(change, state))
    }

    /// The overlay that a push or a replacement enters.
    pub fn pushed(&self, scope: &Entry) -> StateId {
        self.certain(scope.state, &scope.below).first().map_or(scope.state, |overlay| overlay.state)
    }

    /// Shows each state that the change may enter, and whether it is certain to.
    pub fn visit_change(&self, change: &Change, see: &mut dyn FnMut(StateId, bool)) {
        change.entries().iter().for_each(|scope| self.visit_entered(scope.state, &scope.below, see));
    }

    /// The states that the change is certain to enter, outermost first.
    pub fn surely_entered(&self, change: &Change) -> Vec<StateId> {
        let mut entered = Vec::new();
        for scope in change.entries() {
            self.add_surely_entered(scope, &mut entered);
        }
        entered
    }

    fn add_surely_entered(&self, outer: &Entry, entered: &mut Vec<StateId>) {
        for entry in self.certain(outer.state, &outer.below) {
            entered.push(entry.state);
            self.add_surely_entered(entry, entered);
        }
    }

    pub(super) fn usual_start(&self, state: StateId) -> Vec<Entry> {
        match self[state].initial {
            Some(initial) => self.entries_towards(state, &[Entry::usual(initial)]),
            None if self[state].is_parallel => self[state].children.iter().copied().map(Entry::usual).collect(),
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
        if !self[state].is_parallel {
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
            Depth::Shallow if self[state].is_parallel => self[state].start.clone(),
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
