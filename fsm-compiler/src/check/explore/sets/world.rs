//! All points at once, in the middle of a move: each bit is a condition on the point before it, and on the choices so far.

use super::Detail;
use super::layout::{Field, Layout};
use super::set::Set;
use super::table::{MAX_CHOICES, NEXT, NOW, level};
use crate::check::explore::choose::Chooser;
use crate::check::explore::search::Overruns;
use crate::check::explore::story::Deed;
use crate::model::{Cond, Model, StateId};

/// What is the same for all moves.
#[derive(Clone, Copy)]
pub struct Setting<'s> {
    pub chooser: Chooser<'s>,
    pub model: &'s Model,
    pub layout: &'s Layout,
    pub detail: &'s Detail,
    pub may_overrun: Overruns,
    /// For each `never from`, its two states.
    pub watched: &'s [Option<(StateId, StateId)>],
    pub finished: Option<&'s Cond>,
    pub none: Set<'s>,
}

pub struct World<'s> {
    pub at: Setting<'s>,
    pub bits: Vec<Set<'s>>,
    choices: u32,
    /// Where a raise has found the queue full.
    pub overflowed: Set<'s>,
    /// Where the input must match a case that it only may match, or get past one that it may.
    pub guessed: Set<'s>,
    pub doubted: Set<'s>,
    /// Where a choice stands for what the layout does not say: which of two kept inputs is the older, or a history.
    pub arbitrary: Set<'s>,
    /// For each claim, where it is a `never from` that has been broken.
    pub crossed: Vec<Set<'s>>,
    pub deeds: Vec<(Set<'s>, Deed)>,
}

impl<'s> Setting<'s> {
    pub fn world(self, bit: impl Fn(usize) -> Set<'s>) -> World<'s> {
        let Self { none, layout, watched, .. } = self;
        none.spend(layout.bits + watched.len());
        let (bits, crossed) = ((0..layout.bits).map(bit).collect(), vec![none; watched.len()]);
        let [overflowed, guessed, doubted, arbitrary] = [none; 4];
        World { at: self, bits, choices: NEXT, overflowed, guessed, doubted, arbitrary, crossed, deeds: Vec::new() }
    }

    /// Any point, before anything has happened.
    pub fn any_point(self) -> World<'s> {
        self.world(|bit| self.none.variable(level(bit, NOW)))
    }
}

impl<'s> World<'s> {
    pub fn constant(&self, holds: bool) -> Set<'s> {
        self.at.none.constant(holds)
    }

    /// Something that can go either way, and has to do with a state.
    pub fn either(&mut self, state: StateId) -> Set<'s> {
        self.choices = MAX_CHOICES.min(self.choices + 1);
        self.at.none.spend(if self.choices == MAX_CHOICES { usize::MAX } else { 1 });
        self.at.none.variable(level(self.at.layout.states[state].anchor, self.choices))
    }

    /// Splits `when` among the `open` ways, of which at least one is.
    pub fn one_of(&mut self, state: StateId, mut when: Set<'s>, open: &[Set<'s>]) -> Vec<Set<'s>> {
        let mut later = vec![self.at.none; open.len()];
        (1..open.len()).rev().for_each(|nth| later[nth - 1] = later[nth] | open[nth]);
        let each = open.iter().zip(later).map(|(open, later)| {
            let passed = if later.is_empty() { later } else { later & self.either(state) };
            let taken = (when & *open) - passed;
            when -= taken;
            taken
        });
        each.collect()
    }

    pub fn read(&self, field: Field) -> &[Set<'s>] {
        &self.bits[field.bits()]
    }

    pub fn is(&self, field: Field, value: usize) -> Set<'s> {
        let fits = self.constant(value >> field.bits().len().min(32) == 0);
        let bits = self.read(field).iter().enumerate().rev();
        bits.fold(fits, |all, (nth, bit)| if nth < 32 && value >> nth & 1 == 1 { all & *bit } else { all - *bit })
    }

    pub fn is_set(&self, field: Field) -> Set<'s> {
        self.read(field).iter().rev().fold(self.at.none, |any, bit| any | *bit)
    }

    /// Bits that the `values` lack become zero.
    pub fn write(&mut self, field: Field, values: &[Set<'s>], when: Set<'s>) {
        for (nth, bit) in field.bits().enumerate().filter(|_| !when.is_empty()) {
            self.bits[bit] = when.then_else(values.get(nth).copied().unwrap_or(self.at.none), self.bits[bit]);
        }
    }

    pub fn set(&mut self, field: Field, value: usize, when: Set<'s>) {
        let values =
            Vec::from_iter((0..usize::BITS - value.leading_zeros()).map(|nth| self.constant(value >> nth & 1 == 1)));
        self.write(field, &values, when);
    }

    pub fn copy(&mut self, to: Field, from: Field, when: Set<'s>) {
        let values = self.read(from).to_vec();
        self.write(to, &values, when);
    }

    /// Whether a state's parent has it as its child or its top overlay.
    pub fn is_picked(&self, state: StateId) -> Set<'s> {
        let Setting { model, layout, .. } = self.at;
        let (parent, number) = (&layout.states[model.parent(state)], layout.states[state].number);
        match state {
            _ if model.is_overlay(state) => self.is(parent.top, number),
            _ if model.is_region(state) => self.constant(self.at.chooser.cone.states[state]),
            _ => self.is(parent.child, number),
        }
    }

    pub fn is_active(&self, state: StateId) -> Set<'s> {
        let Setting { model, layout, .. } = self.at;
        model.lineage(state).filter(|outer| model[*outer].parent.is_some()).fold(
            self.constant(true),
            |active, outer| {
                let picked = active & self.is_picked(outer);
                if model.is_overlay(outer) {
                    picked
                } else {
                    picked - self.is_set(layout.states[model.parent(outer)].top)
                }
            },
        )
    }

    pub fn holds(&self, cond: &Cond, is_active: &dyn Fn(StateId) -> Set<'s>) -> Set<'s> {
        match cond {
            Cond::In(state) => is_active(*state),
            Cond::Not(inner) => !self.holds(inner, is_active),
            Cond::All(parts) => parts.iter().fold(self.constant(true), |all, part| all & self.holds(part, is_active)),
            Cond::Any(parts) => self.at.none.or_any(parts.iter().map(|part| self.holds(part, is_active))),
        }
    }

    pub fn meets(&self, cond: &Cond) -> Set<'s> {
        self.holds(cond, &|state| self.is_active(state))
    }

    pub fn is_finished(&self) -> Set<'s> {
        self.at.finished.map_or(self.at.none, |done| self.meets(done))
    }

    /// Whether it would be if the regions that are left out were done.
    pub fn may_be_finished(&self) -> Set<'s> {
        let may_be_active = |state| self.is_active(state) | self.constant(!self.at.chooser.cone.states[state]);
        self.at.finished.map_or(self.at.none, |done| self.holds(done, &may_be_active))
    }

    pub fn tell(&mut self, when: Set<'s>, deed: Deed) {
        self.deeds.push((when, deed));
    }
}
