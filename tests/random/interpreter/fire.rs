//! Firing rules: clashes, exits, actions and the stack.

use super::choose::Choice;
use super::code::Bindings;
use super::enter::Values;
use super::judge::{Candidate, Chosen};
use super::{Interpreter, Layer, Outcome};
use crate::chart::{Action, Id, Kind, MACHINE, Moment, Place, Response, Target, Trigger, name};

impl<'c> Interpreter<'c> {
    /// Fires the chosen rules in turn, but for those that clash with an earlier one.
    pub(super) fn fire_all(&mut self, choice: &Choice<'c>) {
        let firing = choice.rules.iter().filter(|chosen| chosen.rule.rule.fires());
        let plans: Vec<_> = firing.map(|chosen| (chosen, self.may_leave(chosen))).collect();
        let mut left = Vec::new();
        for (chosen, leaves) in plans {
            let Candidate { source, index, rule, .. } = chosen.rule;
            if left.contains(&source) || leaves.iter().any(|state| left.contains(state)) {
                self.gathered.dropped.insert((source, index));
            } else if !self.is_done(MACHINE) {
                let truly_left = self.fire(chosen);
                left.extend(if matches!(rule.response, Response::Match(_)) { truly_left } else { leaves });
            }
        }
    }

    fn may_leave(&self, chosen: &Chosen) -> Vec<Id> {
        let targets = chosen.actions().into_iter().filter_map(|action| action.target.as_ref());
        targets.flat_map(|target| self.leaves(chosen.rule.source, target)).collect()
    }

    /// Returns the states that the rule exited or paused.
    pub(super) fn fire(&mut self, chosen: &Chosen<'c>) -> Vec<Id> {
        let Candidate { source, index, rule, bound } = chosen.rule;
        self.freeze_sight();
        let mut bindings = self.bindings(source, bound);
        let branch = self.pick(chosen, &mut bindings);
        self.trace_fired(chosen.rule, branch);
        self.gathered.fired.insert((source, index, branch.unwrap_or(0)));

        let action = rule.actions()[branch.unwrap_or(0)];
        let stays = |target: &&Target| matches!(rule.trigger, Trigger::Update) && self.rests(chosen.rule, target);
        let (mut leaves, mut entered) = (Vec::new(), Vec::new());
        if let Some(target) = action.target.as_ref().filter(|target| !stays(target)) {
            self.note(Outcome::Changed);
            self.call.has_changed = true;
            leaves = self.leaves(source, target);
            let active = self.active_states();
            entered = self.go(chosen.rule, action, target, &bindings);
            for from in active.into_iter().filter(|&state| state != MACHINE) {
                self.gathered.firings.extend(entered.iter().map(|&to| (from, to)));
            }
        } else {
            self.note(Outcome::Handled);
            self.act(action, &[], &bindings);
            self.rearm(chosen.rule);
        }
        self.gathered.entries.extend(self.dice.is_some().then_some((source, entered)));
        self.sight = None;
        leaves
    }

    /// Returns the states that were entered.
    fn go(&mut self, rule: Candidate, action: &Action, target: &Target, bindings: &Bindings) -> Vec<Id> {
        let (scopes, places) = (self.chart.scopes(rule.source, target), target.places());
        match target {
            Target::Go { .. } => {
                let leaves_source = self.leaves(rule.source, target).contains(&rule.source);
                if self.replaces_top(scopes[0], places) {
                    self.exit_children(scopes[0]);
                } else {
                    for &scope in scopes.iter().rev() {
                        self.unwind(scope);
                    }
                }
                let values = self.act(action, places, bindings);
                let entered = self.enter_scopes(&scopes, &self.goals(places), &values);
                if !leaves_source {
                    self.rearm(rule);
                }
                entered
            }
            Target::Push(_) => {
                let covered = self.pause_inside(scopes[0]);
                let (values, goals) = (self.act(action, places, bindings), self.goals(places));
                self.foresee_pauses(&covered);
                self.foresee_entries(&self.chart.entries(scopes[0], &goals));
                self.rearm(rule);
                self.cover(scopes[0], &covered);
                self.enter_scopes(&scopes, &goals, &values)
            }
            Target::Pop => {
                self.exit_children(scopes[0]);
                self.act(action, places, bindings);
                let uncovered = self.uncover(scopes[0]).expect("an overlay covers something");
                self.freeze_sight();
                uncovered.into_iter().for_each(|state| self.announce(state, Moment::Resume));
                Vec::new()
            }
        }
    }

    /// Runs a rule's `do`, `values` and `raise`.
    fn act(&mut self, action: &Action, places: &[Place], bindings: &Bindings) -> Values {
        self.run_block(action.block.as_ref(), bindings);
        let written = places.iter().flat_map(|place| &place.values);
        let values = written.map(|(field, expr)| (*field, self.evaluate(expr, bindings))).collect();
        self.raise_all(&action.raises, bindings);
        values
    }

    fn replaces_top(&self, scope: Id, places: &[Place]) -> bool {
        self.chart.child_towards(scope, places[0].state).is_some_and(|child| self.chart.kind(child) == Kind::Overlay)
    }

    /// Runs the pause hooks of the active states inside `owner`, and returns those states.
    pub(super) fn pause_inside(&mut self, owner: Id) -> Vec<Id> {
        let inside: Vec<Id> = self.chart.descendants(owner).filter(|&state| self.is_active(state)).collect();
        inside.iter().rev().for_each(|&state| self.announce(state, Moment::Pause));
        inside
    }

    pub(super) fn cover(&mut self, owner: Id, states: &[Id]) {
        let layer: Layer = states.iter().filter_map(|state| self.active.remove_entry(state)).collect();
        self.gathered.has_nested_stacks |= layer.values().any(|visit| !visit.covered.is_empty());
        self.visit(owner).covered.push(layer);
        self.gathered.highest_stack = self.gathered.highest_stack.max(self.active[&owner].covered.len());
    }

    /// Makes the top layer of a stack active again, without any hook, and returns its states.
    fn uncover(&mut self, owner: Id) -> Option<Vec<Id>> {
        let layer = self.visit(owner).covered.pop()?;
        let states = layer.keys().copied().collect();
        self.active.extend(layer);
        Some(states)
    }

    /// Exits a state and all that is inside it. Returns those of them that history remembers.
    pub(super) fn exit(&mut self, state: Id) -> Vec<Id> {
        let mut remembered = self.unwind(state);
        self.history.insert(state, remembered.clone());
        self.announce(state, Moment::Exit);
        self.start_cooldown(state);
        self.active.remove(&state);
        self.orphan_kept_inputs(state);
        remembered.push(state);
        remembered
    }

    fn exit_children(&mut self, state: Id) -> Vec<Id> {
        let children: Vec<Id> = self.active_children(state).rev().collect();
        children.into_iter().flat_map(|child| self.exit(child)).collect()
    }

    /// Exits all that is active or paused inside a state. Returns the bottom of the stack.
    fn unwind(&mut self, state: Id) -> Vec<Id> {
        let mut bottom = self.exit_children(state);
        while self.uncover(state).is_some() {
            bottom = self.exit_children(state);
        }
        bottom
    }

    /// Tells the trace and the state's hook.
    pub(super) fn announce(&mut self, state: Id, moment: Moment) {
        if state != MACHINE {
            self.trace(format_args!("{} {}", moment.keyword(), name(state)));
        }
        self.gathered.visited.extend(matches!(moment, Moment::Enter | Moment::Resume).then_some(state));
        self.run_hook(state, moment, None);
    }
}
