//! How a machine is stored.
//!
//! The active child of a state is an enum, and a state's data, clocks and own active child are the
//! fields of its variant. So they exist exactly while the state does, and siblings share their room.
//!
//! A *flattened* parent has no variant: its children are variants of the enum around it, and its
//! clocks are fields of each. `flatten` says which are. A region has no variant either: its fields
//! are those of its parallel state.

use fsm_compiler::lower::{Clock, Program};
use fsm_compiler::model::{Model, ROOT, StateId, Table, Variable};

use super::flatten::{Plan, plan};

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
    /// What every state with a history remembers.
    History,
    Kept,
    /// The cooldowns of all states.
    Cooldowns,
    /// What makes a generic machine use all its parameters.
    Marker,
    /// By which the recorder knows the machine again.
    Tag,
    /// What the code can ask of `self`, as it stands for that code.
    Answers,
    /// What `start_in` was given.
    Places,
    Context,
    Run,
}

/// One variant of an enum of the storage.
pub struct Variant {
    pub node: Slot,
    /// The innermost state of each layer, from the bottom up. There are several under a flat stack.
    pub layers: Vec<StateId>,
    /// The states that it stands for, active or paused: outermost and bottom first.
    pub states: Vec<StateId>,
    pub fields: Vec<Slot>,
    /// Its place among the variants whose innermost active state is the same.
    pub nth: usize,
}

impl Variant {
    /// Its innermost active state.
    pub fn top(&self) -> StateId {
        self.layers.last().copied().unwrap_or(ROOT)
    }
}

pub struct Layout<'p> {
    model: &'p Model,
    plans: Table<StateId, Plan>,
    /// For each state, its own slots and then those of its regions.
    fields: Table<StateId, Vec<Slot>>,
    /// For each state, the variants of which it is the top.
    variants: Table<StateId, Vec<Variant>>,
}

impl<'p> Layout<'p> {
    pub fn new(program: &'p Program) -> Self {
        let (model, plans) = (&program.model, plan(program));
        let mut fields = model.states.filled(Vec::new());
        for id in model.states.ids().rev() {
            let state = &model[id];
            let mut own = Vec::from_iter(state.has_data().then_some(Slot::Data(id)));
            own.extend(model.clocks(id).into_iter().map(Slot::Clock));
            if state.is_parallel {
                state.children.iter().for_each(|region| own.extend_from_slice(&fields[*region]));
            } else if !state.children.is_empty() && !plans[id].is_flattened {
                own.push(Slot::Inside(id));
                own.extend((program.stack_depths[id] > 0 && !plans[id].has_flat_stack).then_some(Slot::Stack(id)));
            }
            fields[id] = own;
        }
        fields[ROOT].extend(model.ids().any(|id| model[id].memory.is_some()).then_some(Slot::History));
        fields[ROOT].extend((!program.keepers.is_empty()).then_some(Slot::Kept));
        fields[ROOT].extend(model.cooling().next().map(|_| Slot::Cooldowns));
        fields[ROOT].extend((!model.source.generics.is_empty()).then_some(Slot::Marker));
        fields[ROOT].extend(model.options.recorded.then_some(Slot::Tag));
        let mut layout = Self { model, plans, fields, variants: model.states.ids().map(|_| Vec::new()).collect() };
        for node in layout.nodes() {
            let (Slot::Inside(owner) | Slot::Top(owner)) = node else { continue };
            let all = if node == Slot::Top(owner) { layout.stacks(owner, true) } else { layout.stacks_inside(owner) };
            all.into_iter().for_each(|layers| layout.add_variant(node, owner, layers));
        }
        layout
    }

    /// The layers of each configuration of a state's overlays, or of its other children.
    fn stacks(&self, state: StateId, of_overlays: bool) -> Vec<Vec<StateId>> {
        let mut all = Vec::new();
        for &child in self.model[state].children.iter().filter(|it| self.model.is_overlay(**it) == of_overlays) {
            all.append(&mut if self.is_flattened(child) { self.stacks_inside(child) } else { vec![vec![child]] });
        }
        all
    }

    fn stacks_inside(&self, state: StateId) -> Vec<Vec<StateId>> {
        let mut all = self.stacks(state, false);
        if self.has_flat_stack(state) {
            let bases = all.len();
            for overlay in self.stacks(state, true) {
                (0..bases).for_each(|base| all.push([all[base].as_slice(), &overlay].concat()));
            }
        }
        all
    }

