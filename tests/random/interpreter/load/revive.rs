//! Goes through the states as on entry, and does what the save leaves open.

use super::tree::Node;
use super::{Loading, Reason, Verdict};
use crate::chart::{Chart, Expr, Fate, Field, Id, Initial, Moment, Number, Patch, Slot};
use crate::interpreter::enter::Values;
use crate::interpreter::{Interpreter, Visit};

pub struct Reviver<'p> {
    pub patch: &'p Patch,
    pub how: Loading,
    pub new: Interpreter<'p>,
    pub verdict: Verdict,
}

impl Reviver<'_> {
    pub(super) fn refuse(&mut self, reason: Reason) {
        self.verdict.reasons.insert(reason);
    }

    pub(super) fn note(&mut self, work: &'static str, is_done: bool) {
        self.verdict.work.extend(is_done.then_some(work));
    }

    /// The load runs this code.
    pub(super) fn needs(&mut self, expr: &Expr) {
        let reads_dial = matches!(expr.number, Number::Read(Slot::Dial(_)) | Number::AboveDial { .. });
        if self.how.is_bare && (reads_dial || expr.label.is_some()) {
            self.refuse(Reason::NeedsContext);
        }
    }

    pub(super) fn check_fields(&mut self, old: Id, state: Id) {
        let (before, after) = (field_names(&self.patch.old, old), field_names(&self.patch.new, state));
        let has_lost = before.iter().any(|name| !after.contains(name));
        let has_gained = after.iter().any(|name| !before.contains(name));
        let is_replaced_by_plain = after.is_empty() && self.patch.fates[old] == Fate::Replaced(state);
        self.note("a dropped field", has_lost);
        self.note("a saved state with a new field", has_gained);
        if !self.how.has_field_names && !before.is_empty() && before != after && !is_replaced_by_plain {
            self.refuse(Reason::Reshaped);
        } else if has_lost && has_gained {
            self.refuse(Reason::MayBeRenamed);
        }
    }

    /// The goals and the values are those of each `initial` that has been followed around the node.
    pub(super) fn revive(&mut self, node: &Node, goals: &[Id], values: &Values) {
        let (chart, state) = (&self.patch.new, node.state);
        let own_values = self.values(node, values);
        let data = self.new.fresh_data(state, &own_values);
        self.new.active.insert(state, Visit { data, ..Visit::default() });
        self.note("a state that starts", node.saved.is_none());
        if node.saved.is_none() {
            self.new.cooldowns.remove(&state);
            if !self.how.is_bare {
                self.new.announce(state, Moment::Enter);
            }
        }
        self.set_clocks(node);

        let goals = [&node.goals(chart), goals].concat();
        chart.initial_for(state, &goals).into_iter().for_each(|initial| self.follows(state, &goals, initial));
        let (goals, values) = self.new.follow_initial(state, &goals, values.clone());
        for child in chart.children_for(state, &goals) {
            self.revive(node.base.iter().find(|it| it.state == child).unwrap_or(&Node::new(child)), &goals, &values);
        }

        self.check_stack(node);
        for overlay in &node.overlays {
            self.note("a saved overlay", true);
            let covered: Vec<Id> = chart.descendants(state).filter(|&it| self.new.is_active(it)).collect();
            self.new.cover(state, &covered);
            self.revive(overlay, &[], &Values::new());
        }
    }

    /// The values of the node's fields, but for those that take their defaults.
    fn values(&mut self, node: &Node, given: &Values) -> Values {
        let (before, after) = (&self.patch.old, &self.patch.new);
        let mut values = Values::new();
        for field in after.fields_of(node.state) {
            let value = match node.saved {
                Some((old, visit)) => {
                    let place = field_names(before, old).iter().position(|name| *name == after.field_name(field));
                    place.map(|place| visit.data[place].get())
                }
                None => given.get(&field).copied(),
            };
            match (value, after.default_of(field)) {
                (None, Some(default)) => self.needs(default),
                (None, None) => {
                    self.refuse(Reason::NoValue);
                    values.insert(field, 0);
                }
                (Some(value), _) => _ = values.insert(field, value),
            }
        }
        values
    }

    fn follows(&mut self, state: Id, goals: &[Id], initial: &Initial) {
        self.note("an `initial` that is followed", true);
        let values = initial.arms().into_iter().flatten().flat_map(|place| &place.values);
        let chart = &self.patch.new;
        let is_computed =
            |field: Field| matches!(initial, Initial::Match(_)) || chart.is_left_open(state, goals, field.state);
        values.filter(|(field, _)| is_computed(*field)).for_each(|(_, value)| self.needs(value));
        if let Initial::Match(choice) = initial {
            self.note("an `initial match` that picks", true);
            self.needs(&choice.scrutinee);
            choice.arms.iter().flat_map(|arm| &arm.guard).for_each(|guard| self.needs(&guard.expr));
        }
    }
}

fn field_names(chart: &Chart, state: Id) -> Vec<&str> {
    chart.fields_of(state).map(|field| chart.field_name(field)).collect()
}
