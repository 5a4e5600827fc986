//! Questions about the state tree.

use proc_macro2::{Ident, TokenStream};

use super::names::snake_case;
use super::{Change, Cond, Ids, Kind, Model, Parameters, ROOT, Raise, RuleId, StateId, identifier};
use crate::diagnostics::{Origin, Place};

impl Model {
    /// Every state and region but the machine.
    pub fn ids(&self) -> Ids<StateId> {
        self.inside(ROOT)
    }

    /// The descendants of a state.
    pub fn inside(&self, state: StateId) -> Ids<StateId> {
        Ids { start: StateId(state.0 + 1), end: self[state].end }
    }

    /// A state and its descendants.
    pub fn subtree(&self, state: StateId) -> Ids<StateId> {
        Ids { start: state, end: self[state].end }
    }

    pub fn contains(&self, outer: StateId, inner: StateId) -> bool {
        outer.0 <= inner.0 && inner.0 < self.states[outer].end.0
    }

    pub fn strictly_contains(&self, outer: StateId, inner: StateId) -> bool {
        outer != inner && self.contains(outer, inner)
    }

    /// The machine counts as its own parent.
    pub fn parent(&self, state: StateId) -> StateId {
        self[state].parent.unwrap_or(ROOT)
    }

    /// A state, then its ancestors from the inside out.
    pub fn lineage(&self, state: StateId) -> impl Iterator<Item = StateId> + Clone {
        std::iter::successors(Some(state), |state| self[*state].parent)
    }

    /// From `inner` outwards, up to but without `outer`.
    pub fn between(&self, inner: StateId, outer: StateId) -> impl Iterator<Item = StateId> + Clone {
        self.lineage(inner).take_while(move |state| *state != outer)
    }

    /// The child of `outer` that is or holds `inner`.
    pub fn child_towards(&self, outer: StateId, inner: StateId) -> StateId {
        self.between(inner, outer).last().unwrap_or(inner)
    }

    pub fn common_ancestor(&self, a: StateId, b: StateId) -> StateId {
        self.lineage(a).find(|outer| self.contains(*outer, b)).unwrap_or(ROOT)
    }

    /// Whether the two lie in different regions of one parallel state.
    pub fn are_orthogonal(&self, a: StateId, b: StateId) -> bool {
        let common = self.common_ancestor(a, b);
        common != a && common != b && self[common].is_parallel
    }

    pub fn can_be_active_together(&self, a: StateId, b: StateId) -> bool {
        self.contains(a, b) || self.contains(b, a) || self.are_orthogonal(a, b)
    }

    /// The states without children in a subtree.
    pub fn leaves(&self, state: StateId) -> impl Iterator<Item = StateId> + Clone {
        self.subtree(state).filter(|state| self[*state].children.is_empty())
    }

    pub fn is_overlay(&self, state: StateId) -> bool {
        self[state].kind == Kind::Overlay
    }

    pub fn is_region(&self, state: StateId) -> bool {
        self[state].kind == Kind::Region
    }

    pub fn is_final(&self, state: StateId) -> bool {
        self[state].kind == Kind::Final
    }

    /// The children that are no overlays.
    pub fn base_children(&self, state: StateId) -> impl Iterator<Item = StateId> + Clone {
        self[state].children.iter().copied().filter(|child| !self.is_overlay(*child))
    }

    pub fn overlays(&self, state: StateId) -> impl Iterator<Item = StateId> + Clone {
        self[state].children.iter().copied().filter(|child| self.is_overlay(*child))
    }

    pub fn is_always_active(&self, state: StateId) -> bool {
        self.between(state, ROOT).all(|state| self.is_region(state))
    }

    /// The condition that a state is done; `None` if it never can be.
    pub fn done(&self, state: StateId) -> Option<Cond> {
        let children = self[state].children.iter().copied();
        if self[state].is_parallel {
            return children.map(|region| self.done(region)).collect::<Option<_>>().map(Cond::All);
        }
        let finals: Vec<_> = children.filter(|child| self.is_final(*child)).map(Cond::In).collect();
        (!finals.is_empty()).then_some(Cond::Any(finals))
    }

    /// The rules of a state and of its descendants.
    pub fn rules_within(&self, state: StateId) -> Ids<RuleId> {
        let last = self.subtree(state).next_back().unwrap_or(state);
        Ids { start: self[state].rules.start, end: self[last].rules.end }
    }

    /// Whether a state has overlays among its children.
    pub fn has_stack(&self, state: StateId) -> bool {
        self[state].has_stack
    }

    /// Whether `owner` may have an overlay on its stack while `source` is active.
    pub fn may_be_covered(&self, owner: StateId, source: StateId) -> bool {
        source == owner || self.is_overlay(self.child_towards(owner, source))
    }

