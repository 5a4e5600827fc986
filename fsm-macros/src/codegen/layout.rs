//! How a machine is stored.
//!
//! The active child of a state is an enum, and a state's data, clocks and own active child are the
//! fields of its variant. So they exist exactly while the state does, and siblings share their room.
//!
//! A parent that has nothing to store gets no variant: it is *flattened*, and its children are
//! variants of the enum around it. That makes a plain hierarchy one byte. A region has no variant
//! either: its fields are those of its parallel state.

use crate::model::{Change, Model, ROOT, Round, Rule, RuleId, StateId, Trigger};

/// Something that generated code can borrow. The order is that of a helper function's parameters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    /// The enum of the state's active child, or of the one at the bottom of its stack.
    Inside(StateId),
    Stack(StateId),
    /// One overlay on the state's stack, mostly the top one. It is no field, but bound from `Stack`.
    Top(StateId),
    Data(StateId),
    Lock(StateId),
    Timer(RuleId),
    Memory(StateId),
    Kept,
    Context,
    Run,
}

pub struct Layout<'p> {
    model: &'p Model<'p>,
    /// For each state, its own slots and then those of its regions.
    fields: Vec<Vec<Slot>>,
}

impl<'p> Layout<'p> {
    pub fn new(model: &'p Model) -> Self {
        let mut fields = vec![Vec::new(); model.states.len()];
        for (id, state) in model.states.iter().enumerate().rev() {
            let mut own = Vec::from_iter((!state.fields.is_empty()).then_some(Slot::Data(id)));
            own.extend(state.lock.as_ref().map(|_| Slot::Lock(id)));
            own.extend(model.rules_in(id, Round::Timer).map(|(rule, _)| Slot::Timer(rule)));
            if state.parallel {
                own.extend(state.children.iter().flat_map(|region| &fields[*region]));
            } else if !state.children.is_empty()
                && (!own.is_empty() || state.stack > 0 || id == ROOT || model.is_region(id))
            {
                own.push(Slot::Inside(id));
                own.extend((state.stack > 0).then_some(Slot::Stack(id)));
            }
            fields[id] = own;
        }
        fields[ROOT].extend(model.ids().filter(|id| model[*id].memory.is_some()).map(Slot::Memory));
        fields[ROOT].extend(model.rules.iter().any(Rule::defers).then_some(Slot::Kept));
        Self { model, fields }
    }

    /// The fields of a state's variant, or of the machine's struct.
    pub fn fields(&self, state: StateId) -> &[Slot] {
        &self.fields[state]
    }

    pub fn is_flattened(&self, state: StateId) -> bool {
        let this = &self.model[state];
        self.fields[state].is_empty() && !this.children.is_empty() && !this.parallel
    }

    /// The state whose variant has a state's fields: itself, unless it is a region.
    pub fn holder(&self, state: StateId) -> StateId {
        self.model.lineage(state).find(|state| !self.model.is_region(*state)).unwrap_or(ROOT)
    }

    /// The state whose variant has this slot as a field; [`ROOT`] for the machine's struct.
    pub fn home(&self, slot: Slot) -> Option<StateId> {
        self.owner(slot).map(|state| self.holder(state))
    }

    /// The state with which a field comes and goes.
    pub fn owner(&self, slot: Slot) -> Option<StateId> {
        match slot {
            Slot::Inside(state) | Slot::Stack(state) | Slot::Data(state) | Slot::Lock(state) => Some(state),
            Slot::Timer(rule) => Some(self.model.rules[rule].source),
            Slot::Memory(_) | Slot::Kept => Some(ROOT),
            Slot::Top(_) | Slot::Context | Slot::Run => None,
        }
    }

    /// The enum of which a state is a variant, or several if it is flattened.
    pub fn node_of(&self, state: StateId) -> Slot {
        let parent = self.model.parent(state);
        if self.model.is_overlay(state) { Slot::Top(parent) } else { self.node_inside(parent) }
    }

    /// The enum of which a state's children are variants, but for its overlays.
    pub fn node_inside(&self, state: StateId) -> Slot {
        if self.is_flattened(state) { self.node_of(state) } else { Slot::Inside(state) }
    }

    /// The variants that mean that a state is active.
    pub fn variants_of(&self, state: StateId) -> Vec<StateId> {
        if self.is_flattened(state) {
            self.model[state].children.iter().flat_map(|child| self.variants_of(*child)).collect()
        } else {
            vec![state]
        }
    }

    /// The variants of an enum.
    pub fn variants(&self, node: Slot) -> Vec<StateId> {
        let children: Vec<_> = match node {
            Slot::Inside(state) => self.model.base_children(state).collect(),
            Slot::Top(state) => self.model.overlays(state).collect(),
            _ => Vec::new(),
        };
        children.into_iter().flat_map(|child| self.variants_of(child)).collect()
    }

    /// Every enum of the storage.
    pub fn nodes(&self) -> impl Iterator<Item = Slot> {
        self.model
            .subtree(ROOT)
            .filter(|id| self.fields[*id].contains(&Slot::Inside(*id)))
            .flat_map(|id| std::iter::once(Slot::Inside(id)).chain((self.model[id].stack > 0).then_some(Slot::Top(id))))
    }

    /// Whether the machine or a region has a public enum of its innermost states.
    pub fn has_state_enum(&self, state: StateId) -> bool {
        let this = &self.model[state];
        (state == ROOT || self.model.is_region(state)) && !this.parallel && !this.children.is_empty()
    }

    /// Whether a state's public enum says all there is to store inside it, and so is the storage.
    pub fn is_stored_as_state_enum(&self, state: StateId) -> bool {
        self.has_state_enum(state)
            && self.model[state].stack == 0
            && self.model.inside(state).all(|id| self.fields[id].is_empty())
    }

    /// Whether a push must look for room. It always does where the stack may not be empty: a loaded
    /// save can hold a stack that the chart alone would never build.
    pub fn needs_room(&self, rule: &Rule) -> Option<StateId> {
        let Some(Change::Push(owner)) = rule.change() else { return None };
        self.model.may_be_covered(owner.state, rule.source).then_some(owner.state)
    }

    /// Whether a rule's own state still exists once it has fired.
    pub fn survives(&self, rule: &Rule) -> bool {
        !self.model.exits(rule, rule.source)
    }

    pub fn is_conditional(&self, rule: &Rule) -> bool {
        !rule.is_unconditional() || self.needs_room(rule).is_some()
    }

    /// Whether a timer can be waiting or spent, and so is more than a countdown.
    pub fn outlives_deadline(&self, rule: &Rule) -> bool {
        matches!(rule.trigger, Trigger::After(_)) && (self.is_conditional(rule) || self.survives(rule))
    }
}