    fn add_variant(&mut self, node: Slot, owner: StateId, layers: Vec<StateId>) {
        let (mut states, mut fields) = (Vec::new(), Vec::new());
        for &layer in &layers {
            let known = states.len();
            for state in self.model.between(layer, owner) {
                if !states.contains(&state) {
                    states.insert(known, state);
                }
            }
        }
        // Clocks go first, where they fill the padding after a tag.
        for are_clocks in [true, false] {
            for &state in &states {
                fields.extend(self.fields[state].iter().filter(|slot| matches!(slot, Slot::Clock(_)) == are_clocks));
            }
        }
        let mut variant = Variant { node, layers, states, fields, nth: 0 };
        let siblings = &mut self.variants[variant.top()];
        variant.nth = siblings.len();
        siblings.push(variant);
    }

    /// What a state stores, with its regions. For the machine, these are the fields of its struct.
    pub fn fields(&self, state: StateId) -> &[Slot] {
        &self.fields[state]
    }

    pub fn is_flattened(&self, state: StateId) -> bool {
        self.plans[state].is_flattened
    }

    /// Whether a `match` on this enum always has an arm of its own for each variant.
    pub fn is_flat(&self, node: Slot) -> bool {
        matches!(node, Slot::Inside(owner) if self.plans[owner].is_flat_inside)
    }

    /// Whether the state's overlays are variants of the same enum as what they cover.
    pub fn has_flat_stack(&self, state: StateId) -> bool {
        self.plans[state].has_flat_stack
    }

    /// Whether the state has a [`Slot::Stack`].
    pub fn has_stack(&self, state: StateId) -> bool {
        !self.model[state].is_parallel && self.fields[state].contains(&Slot::Stack(state))
    }

    /// The state whose variants have a state's fields: itself, unless it is a region.
    pub fn holder(&self, state: StateId) -> StateId {
        self.model.lineage(state).find(|state| !self.model.is_region(*state)).unwrap_or(ROOT)
    }

    /// The state whose variants have this slot as a field; [`ROOT`] for the machine's struct.
    pub fn home(&self, slot: Slot) -> Option<StateId> {
        match slot {
            Slot::Inside(state) | Slot::Stack(state) | Slot::Data(state) => Some(self.holder(state)),
            Slot::Clock(clock) => Some(self.holder(self.model.clock(clock).0)),
            Slot::History | Slot::Kept | Slot::Cooldowns | Slot::Marker | Slot::Tag => Some(ROOT),
            Slot::Top(_) | Slot::Answers | Slot::Places | Slot::Context | Slot::Run => None,
        }
    }

    /// The enum of which a state is one variant or several.
    pub fn node_of(&self, state: StateId) -> Slot {
        let parent = self.model.parent(state);
        let is_stacked = self.model.is_overlay(state) && !self.has_flat_stack(parent);
        if is_stacked { Slot::Top(parent) } else { self.node_inside(parent) }
    }

    /// The enum of which a state's children are variants, but for the overlays on a [`Slot::Stack`].
    pub fn node_inside(&self, state: StateId) -> Slot {
        if self.is_flattened(state) { self.node_of(state) } else { Slot::Inside(state) }
    }

    /// Whether a state is part of a flat enum.
    pub fn is_in_flat(&self, state: StateId) -> bool {
        state != ROOT && !self.model.is_region(state) && self.is_flat(self.node_of(state))
    }

    /// The variants in which a state is active.
    pub fn variants_of(&self, state: StateId) -> Vec<&Variant> {
        let mut found = Vec::from_iter(&self.variants[state]);
        if self.is_flattened(state) {
            self.model[state].children.iter().for_each(|child| found.append(&mut self.variants_of(*child)));
        }
        found
    }

    /// The variants of an enum.
    pub fn variants(&self, node: Slot) -> Vec<&Variant> {
        let mut found = Vec::new();
        if let Slot::Inside(owner) | Slot::Top(owner) = node {
            for &child in self.model[owner].children.iter().filter(|child| self.node_of(**child) == node) {
                found.append(&mut self.variants_of(child));
            }
        }
        found
    }

    /// The variant that has these layers.
    pub fn variant(&self, layers: &[StateId]) -> Option<&Variant> {
        self.variants[*layers.last()?].iter().find(|variant| variant.layers == layers)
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

    /// The field of the machine in which a state lies, if it lies in one.
    pub fn root_field(&self, state: StateId) -> Option<StateId> {
        let outermost = self.model.between(state, ROOT).filter(|state| !self.model.is_region(*state)).last()?;
        Some(self.model.parent(outermost))
    }

    /// Whether a state's public enum says all there is to store inside it, and so is the storage.
    pub fn is_stored_as_state_enum(&self, state: StateId) -> bool {
        self.model.has_state_enum(state)
            && !self.has_stack(state)
            && self
                .model
                .subtree(state)
                .all(|id| !self.has_flat_stack(id) && (id == state || self.fields[id].is_empty()))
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