    /// Whether a state may exist twice at once, as an overlay around it may be pushed onto others.
    pub fn may_have_copies(&self, state: StateId) -> bool {
        self.lineage(state).filter(|outer| self.is_overlay(*outer)).any(|overlay| {
            let owner = self.parent(overlay);
            let mut pushes = self.overlays(owner).flat_map(|each| &self[each].pushed_by);
            pushes.any(|it| {
                matches!(self[*it].change(), Some(Change::Push(_))) && self.may_be_covered(owner, self.source_of(*it))
            })
        })
    }

    /// Whether an overlay can cover a state.
    pub fn can_be_paused(&self, state: StateId) -> bool {
        self.lineage(state).skip(1).any(|outer| self.has_stack(outer))
    }

    /// The states that have a cooldown.
    pub fn cooling(&self) -> impl Iterator<Item = StateId> + Clone {
        self.ids().filter(|state| self[*state].cooldown.is_some())
    }

    /// Whether the machine is finished while this state is active, whatever else is.
    pub fn finishes(&self, state: StateId) -> bool {
        self.is_final(state) && self.parent(state) == ROOT
    }

    /// Whether the machine or a region has a public enum of its innermost states.
    pub fn has_state_enum(&self, state: StateId) -> bool {
        (state == ROOT || self.is_region(state)) && !self[state].is_parallel && !self[state].children.is_empty()
    }

    /// The variants of that enum: the innermost states, but a parallel state counts as one.
    pub fn enum_states(&self, state: StateId) -> Vec<StateId> {
        let of_child = |&child: &StateId| match &self[child] {
            inner if inner.is_parallel || inner.children.is_empty() => vec![child],
            _ => self.enum_states(child),
        };
        self[state].children.iter().flat_map(of_child).collect()
    }

    /// The most innermost states that can be active at once inside a state.
    pub fn width(&self, state: StateId) -> usize {
        let widths = self[state].children.iter().map(|child| self.width(*child));
        if self[state].is_parallel { widths.sum() } else { widths.max().unwrap_or(1) }
    }

    /// Whether `inner` is `outer`, or a part that is used in it at any depth.
    pub fn is_within(&self, inner: Origin, outer: Origin) -> bool {
        std::iter::successors(Some(inner), |origin| origin.nth_use().map(|nth| self.uses[nth].outer))
            .any(|it| it == outer)
    }

    /// Where a state's name is declared.
    pub fn place_of(&self, state: StateId) -> Place {
        Place::from(&self.source.states[state].ident).within(self[state].mark.origin)
    }

    /// Every `raise`: those of the rules, and then those of the hooks.
    pub fn all_raises(&self) -> impl Iterator<Item = &Raise> {
        let of_hooks = self.states.values().flat_map(|state| &state.hooks).flat_map(|hook| &hook.raises);
        self.branches.values().flat_map(|branch| &branch.raises).chain(of_hooks)
    }

    /// Whether the machine has a `Hooks` trait.
    pub fn has_bare_hooks(&self) -> bool {
        self.states.values().flat_map(|state| &state.hooks).any(|hook| hook.is_bare)
    }

    /// The generic parameters that a state's data uses.
    pub fn parameters_of(&self, state: StateId) -> Parameters {
        self[state].fields.map(|field| self.source.generics.named_in(&self.source.fields[field].ty)).collect()
    }

    /// Those of the data that the bare hooks get.
    pub fn parameters_of_hooks(&self) -> Parameters {
        let is_hooked =
            |state: &StateId| !self.source.generics.is_empty() && self[*state].hooks.iter().any(|hook| hook.is_bare);
        self.states
            .ids()
            .filter(is_hooked)
            .flat_map(|state| self.lineage(state))
            .map(|state| self.parameters_of(state))
            .collect()
    }

    /// The `Hooks` trait, with its arguments.
    pub(super) fn hooks_trait(&self) -> TokenStream {
        let (name, arguments) =
            (self.type_name("Hooks"), self.source.generics.arguments(self.parameters_of_hooks(), &[]));
        quote::quote!(#name #arguments)
    }

    /// The machine's name with a suffix: `HeroStateId`, `HeroHooks`.
    pub fn type_name(&self, suffix: &str) -> Ident {
        Ident::new(&format!("{}{suffix}", self[ROOT].name), self.source.states[ROOT].ident.span())
    }

    /// The name of the module of typestate borrows.
    pub fn module_name(&self) -> Ident {
        identifier(&snake_case(&self[ROOT].name), self.source.states[ROOT].ident.span())
    }
}

#[allow(missing_docs)]
impl Cond {
    pub fn holds(&self, is_active: &dyn Fn(StateId) -> bool) -> bool {
        match self {
            Self::In(state) => is_active(*state),
            Self::Not(inner) => !inner.holds(is_active),
            Self::All(parts) => parts.iter().all(|part| part.holds(is_active)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(is_active)),
        }
    }

    /// The states that it names, each once.
    pub fn states(&self) -> Vec<StateId> {
        let mut states: Vec<_> = self.names().into_iter().copied().collect();
        states.sort_unstable();
        states.dedup();
        states
    }
}
