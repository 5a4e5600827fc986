//! What a rule with a target exits and enters.

use super::{Below, Builder, Depth, Entry, Model, ROOT, Rule, StateId, Value};
use crate::syntax::{self, Kind, Verb};

pub struct Transition<'a> {
    pub change: Change,
    /// The states that it names, as written.
    pub named: Vec<StateId>,
    pub values: Vec<Value<'a>>,
    /// Whether its values had no mistakes, so that a missing one is a mistake of its own.
    pub intact: bool,
    pub locks: Locks,
    /// Whether a `stack N` can stop it.
    pub limited: bool,
    /// See [`Rule::rests_in`](super::Rule::rests_in).
    pub rests_in: Vec<StateId>,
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

/// The locks that can stop a rule.
#[derive(Default)]
pub struct Locks {
    /// Those of its source and of ancestors.
    pub on_path: Vec<StateId>,
    /// Whether there are any inside its source, or in other regions.
    pub elsewhere: bool,
}

impl Locks {
    pub fn any(&self) -> bool {
        self.elsewhere || !self.on_path.is_empty()
    }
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

impl Model<'_> {
    /// The states whose active descendants the change exits or pauses.
    pub fn scopes(&self, change: &Change) -> Vec<StateId> {
        match change {
            Change::Pop(overlay) => vec![self.parent(*overlay)],
            _ => change.entries().iter().map(|scope| scope.state).collect(),
        }
    }

    /// Whether the change exits or pauses `state`, if that is active.
    pub fn leaves_behind(&self, change: &Change, state: StateId) -> bool {
        self.scopes(change).into_iter().any(|scope| self.strictly_contains(scope, state))
    }

    /// Whether firing the rule exits `state`, if that is active. A push only pauses it.
    pub fn exits(&self, rule: &Rule, state: StateId) -> bool {
        rule.change().is_some_and(|change| !matches!(change, Change::Push(_)) && self.leaves_behind(change, state))
    }

    /// The overlay that a push or a replacement enters.
    pub fn pushed(&self, scope: &Entry) -> StateId {
        self.certain(scope.state, &scope.below).first().map_or(scope.state, |overlay| overlay.state)
    }

    /// Shows each state that the change may enter, and whether it is certain to.
    pub fn visit_change(&self, change: &Change, see: &mut dyn FnMut(StateId, bool)) {
        change.entries().iter().for_each(|scope| self.visit_entered(scope.state, &scope.below, see));
    }

    /// The states that a rule written in `source` stands on and exits, for telling which rules
    /// of different regions clash: the first of them, and the end of those that it exits.
    pub fn reach(&self, source: StateId, change: Option<&Change>) -> (StateId, StateId) {
        let scopes = change.map(|change| self.scopes(change)).unwrap_or_default();
        scopes.iter().fold((source, 0), |(first, end), scope| (first.min(scope + 1), end.max(self[*scope].end)))
    }

    fn locks(&self, source: StateId, change: &Change) -> Locks {
        let has_lock = |state: StateId| self[state].lock.is_some();
        let mut locks = Locks::default();
        for scope in self.scopes(change) {
            let innermost = if self.contains(scope, source) { source } else { scope };
            locks.elsewhere |= self.inside(innermost).any(has_lock);
            for state in self.between(innermost, scope) {
                locks.on_path.extend(has_lock(state).then_some(state));
                let mut other_regions = self.inside(self.parent(state)).filter(|other| !self.contains(state, *other));
                locks.elsewhere |= self.is_region(state) && other_regions.any(has_lock);
            }
        }
        locks
    }
}

