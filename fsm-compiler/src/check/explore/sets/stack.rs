//! Stacks. Only the top overlay has bits of its own. One that is covered is packed into a layer, in which
//! states that cannot be there together share their bits.

use super::set::Set;
use super::world::World;
use crate::model::StateId;

impl<'s> World<'s> {
    pub fn is_full(&self, owner: StateId) -> Set<'s> {
        let slots = &self.at.layout.states[owner];
        let last =
            slots.below.last().map_or(self.read(slots.top), |layer| &self.read(*layer)[..slots.top.bits().len()]);
        self.constant(last.is_empty()).or_any(last.iter().copied())
    }

    /// Moves each overlay one layer down.
    pub fn cover(&mut self, owner: StateId, when: Set<'s>) {
        let (model, slots) = (self.at.model, &self.at.layout.states[owner]);
        let Some(&first) = slots.below.first() else { return };
        slots.below.windows(2).rev().for_each(|pair| self.copy(pair[1], pair[0], when));
        let layer = [self.read(slots.top).to_vec(), self.take_any(model.overlays(owner), when)].concat();
        self.write(first, &layer, when);
        self.set(slots.top, 0, when);
    }

    /// Moves each one up, to where the top one has been exited.
    pub fn uncover(&mut self, owner: StateId, when: Set<'s>) {
        let slots = &self.at.layout.states[owner];
        let (Some(&first), Some(&last)) = (slots.below.first(), slots.below.last()) else { return };
        let layer = self.read(first).to_vec();
        self.write(slots.top, &layer, when);
        for overlay in self.at.model.overlays(owner) {
            // These are zero already. Saying so keeps the relation from holding what each of them was.
            let layout = self.at.layout;
            let fields = self.at.model.subtree(overlay).flat_map(|inner| &layout.states[inner].own);
            fields.for_each(|field| self.set(*field, 0, when));
            self.unpack(overlay, &layer[slots.top.bits().len()..], when);
        }
        slots.below.windows(2).for_each(|pair| self.copy(pair[0], pair[1], when));
        self.set(last, 0, when);
    }

    /// Packs whichever of some siblings is there.
    fn take_any(&mut self, siblings: impl Iterator<Item = StateId>, when: Set<'s>) -> Vec<Set<'s>> {
        let mut any = Vec::new();
        for state in siblings {
            let (is_there, packed) = (self.is_picked(state), self.take(state, when));
            any.resize(any.len().max(packed.len()), self.at.none);
            any.iter_mut().zip(packed).for_each(|(any, bit)| *any |= bit & is_there);
        }
        any
    }

    /// Packs a state, and leaves its bits zero.
    fn take(&mut self, state: StateId, when: Set<'s>) -> Vec<Set<'s>> {
        let (model, slots) = (self.at.model, &self.at.layout.states[state]);
        let (mut packed, when) =
            (Vec::from_iter(slots.own.iter().flat_map(|it| self.read(*it)).copied()), when & self.is_picked(state));
        if slots.width == 0 {
            return packed;
        } else if model[state].is_parallel {
            model[state].children.iter().for_each(|region| packed.append(&mut self.take(*region, when)));
        } else {
            packed.append(&mut self.take_any(model.base_children(state), when));
            packed.append(&mut self.take_any(model.overlays(state), when));
        }
        slots.own.iter().for_each(|field| self.set(*field, 0, when));
        packed
    }

    fn unpack(&mut self, state: StateId, mut packed: &[Set<'s>], when: Set<'s>) {
        let (model, layout) = (self.at.model, self.at.layout);
        if layout.states[state].width == 0 {
            return;
        }
        let when = when & self.is_picked(state);
        for field in &layout.states[state].own {
            self.write(*field, packed, when);
            packed = &packed[field.bits().len()..];
        }
        let over = &packed[layout.states[state].base_width..];
        for &child in &model[state].children {
            self.unpack(child, if model.is_overlay(child) { over } else { packed }, when);
            packed = &packed[if model[state].is_parallel { layout.states[child].width } else { 0 }..];
        }
    }
}
