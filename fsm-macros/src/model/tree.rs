//! Questions about the state tree.

use std::ops::Range;

use super::{Model, ROOT, Raise, Round, Rule, RuleId, State, StateId};
use crate::syntax::{Cond, Kind};

impl<'a> std::ops::Index<StateId> for Model<'a> {
    type Output = State<'a>;

    fn index(&self, state: StateId) -> &State<'a> {
        &self.states[state]
    }
}

impl<'a> Model<'a> {
    /// Every state and region but the machine.
    pub fn ids(&self) -> Range<StateId> {
        self.inside(ROOT)
    }

    /// The descendants of a state.
    pub fn inside(&self, state: StateId) -> Range<StateId> {
        state + 1..self[state].end
    }

    /// A state and its descendants.
    pub fn subtree(&self, state: StateId) -> Range<StateId> {
        state..self[state].end
    }

    pub fn contains(&self, outer: StateId, inner: StateId) -> bool {
        outer <= inner && inner < self.states[outer].end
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
        common != a && common != b && self[common].parallel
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
    pub fn done(&self, state: StateId) -> Option<Cond<StateId>> {
        let children = self[state].children.iter().copied();
        if self[state].parallel {
            return children.map(|region| self.done(region)).collect::<Option<_>>().map(Cond::All);
        }
        let finals: Vec<_> = children.filter(|child| self.is_final(*child)).map(Cond::In).collect();
        (!finals.is_empty()).then_some(Cond::Any(finals))
    }

    pub fn rules_of(&self, state: StateId) -> impl Iterator<Item = (RuleId, &Rule<'a>)> + Clone {
        self[state].rules.clone().map(|id| (id, &self.rules[id]))
    }

    /// A state's rules of one round.
    pub fn rules_in(&self, state: StateId, round: Round) -> impl Iterator<Item = (RuleId, &Rule<'a>)> + Clone {
        self.rules_of(state).filter(move |(_, rule)| rule.round() == round)
    }

    /// The rules of a state and of its descendants.
    pub fn rules_within(&self, state: StateId) -> &[Rule<'a>] {
        &self.rules[self[state].rules.start..self[self[state].end - 1].rules.end]
    }

    /// The timers in the order in which they fire: inner states first, and otherwise as written.
    pub fn timers(&self) -> Vec<RuleId> {
        let mut timers: Vec<_> = (0..self.rules.len()).filter(|id| self.rules[*id].round() == Round::Timer).collect();
        timers.sort_by_key(|id| {
            let source = self.rules[*id].source;
            (self[source].end, std::cmp::Reverse(source))
        });
        timers
    }

    /// The most innermost states that can be active at once inside a state.
    pub fn width(&self, state: StateId) -> usize {
        let widths = self[state].children.iter().map(|child| self.width(*child));
        if self[state].parallel { widths.sum() } else { widths.max().unwrap_or(1) }
    }

    /// Every `raise`: those of the rules, and then those of the hooks.
    pub fn all_raises(&self) -> impl Iterator<Item = &Raise<'a>> {
        let of_hooks = self.states.iter().flat_map(|state| &state.hooks).flat_map(|hook| &hook.raises);
        self.rules.iter().flat_map(|rule| &rule.raises).chain(of_hooks)
    }

    /// Whether any rule or hook raises an input.
    pub fn raises(&self) -> bool {
        self.all_raises().next().is_some()
    }

    /// Whether the machine has a `Hooks` trait.
    pub fn has_bare_hooks(&self) -> bool {
        self.states.iter().flat_map(|state| &state.hooks).any(|hook| hook.decl.is_bare())
    }
}

impl Cond<StateId> {
    pub fn holds(&self, is_active: &impl Fn(StateId) -> bool) -> bool {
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
