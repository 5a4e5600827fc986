//! Firing rules: exits, actions, entries, history and the stack.

use std::collections::BTreeMap;

use super::choose::{Candidate, Choice};
use super::code::Bindings;
use super::{Data, Interpreter, Layer, Outcome, Visit};
use crate::chart::{Action, Entry, Field, Id, Kind, MACHINE, Moment, Place, Response, Target, name};

type Values = BTreeMap<Field, u32>;

impl Interpreter<'_> {
    /// Fires the chosen rules in turn, but for those that clash with an earlier one.
    pub(super) fn fire_all(&mut self, choice: &Choice) {
        let plans: Vec<_> = choice.rules.iter().map(|&chosen| (chosen, self.leaves(chosen))).collect();
        let mut left = Vec::new();
        for (chosen, leaves) in plans {
            let clashes = left.contains(&chosen.source) || leaves.iter().any(|state| left.contains(state));
            if !clashes && !self.is_done(MACHINE) {
                self.fire(chosen);
                left.extend(leaves);
            }
        }
    }

    pub(super) fn fire(&mut self, chosen: Candidate) {
        let place = self.chart.states[chosen.source].rules.iter().position(|rule| std::ptr::eq(rule, chosen.rule));
        self.fired.extend(place.map(|place| (chosen.source, place)));
        let active = self.active_states();
        let entered = self.run_rule(chosen);
        for from in active.into_iter().filter(|&state| state != MACHINE) {
            self.firings.extend(entered.iter().map(|&to| (from, to)));
        }
    }

    /// Returns the states that the rule entered.
    fn run_rule(&mut self, chosen: Candidate) -> Vec<Id> {
        let Response::Fire(action) = &chosen.rule.response else { return Vec::new() };
        self.trace(format_args!("fire {}", name(chosen.source)));
        let bindings = self.bindings(chosen.source, chosen.payload);
        let Some(target) = &action.target else {
            self.note(Outcome::Handled);
            self.act(action, &bindings);
            self.rearm(chosen);
            return Vec::new();
        };
        self.note(Outcome::Changed);
        self.call.has_changed = true;

        let scopes = self.chart.scopes(chosen.source, target);
        let leaves = self.leaves(chosen);
        match target {
            Target::Go { places, .. } => {
                if self.replaces_top(scopes[0], places) {
                    self.exit_children(scopes[0]);
                } else {
                    for &scope in scopes.iter().rev() {
                        self.unwind(scope);
                    }
                }
                let values = self.act(action, &bindings);
                let entered = self.enter_places(&scopes, places, &values);
                if !leaves.contains(&chosen.source) {
                    self.rearm(chosen);
                }
                entered
            }
            Target::Push(_) => {
                leaves.iter().rev().for_each(|&state| self.announce(state, Moment::Pause));
                let values = self.act(action, &bindings);
                self.rearm(chosen);
                let layer: Layer = leaves.iter().filter_map(|state| self.active.remove_entry(state)).collect();
                self.visit(scopes[0]).covered.push(layer);
                self.enter_places(&scopes, target.places(), &values)
            }
            Target::Pop => {
                self.exit_children(scopes[0]);
                self.act(action, &bindings);
                let uncovered = self.uncover(scopes[0]).expect("an overlay covers something");
                uncovered.into_iter().for_each(|state| self.announce(state, Moment::Resume));
                Vec::new()
            }
        }
    }

    /// Runs a rule's `do`, `values` and `raise`.
    fn act(&mut self, action: &Action, bindings: &Bindings) -> Values {
        self.run_block(action.block.as_ref(), bindings);
        let written = action.target.iter().flat_map(Target::places).flat_map(|place| &place.values);
        let values = written.map(|(field, expr)| (*field, self.evaluate(expr, bindings))).collect();
        self.raise_all(&action.raises, bindings);
        values
    }

    fn replaces_top(&self, scope: Id, places: &[Place]) -> bool {
        self.chart.child_towards(scope, places[0].state).is_some_and(|child| self.chart.kind(child) == Kind::Overlay)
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

    fn enter_places(&mut self, scopes: &[Id], places: &[Place], values: &Values) -> Vec<Id> {
        let goals: Vec<Id> = places.iter().flat_map(|place| self.goals(place)).collect();
        let entries: Vec<Id> = scopes.iter().flat_map(|&scope| self.chart.entries(scope, &goals)).collect();
        for &state in &entries {
            let data = self.fresh_data(state, values);
            self.enter(state, data);
        }
        entries
    }

    fn goals(&self, place: &Place) -> Vec<Id> {
        let mut goals = vec![place.state];
        if let Entry::History { deep, otherwise } = place.entry {
            match self.history.get(&place.state) {
                Some(inside) => goals.extend(inside.iter().filter(|&&it| deep || self.chart.parent(it) == place.state)),
                None => goals.extend(otherwise),
            }
        }
        goals
    }

    pub(super) fn enter(&mut self, state: Id, data: Data) {
        self.active.insert(state, Visit { data, lock_left: 0, timers: BTreeMap::new(), covered: Vec::new() });
        self.announce(state, Moment::Enter);
        self.start_clocks(state);
    }

    /// Tells the trace and the state's hook.
    fn announce(&mut self, state: Id, moment: Moment) {
        if state != MACHINE {
            self.trace(format_args!("{} {}", moment.keyword(), name(state)));
        }
        self.visited.extend(matches!(moment, Moment::Enter | Moment::Resume).then_some(state));
        self.run_hook(state, moment, None);
    }
}
