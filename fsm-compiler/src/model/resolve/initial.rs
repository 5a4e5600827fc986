//! Resolves each state's `initial`.

use std::collections::BTreeSet;

use super::Resolver;
use super::branches::text_of;
use super::code::{Role, Site};
use crate::diagnostics::Origin;
use crate::model::{Below, BranchSource, Entry, Initial, InitialArm, ROOT, StateId};
use crate::syntax;

/// A rule into one region is written out once for each way in which the `initial`s around it start the others.
const MAX_NESTED_ARMS: usize = 256;

impl Resolver<'_, '_> {
    /// Those of the states inside must be there.
    pub(super) fn add_initial(&mut self, state: StateId) {
        if let Some(decl) = &self.declarations[state].initial {
            let site =
                Site { state, origin: Origin::CHART, bound: &BTreeSet::new(), allows: &self.model.allows_in(state) };
            let site = self.site_of(decl.place, site);
            let scrutinee = decl.scrutinee.as_ref().map(|code| self.code(code, Role::StartScrutinee, site));
            let arms = Vec::from_iter(decl.arms.iter().map(|arm| self.initial_arm(arm, site)));
            match arms.into_iter().collect::<Option<(Vec<_>, Vec<_>)>>() {
                Some((arms, sources)) => {
                    let text = match &decl.scrutinee {
                        Some(scrutinee) => format!("match {}", scrutinee.text()),
                        None => arms.iter().filter_map(|arm| arm.text.target.clone()).collect(),
                    };
                    self.model.states[state].initial = Some(Initial { scrutinee, arms, text });
                    self.model.source.states[state].arms = sources;
                }
                None => (self.model.states[state].lost_its_initial, self.model.is_whole) = (true, false),
            }
            self.read(Origin::CHART);
        }
        self.model.states[state].start = self.model.usual_start(state);
    }

    fn initial_arm(&mut self, decl: &syntax::Branch, outer: Site) -> Option<(InitialArm, BranchSource)> {
        let (written, bound) = (decl.target.as_ref()?, self.bind_arm(decl, outer));
        let site = Site { bound: &bound, ..outer };
        if let Some(guard) = decl.guard.as_ref().filter(|guard| guard.links().is_ok_and(|links| !links.is_empty())) {
            return self.broken(guard.place, "an arm of `initial` has no `if let`", "match on a tuple of both values");
        }
        let guard = decl.guard.as_ref().map(|guard| self.code(guard, Role::StartScrutinee, site));
        let targets = written.destinations.iter().map(|it| self.start_inside(site.state, &it.name, "initial"));
        let targets: Vec<StateId> = Vec::from_iter(targets).into_iter().collect::<Option<_>>()?;
        let mut goals = Vec::from_iter(targets.iter().copied().map(Entry::usual));
        goals.sort_by_key(|goal| goal.state);
        self.check_side_by_side(written, &goals)?;
        let scope = Entry { state: site.state, below: Below::These(self.model.entries_towards(site.state, &goals)) };
        let errors = self.diagnostics.error_count();
        let values = self.values(written, &targets, &[scope], Role::StartValue, site);
        let is_intact = errors == self.diagnostics.error_count() && written.destinations.iter().all(|it| it.intact);
        let source = self.branch_source(decl, targets.iter().copied());
        if decl.pattern.is_some() || targets.len() > 1 || !values.is_empty() {
            self.model.source.claimed.extend(source.target_names.iter().cloned());
        }
        Some((InitialArm { guard, targets, values, text: text_of(decl), is_intact }, source))
    }

    pub(super) fn limit_nested_picks(&mut self) {
        let mut ways = self.model.states.filled(1_usize);
        for state in self.model.states.ids() {
            let this = &self.model[state];
            let own = this.initial.as_ref().filter(|_| this.is_parallel).map_or(1, |initial| initial.arms.len());
            let outer = if state == ROOT { 1 } else { ways[self.model.parent(state)] };
            ways[state] = outer * own;
            if let Some(decl) = self.declarations[state]
                .initial
                .as_ref()
                .filter(|_| outer > 1 && own > 1 && ways[state] > MAX_NESTED_ARMS)
            {
                let cause = format!(
                    "the `initial`s of parallel states inside each other may have {MAX_NESTED_ARMS} combinations of arms"
                );
                self.broken::<()>(decl.place, cause, "give each region an `initial` of its own");
                (self.model.states[state].initial, self.model.states[state].lost_its_initial) = (None, true);
                self.model.states[state].start = self.model.usual_start(state);
                ways[state] = outer;
            }
        }
    }
}