impl<'a> Builder<'a, '_> {
    pub(super) fn transition(
        &mut self,
        source: StateId,
        rule: &syntax::Rule,
        target: &'a syntax::Target,
    ) -> Option<Transition<'a>> {
        let goals: Vec<_> = target.destinations.iter().map(|destination| self.goal(destination)).collect();
        let mut goals: Vec<Entry> = goals.into_iter().collect::<Option<_>>()?;
        let named: Vec<_> = goals.iter().map(|goal| goal.state).collect();
        goals.sort_by_key(|goal| goal.state);
        let change = match target.verb {
            Verb::Pop => self.pop(source, target)?,
            Verb::Push => self.push(source, target, &goals)?,
            Verb::Go | Verb::Reenter => self.go(source, target, &goals)?,
        };
        let errors = self.diagnostics.error_count();
        let values = self.values(target, &named, &change);
        let intact = errors == self.diagnostics.error_count() && target.destinations.iter().all(|place| place.intact);

        use syntax::Trigger::{Always, Done, Input, Update};
        let model = &self.model;
        let heeds_locks = matches!(rule.trigger, Input(_) | Update) && rule.force.is_none();
        let locks = if heeds_locks { model.locks(source, &change) } else { Locks::default() };
        let limited = matches!(&change, Change::Push(owner)
            if model[owner.state].decl.stack.is_some() && model.may_be_covered(owner.state, source));
        let can_rest = matches!(rule.trigger, Update | Always | Done)
            && target.verb == Verb::Go
            && goals
                .iter()
                .all(|goal| matches!(goal.below, Below::Usual) && model.strictly_contains(source, goal.state));
        let rests_in = if can_rest { named.clone() } else { Vec::new() };
        Some(Transition { change, named, values, intact, locks, limited, rests_in })
    }

    fn goal(&mut self, destination: &syntax::Destination) -> Option<Entry> {
        let name = &destination.name;
        let state = self.state_named(name)?;
        let Some(history) = &destination.history else {
            if self.model.is_region(state) {
                let help = format!("name a state inside it, or write `history {name}`");
                return self.broken(name, format!("the region `{name}` cannot be a target"), help);
            }
            return Some(Entry::usual(state));
        };
        if self.model[state].children.is_empty() {
            return self.broken(name, format!("`{name}` holds no states, so it has no history"), "remove `history`");
        }
        let otherwise = match &history.otherwise {
            Some(otherwise) => vec![Entry::usual(self.start_inside(state, otherwise, "else")?)],
            None => Vec::new(),
        };
        let depth = if history.deep { Depth::Deep } else { Depth::Shallow };
        self.model.states[state].memory = self.model[state].memory.max(Some(depth));
        Some(Entry { state, below: Below::History { depth, otherwise: Box::new(self.model.below(state, &otherwise)) } })
    }

    /// The nearest overlay around a state. `Err` if that one has been reported, and is none in the model.
    fn overlay_around(&self, state: StateId) -> Result<Option<StateId>, ()> {
        match self.model.lineage(state).find(|state| self.model[*state].decl.kind == Kind::Overlay) {
            Some(overlay) if !self.model.is_overlay(overlay) => Err(()),
            found => Ok(found),
        }
    }

    fn pop(&mut self, source: StateId, target: &syntax::Target) -> Option<Change> {
        self.overlay_around(source).ok()?.map(Change::Pop).or_else(|| {
            let cause = format!("`pop` has nothing to return to: `{}` is in no overlay", self.model[source].name);
            self.broken(target.place, cause, "write the rule in an `overlay`, or name a target")
        })
    }

    fn push(&mut self, source: StateId, target: &syntax::Target, goals: &[Entry]) -> Option<Change> {
        let (model, name) = (&self.model, &target.destinations.first()?.name);
        let Some(overlay) = self.overlay_around(goals.first()?.state).ok()? else {
            let help = format!("declare `overlay {name}`, or remove `push`");
            return self.broken(name, format!("`{name}` is no overlay, so it cannot be pushed"), help);
        };
        let owner = model.parent(overlay);
        if !model.contains(owner, source) {
            let cause =
                format!("`{name}` can be pushed only from inside `{}`, which owns the stack", model[owner].name);
            return self.broken(target.place, cause, "move the rule inside that state, or the overlay further out");
        }
        Some(Change::Push(Entry { state: owner, below: model.below(owner, goals) }))
    }

    fn go(&mut self, source: StateId, target: &syntax::Target, goals: &[Entry]) -> Option<Change> {
        let model = &self.model;
        if let Some([a, b]) = goals.windows(2).find(|pair| !model.are_orthogonal(pair[0].state, pair[1].state)) {
            let cause = format!("`{}` and `{}` are not in different regions", model[a.state].name, model[b.state].name);
            return self.broken(
                target.place,
                cause,
                "`&` joins states that are active side by side; name one of these",
            );
        }
        let scopes = self.scopes(source, target, goals)?;
        let model = &self.model;
        let entries =
            scopes.iter().map(|&state| Entry { state, below: model.below(state, model.goals_in(state, goals)) });
        let mut entries: Vec<_> = entries.collect();
        let mut replaces = false;
        for (scope, goal) in
            scopes.iter().flat_map(|scope| model.goals_in(*scope, goals).iter().map(|goal| (*scope, goal)))
        {
            let overlays: Vec<_> = model.between(goal.state, scope).filter(|state| model.is_overlay(*state)).collect();
            for overlay in overlays {
                let from_an_overlay =
                    model.strictly_contains(scope, source) && model.is_overlay(model.child_towards(scope, source));
                if model.parent(overlay) != scope || !from_an_overlay {
                    let name = &model[overlay].name;
                    let cause = format!("this enters the overlay `{name}` with nothing for it to cover");
                    let help =
                        format!("write `push {name}`, in `{}` or a state inside it", model[model.parent(overlay)].name);
                    return self.broken(target.place, cause, help);
                }
                replaces = true;
            }
        }
        Some(if replaces { Change::Replace(entries.remove(0)) } else { Change::Go(entries) })
    }

    fn scopes(&mut self, source: StateId, target: &syntax::Target, goals: &[Entry]) -> Option<Vec<StateId>> {
        let model = &self.model;
        // A region is a target only through its history, which counts as its parallel state.
        let counted =
            goals.iter().map(|goal| if model.is_region(goal.state) { model.parent(goal.state) } else { goal.state });
        if target.verb == Verb::Go && counted.clone().all(|state| model.strictly_contains(source, state)) {
            let scope_of = |state| if model[source].parallel { model.child_towards(source, state) } else { source };
            let mut scopes: Vec<_> = counted.map(scope_of).collect();
            scopes.dedup();
            return Some(scopes);
        }
        let holds_all = |outer: &StateId| counted.clone().all(|state| model.strictly_contains(*outer, state));
        let around: Vec<_> = model.lineage(source).skip(1).filter(holds_all).collect();
        let mut histories =
            goals.iter().filter(|goal| model.is_region(goal.state)).map(|goal| model.parent(goal.state));
        let restarted = around.first().copied().filter(|nearest| model[*nearest].parallel);
        let restarted = restarted.or_else(|| histories.find(|parallel| model.strictly_contains(*parallel, source)));
        if let Some(parallel) = restarted.filter(|_| target.verb == Verb::Go) {
            let name = &model[parallel].name;
            let cause = format!("this rule leaves its region, and so restarts every region of `{name}`");
            let help = format!(
                "write `reenter {}` if that is meant; to change one region, put the rule there or in `{name}`",
                target.text()
            );
            return self.broken(target.place, cause, help);
        }
        Some(vec![around.into_iter().find(|state| !model[*state].parallel).unwrap_or(ROOT)])
    }
}
