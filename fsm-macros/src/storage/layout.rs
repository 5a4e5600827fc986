//! How a machine is stored.
//!
//! The active child of a state is an enum, and a state's data, clocks and own active child are the
//! fields of its variant. So they exist exactly while the state does, and siblings share their room.
//!
//! A parent that has nothing to store gets no variant: it is *flattened*, and its children are
//! variants of the enum around it. That makes a plain hierarchy one byte. A region has no variant
//! either: its fields are those of its parallel state.

use fsm_compiler::lower::{Clock, Program};
use fsm_compiler::model::{Model, ROOT, StateId, Table, Variable};

/// Something that generated code can borrow. The order is that of a helper function's parameters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    /// The enum of the state's active child, or of the one at the bottom of its stack.
    Inside(StateId),
    Stack(StateId),
    /// One overlay on the state's stack, mostly the top one. It is no field, but bound from `Stack`.
    Top(StateId),
    Data(StateId),
    Clock(Clock),
    Memory(StateId),
    Kept,
    Context,
    Run,
}

pub struct Layout<'p> {
    model: &'p Model,
    /// For each state, its own slots and then those of its regions.
    fields: Table<StateId, Vec<Slot>>,
}

impl<'p> Layout<'p> {
    pub fn new(program: &'p Program) -> Self {
        let model = &program.model;
        let mut fields = model.states.filled(Vec::new());
        for id in model.states.ids().rev() {
            let (state, has_stack) = (&model[id], program.stack_depths[id] > 0);
            let mut own = Vec::from_iter(state.has_data().then_some(Slot::Data(id)));
            own.extend(model.clocks(id).into_iter().map(Slot::Clock));
            if state.is_parallel {
                own.extend(state.children.iter().flat_map(|region| &fields[*region]));
            } else if !state.children.is_empty() && (!own.is_empty() || has_stack || id == ROOT || model.is_region(id))
            {
                own.push(Slot::Inside(id));
                own.extend(has_stack.then_some(Slot::Stack(id)));
            }
            fields[id] = own;
        }
        fields[ROOT].extend(model.ids().filter(|id| model[*id].memory.is_some()).map(Slot::Memory));
        fields[ROOT].extend((!program.keepers.is_empty()).then_some(Slot::Kept));
        Self { model, fields }
    }

    /// The fields of a state's variant, or of the machine's struct.
    pub fn fields(&self, state: StateId) -> &[Slot] {
        &self.fields[state]
    }

    pub fn is_flattened(&self, state: StateId) -> bool {
        let this = &self.model[state];
        self.fields[state].is_empty() && !this.children.is_empty() && !this.is_parallel
    }

    /// The state whose variant has a state's fields: itself, unless it is a region.
    pub fn holder(&self, state: StateId) -> StateId {
        self.model.lineage(state).find(|state| !self.model.is_region(*state)).unwrap_or(ROOT)
    }

    /// The state whose variant has this slot as a field; [`ROOT`] for the machine's struct.
    pub fn home(&self, slot: Slot) -> Option<StateId> {
        match slot {
            Slot::Inside(state) | Slot::Stack(state) | Slot::Data(state) => Some(self.holder(state)),
            Slot::Clock(clock) => Some(self.holder(self.model.clock(clock).0)),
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
    pub fn nodes(&self) -> Vec<Slot> {
        let mut nodes = Vec::new();
        for id in self.model.states.ids().filter(|id| self.fields[*id].contains(&Slot::Inside(*id))) {
            nodes.push(Slot::Inside(id));
            nodes.extend(self.has_stack(id).then_some(Slot::Top(id)));
        }
        nodes
    }

    pub fn has_stack(&self, state: StateId) -> bool {
        !self.model[state].is_parallel && self.fields[state].contains(&Slot::Stack(state))
    }

    /// Whether a state's public enum says all there is to store inside it, and so is the storage.
    pub fn is_stored_as_state_enum(&self, state: StateId) -> bool {
        self.model.has_state_enum(state)
            && !self.has_stack(state)
            && self.model.inside(state).all(|id| self.fields[id].is_empty())
    }
}

impl From<Variable> for Slot {
    fn from(variable: Variable) -> Self {
        match variable {
            Variable::Data(state) => Self::Data(state),
            Variable::Context => Self::Context,
        }
    }
}
