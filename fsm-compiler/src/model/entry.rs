//! What a rule with a target leaves, and what is entered on the way to its targets.

use std::collections::BTreeSet;

use super::{BranchId, Model, RuleId, StateId, Value};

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
    /// The code of the state's `initial` runs. Then the `certain` entries follow, with those of one arm.
    Initial { certain: Vec<Entry>, arms: Vec<Opening> },
}

/// What one arm of an `initial` adds.
#[derive(Clone)]
pub struct Opening {
    pub entries: Vec<Entry>,
    pub values: Vec<Value>,
}

impl Opening {
    /// Its entries among the `certain` ones, in written order.
    pub fn with<'e>(&'e self, certain: &'e [Entry]) -> Vec<&'e Entry> {
        let mut all = Vec::from_iter(certain.iter().chain(&self.entries));
        all.sort_by_key(|entry| entry.state);
        all
    }
}

/// One thing that may happen while states are entered.
#[derive(Clone, Copy)]
pub enum Sight<'e> {
    /// With whether that is certain.
    Enters(StateId, bool),
    /// The `match` of the state's `initial` picks one of these.
    Picks(StateId, &'e [Opening]),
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

    /// Whether each of the rule's branches exits the state in which it is written.
    pub fn exits_its_source(&self, rule: RuleId) -> bool {
        self[rule].branches.clone().all(|branch| self.exits(branch, self[rule].source))
    }

    /// Whether firing the branch exits `state`, if that is active. A push only pauses it.
    pub fn exits(&self, branch: BranchId, state: StateId) -> bool {
        self[branch]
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
        self.surely_entered_in(change.entries())
    }

    pub(super) fn surely_entered_in(&self, scopes: &[Entry]) -> Vec<StateId> {
        let mut entered = Vec::new();
        for scope in scopes {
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

    pub(super) fn usual_start(&self, state: StateId) -> Below {
        if self[state].is_parallel || self[state].initial.is_some() {
            return self.following_initial(state, Vec::new());
        }
        Below::These(self.base_children(state).take(1).map(Entry::usual).collect())
    }

    /// What `state` enters to reach the goals, which lie in or at it, in written order.
    pub(super) fn below(&self, state: StateId, goals: &[Entry]) -> Below {
        match goals {
            [] => Below::Usual,
            [goal, ..] if goal.state == state => goal.below.clone(),
            // A region that holds no goal still follows the parallel state's `initial`.
            _ if self[state].is_parallel => self.following_initial(state, self.entries_towards(state, goals)),
            _ => Below::These(self.entries_towards(state, goals)),
        }
    }

    /// One for each child that holds a goal.
    pub(super) fn entries_towards(&self, state: StateId, goals: &[Entry]) -> Vec<Entry> {
        let mut children = Vec::from_iter(goals.iter().map(|goal| self.child_towards(state, goal.state)));
        children.dedup();
        children.into_iter().map(|it| Entry { state: it, below: self.below(it, self.goals_in(it, goals)) }).collect()
    }

    /// Adds to the `given` regions what the state's `initial` says of the others, or of its children.
    fn following_initial(&self, state: StateId, mut given: Vec<Entry>) -> Below {
        let is_free = |inner: StateId| given.iter().all(|entry| !self.contains(entry.state, inner));
        let opening = |arm: &super::InitialArm| {
            let mut goals = Vec::from_iter(arm.targets.iter().copied().filter(|it| is_free(*it)).map(Entry::usual));
            goals.sort_by_key(|goal| goal.state);
            let values = arm.values.iter().copied().filter(|value| is_free(self[value.field].state)).collect();
            Opening { entries: self.entries_towards(state, &goals), values }
        };
        let mut arms = Vec::from_iter(self[state].initial.iter().flat_map(|initial| &initial.arms).map(opening));
        let picks = self.picks_start(state) && arms.iter().any(|arm| !arm.entries.is_empty());
        if !picks {
            arms.iter_mut().for_each(|arm| given.append(&mut arm.entries));
        }
        let named = BTreeSet::from_iter(arms.iter().flat_map(|arm| &arm.entries).map(|entry| entry.state));
        let fill = |entries: &mut Vec<Entry>, are_named: bool| {
            let present = BTreeSet::from_iter(entries.iter().map(|entry| entry.state));
            let regions = self[state].children.iter().filter(|_| self[state].is_parallel);
            let missing = regions.filter(|region| named.contains(region) == are_named && !present.contains(region));
            entries.extend(missing.copied().map(Entry::usual));
            entries.sort_by_key(|entry| entry.state);
        };
        fill(&mut given, false);
        if !picks && arms.iter().all(|arm| arm.values.is_empty()) {
            return Below::These(given);
        }
        arms.iter_mut().for_each(|arm| fill(&mut arm.entries, true));
        Below::Initial { certain: given, arms }
    }

    pub(super) fn goals_in<'g>(&self, state: StateId, goals: &'g [Entry]) -> &'g [Entry] {
        let before = |bound: StateId| goals.partition_point(|goal| goal.state < bound);
        &goals[before(state)..before(self[state].end)]
    }

    /// `below`, or the state's own start if that is what it says.
    pub fn spelt_out<'e>(&'e self, state: StateId, below: &'e Below) -> &'e Below {
        if let Below::Usual = below { &self[state].start } else { below }
    }

    /// The entries that are certain to follow inside `state`: none that history or a `match` decides.
    pub fn certain<'e>(&'e self, state: StateId, below: &'e Below) -> &'e [Entry] {
        match self.spelt_out(state, below) {
            Below::These(certain) | Below::Initial { certain, .. } => certain,
            Below::Usual | Below::History { .. } => &[],
        }
    }

    /// Whether a state that has been exited starts as usual under this history, as all its regions are entered.
    pub fn recalls_nothing(&self, state: StateId, depth: Depth) -> bool {
        depth == Depth::Shallow && self[state].is_parallel
    }

    /// Shows each state that may be entered inside `state`, and whether it is certain to be.
    /// One that is not can be shown more than once.
    pub fn visit_entered(&self, state: StateId, below: &Below, see: &mut dyn FnMut(StateId, bool)) {
        self.visit_plan(state, below, &mut |sight| {
            if let Sight::Enters(state, is_certain) = sight {
                see(state, is_certain);
            }
        });
    }

    /// Shows all that may happen inside `state`, outermost first.
    pub fn visit_plan<'e>(&'e self, state: StateId, below: &'e Below, see: &mut dyn FnMut(Sight<'e>)) {
        Survey { model: self, see, started: BTreeSet::new() }.inside(state, below, true);
    }

    /// The states that every arm is sure to enter, and the others that some arm may.
    pub fn decided_by(&self, arms: &[Opening]) -> (Vec<StateId>, Vec<StateId>) {
        let (mut sure, mut possible) = (None::<BTreeSet<StateId>>, BTreeSet::new());
        for arm in arms {
            let mut own = BTreeSet::new();
            for entry in &arm.entries {
                let mut see = |state, is_certain: bool| {
                    possible.insert(state);
                    own.extend(is_certain.then_some(state));
                };
                see(entry.state, true);
                self.visit_entered(entry.state, &entry.below, &mut see);
            }
            sure = Some(sure.map_or(own.clone(), |sure| &sure & &own));
        }
        let sure = sure.unwrap_or_default();
        (sure.iter().copied().collect(), possible.difference(&sure).copied().collect())
    }
}

