//! Resolves a rule's targets, and works out its scopes.

use super::Resolver;
use super::code::{Role, Site};
use crate::model::{Below, Change, Depth, Entry, ROOT, StateId, Target, Transition};
use crate::syntax::{self, Kind, Verb};

impl Resolver<'_, '_> {
    pub(super) fn transition(&mut self, written: &syntax::Target, site: Site) -> Option<Transition> {
        let targets: Vec<_> =
            written.destinations.iter().map(|destination| self.target(destination, site.state)).collect();
        let targets: Vec<Target> = targets.into_iter().collect::<Option<_>>()?;
        let mut goals: Vec<_> = targets.iter().map(|target| self.goal(target)).collect();
        goals.sort_by_key(|goal| goal.state);
        let change = match written.verb {
            Verb::Pop => self.pop(site.state, written)?,
            Verb::Push => self.push(site.state, written, &goals)?,
            Verb::Go | Verb::Reenter => self.go(site.state, written, &goals)?,
        };
        let errors = self.diagnostics.error_count();
        let named = Vec::from_iter(targets.iter().map(|target| target.state));
        let values = self.values(written, &named, change.entries(), Role::Value, site);
        let is_intact = errors == self.diagnostics.error_count() && written.destinations.iter().all(|it| it.intact);
        Some(Transition { verb: written.verb, targets, change, values, is_intact })
    }

    fn goal(&self, target: &Target) -> Entry {
        let Some(depth) = target.history else { return Entry::usual(target.state) };
        let otherwise = self.model.below(target.state, &Vec::from_iter(target.otherwise.map(Entry::usual)));
        Entry { state: target.state, below: Below::History { depth, otherwise: Box::new(otherwise) } }
    }

    fn target(&mut self, destination: &syntax::Destination, site: StateId) -> Option<Target> {
        let name = &destination.name;
        let state = self.state_named(name, site)?;
        let Some(history) = &destination.history else {
            let used = name.place.origin.nth_use().map(|nth| &self.model.uses[nth]);
            if self.model.is_region(state) && used.is_some_and(|used| used.user == state) {
                let cause = format!("`{name}` stands for a region here, and a region cannot be entered afresh");
                let help = format!("use the part in a state of the region: `{{ state Main: {name}; }}`");
                return self.broken(name.place, cause, help);
            } else if self.model.is_region(state) {
                let help = format!("name a state inside it, or write `history {name}`");
                return self.broken(name.place, format!("the region `{name}` cannot be a target"), help);
            }
            return Some(Target { state, history: None, otherwise: None });
        };
        if state == ROOT {
            let cause = format!("`{name}` is the machine itself here, which is never exited and so has no history");
            return self.broken(name.place, cause, "use the part in a state of the machine");
        } else if self.model[state].children.is_empty() {
            return self.broken(
                name.place,
                format!("`{name}` holds no states, so it has no history"),
                "remove `history`",
            );
        }
        let otherwise = match &history.otherwise {
            Some(otherwise) => Some(self.start_inside(state, otherwise, "else")?),
            None => None,
        };
        let depth = if history.deep { Depth::Deep } else { Depth::Shallow };
        self.model.states[state].memory = self.model[state].memory.max(Some(depth));
        Some(Target { state, history: Some(depth), otherwise })
    }

    /// The nearest overlay around a state. `Err` if that one has been reported, and is none in the model.
    fn overlay_around(&self, state: StateId) -> Result<Option<StateId>, ()> {
        match self.model.lineage(state).find(|state| self.declarations[*state].kind == Kind::Overlay) {
            Some(overlay) if !self.model.is_overlay(overlay) => Err(()),
            found => Ok(found),
        }
    }

    fn pop(&mut self, source: StateId, target: &syntax::Target) -> Option<Change> {
        self.overlay_around(source).ok()?.map(Change::Pop).or_else(|| {
            let cause = format!("`pop` has nothing to return to: `{}` is in no overlay", self.model[source].path);
            self.broken(target.place, cause, "write the rule in an `overlay`, or name a target")
        })
    }

    fn push(&mut self, source: StateId, target: &syntax::Target, goals: &[Entry]) -> Option<Change> {
        let (model, name) = (&self.model, &target.destinations.first()?.name);
        let Some(overlay) = self.overlay_around(goals.first()?.state).ok()? else {
            let help = format!("declare `overlay {name}`, or remove `push`");
            return self.broken(name.place, format!("`{name}` is no overlay, so it cannot be pushed"), help);
        };
        let owner = model.parent(overlay);
        if !model.contains(owner, source) {
            let cause =
                format!("`{name}` can be pushed only from inside `{}`, which owns the stack", model[owner].path);
            return self.broken(target.place, cause, "move the rule inside that state, or the overlay further out");
        }
        Some(Change::Push(Entry { state: owner, below: model.below(owner, goals) }))
    }

    /// Refuses goals that cannot be active together.
    pub(super) fn check_side_by_side(&mut self, target: &syntax::Target, goals: &[Entry]) -> Option<()> {
        let model = &self.model;
        if let Some([a, b]) = goals.windows(2).find(|pair| !model.are_orthogonal(pair[0].state, pair[1].state)) {
            let cause = format!("`{}` and `{}` are not in different regions", model[a.state].path, model[b.state].path);
            return self.broken(
                target.place,
                cause,
                "`&` joins states that are active side by side; name one of these",
            );
        }
        Some(())
    }

    fn go(&mut self, source: StateId, target: &syntax::Target, goals: &[Entry]) -> Option<Change> {
        self.check_side_by_side(target, goals)?;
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
                    let name = &model[overlay].path;
                    let cause = format!("this enters the overlay `{name}` with nothing for it to cover");
                    let help =
                        format!("write `push {name}`, in `{}` or a state inside it", model[model.parent(overlay)].path);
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
            let scope_of = |state| if model[source].is_parallel { model.child_towards(source, state) } else { source };
            let mut scopes: Vec<_> = counted.map(scope_of).collect();
            scopes.dedup();
            return Some(scopes);
        }
        let holds_all = |outer: &StateId| counted.clone().all(|state| model.strictly_contains(*outer, state));
        let around: Vec<_> = model.lineage(source).skip(1).filter(holds_all).collect();
        let mut histories =
            goals.iter().filter(|goal| model.is_region(goal.state)).map(|goal| model.parent(goal.state));
        let restarted = around.first().copied().filter(|nearest| model[*nearest].is_parallel);
        let restarted = restarted.or_else(|| histories.find(|parallel| model.strictly_contains(*parallel, source)));
        if let Some(parallel) = restarted.filter(|_| target.verb == Verb::Go) {
            let name = &model[parallel].path;
            let cause = format!("this rule leaves its region, and so restarts every region of `{name}`");
            let help = format!(
                "write `reenter {}` if that is meant; to change one region, put the rule there or in `{name}`",
                target.text()
            );
            return self.broken(target.place, cause, help);
        }
        Some(vec![around.into_iter().find(|state| !model[*state].is_parallel).unwrap_or(ROOT)])
    }
}
