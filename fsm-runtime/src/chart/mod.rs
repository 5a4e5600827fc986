//! A machine's states and rules as `const` data.
//!
//! States refer to each other by their index in [`Chart::states`], which is also their index in the
//! machine's `StateId::ALL`. The machine itself has no index, and is written `None`.

mod branch;
mod rule;
mod state;

pub use branch::{Branch, Pick};
pub use rule::{Effect, Rule, Target};
use state::Initial;
pub use state::{Kind, State};

use crate::StateId;

/// The states and rules of one machine: its `CHART`.
#[derive(Debug)]
pub struct Chart {
    /// What the machine has in common with a state.
    machine: State,
    states: &'static [State],
    rules: &'static [Rule],
}

impl Chart {
    #[doc(hidden)]
    pub const fn new(name: &'static str, states: &'static [State], rules: &'static [Rule]) -> Self {
        Self::of(State::new(name), states, rules)
    }

    #[doc(hidden)]
    pub const fn of(machine: State, states: &'static [State], rules: &'static [Rule]) -> Self {
        Self { machine, states, rules }
    }

    #[doc(hidden)]
    pub const fn starting_at(mut self, state: u16) -> Self {
        self.machine.initial = Initial::One(state);
        self
    }

    /// The machine's name.
    pub const fn name(&self) -> &'static str {
        self.machine.name()
    }

    /// Every state and region, in written order: a parent comes just before what it holds.
    pub const fn states(&self) -> &'static [State] {
        self.states
    }

    /// Every rule, `ignore` and `defer`: the machine's own, then each state's, in written order.
    pub const fn rules(&self) -> &'static [Rule] {
        self.rules
    }

    /// The states or regions directly inside `parent`.
    pub fn children(&self, parent: Option<usize>) -> impl Iterator<Item = usize> + use<> {
        let first = parent.map_or(0, |parent| parent.saturating_add(1));
        let later = self.states.iter().enumerate().skip(first);
        later
            .take_while(move |(_, state)| state.parent() >= parent)
            .filter(move |(_, state)| state.parent() == parent)
            .map(|(index, _)| index)
    }

    /// The state at which `parent` starts, which may lie deeper than its children.
    /// `None` if it is parallel and has no `initial`, holds nothing, or its `initial` has `&` or `match`.
    pub fn initial(&self, parent: Option<usize>) -> Option<usize> {
        let plain = |child: &usize| matches!(self.kind(*child), Some(Kind::State | Kind::Final));
        match self.holder(parent)?.initial {
            Initial::Unwritten => self.children(parent).find(plain),
            Initial::One(state) => Some(usize::from(state)),
            Initial::Several(_) | Initial::Match(..) => None,
        }
    }

    /// The one [`initial`](Self::initial) state of `parent`, or else all that its `initial` names, in all arms.
    pub fn initial_states(&self, parent: Option<usize>) -> impl Iterator<Item = usize> + Clone + use<> {
        let several = match self.holder(parent).map(|holder| holder.initial) {
            Some(Initial::Several(states)) => states,
            _ => &[],
        };
        let of_arms = self.initial_branches(parent).iter().flat_map(Branch::targets).map(Target::state);
        self.initial(parent).into_iter().chain(several.iter().copied().map(usize::from)).chain(of_arms)
    }

    /// The `match` of the `initial` of `parent`, if it has one.
    pub fn initial_pick(&self, parent: Option<usize>) -> Option<Pick> {
        let Initial::Match(expression, _) = self.holder(parent)?.initial else { return None };
        Some(Pick::Match(expression))
    }

    /// The arms of that `match`, in written order; none if there is no `match`.
    pub fn initial_branches(&self, parent: Option<usize>) -> &'static [Branch] {
        match self.holder(parent).map(|holder| holder.initial) {
            Some(Initial::Match(_, arms)) => arms,
            _ => &[],
        }
    }

    /// The inputs that the `enter` hooks of a state or of the machine raise, as written.
    pub fn raised_on_enter(&self, state: Option<usize>) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.holder(state).map(|holder| holder.raised_on_enter).unwrap_or_default().iter().copied()
    }

    /// The same for its `exit` hooks.
    pub fn raised_on_exit(&self, state: Option<usize>) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.holder(state).map(|holder| holder.raised_on_exit).unwrap_or_default().iter().copied()
    }

    /// Whether `inner` is `outer` or lies inside it.
    pub fn contains(&self, outer: Option<usize>, inner: usize) -> bool {
        outer.is_none_or(|outer| self.lineage(inner).any(|state| state == outer))
    }

    /// Whether some rule can enter or resume `to` while `from` is active, and so in one step.
    ///
    /// The rule is one of `from`, of an ancestor or of a state inside `from`. Guards, locks, cooldowns and
    /// timers count as passing, and any branch as picked. A rule does not count where `from` rules out its `in` condition, or
    /// where another rule always hides it.
    pub fn can_transition<Id: StateId>(&self, from: Id, to: Id) -> bool {
        let (from, to) = (from.index(), to.index());
        let inside = (from..self.states.len()).take_while(|state| self.contains(Some(from), *state));
        let mut innermost = inside.filter(|state| self.children(Some(*state)).next().is_none());
        innermost.any(|state| {
            let applies = |rule: &Rule| self.contains(rule.source(), state) && !rule.is_mute_in(state);
            self.rules.iter().any(|rule| rule.may_enter(to) && applies(rule))
        })
    }

    /// `state`, then its ancestors from the inside out.
    pub(crate) fn lineage(&self, state: usize) -> impl Iterator<Item = usize> + use<> {
        let states = self.states;
        core::iter::successors(Some(state), move |state| states.get(*state)?.parent())
    }

    pub(crate) fn kind(&self, state: usize) -> Option<Kind> {
        self.states.get(state).map(State::kind)
    }

    fn holder(&self, state: Option<usize>) -> Option<&State> {
        state.map_or(Some(&self.machine), |state| self.states.get(state))
    }
}