struct Survey<'e, 's> {
    model: &'e Model,
    see: &'s mut dyn FnMut(Sight<'e>),
    /// The states whose `match` has been gone through. Many arms may lead to each.
    started: BTreeSet<StateId>,
}

impl<'e> Survey<'e, '_> {
    fn entries(&mut self, entries: &'e [Entry], is_certain: bool) {
        for entry in entries {
            (self.see)(Sight::Enters(entry.state, is_certain));
            self.inside(entry.state, &entry.below, is_certain);
        }
    }

    fn inside(&mut self, state: StateId, below: &'e Below, is_certain: bool) {
        let model = self.model;
        if matches!(below, Below::Usual) && model.picks_start(state) && !self.started.insert(state) {
            return;
        }
        match model.spelt_out(state, below) {
            Below::Usual => {}
            Below::These(entries) => self.entries(entries, is_certain),
            Below::History { depth, otherwise } => {
                self.inside(state, otherwise, false);
                self.recalled(state, *depth);
            }
            Below::Initial { certain, arms } => {
                if model.picks_start(state) {
                    (self.see)(Sight::Picks(state, arms));
                }
                self.entries(certain, is_certain);
                arms.iter().for_each(|arm| self.entries(&arm.entries, false));
            }
        }
    }

    fn recalled(&mut self, state: StateId, depth: Depth) {
        if self.model.recalls_nothing(state, depth) {
            return self.inside(state, &Below::Usual, false);
        }
        for child in self.model.base_children(state) {
            (self.see)(Sight::Enters(child, false));
            match depth {
                Depth::Shallow => self.inside(child, &Below::Usual, false),
                Depth::Deep => self.recalled(child, depth),
            }
        }
    }
}
