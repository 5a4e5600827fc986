//! One rule of a chart.

use super::{Branch, Pick};

/// What a rule does when it is chosen, or a branch when it is picked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effect {
    /// It has no target or is a `stay`, and only runs its `do` and `raise`.
    Stay,
    /// `=> A`
    Go,
    /// `=> reenter A`
    Reenter,
    /// `=> push A`
    Push,
    /// `=> pop`
    Pop,
    /// It is an `ignore`.
    Ignore,
    /// It is a `defer`.
    Defer,
    /// `=> match`, `=> random` or `=> best`: each of its branches has an effect of its own.
    Pick,
}

/// A place that a rule names after its `=>`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// `A`
    State(u16),
    /// `history A`
    History(u16),
    /// `deep history A`
    DeepHistory(u16),
}

impl Target {
    /// The index of the state that is named.
    pub const fn state(self) -> usize {
        let (Self::State(state) | Self::History(state) | Self::DeepHistory(state)) = self;
        state as usize
    }
}

/// A rule, `ignore` or `defer` of a [`Chart`](super::Chart).
#[derive(Debug)]
pub struct Rule {
    source: u16,
    line: u32,
    /// All but a pick's branches. Its label is the trigger.
    pub(crate) head: Branch,
    pick: Option<Pick>,
    branches: &'static [Branch],
    also_enters: &'static [u16],
    mute_in: &'static [u16],
}

impl Rule {
    /// The state in which it is written; `None` for the machine.
    pub fn source(&self) -> Option<usize> {
        (self.source != Self::MACHINE).then_some(usize::from(self.source))
    }

    /// The line of the source file on which it starts.
    pub const fn line(&self) -> u32 {
        self.line
    }

    /// What sets it off, as written: `on Hit(n)`, `force on Die`, `on update`, `always`,
    /// `after 200ms`, `ignore Fire`, `defer Jump for 150ms`.
    pub const fn trigger(&self) -> &'static str {
        self.head.label
    }

    /// The text after `in`.
    pub const fn condition(&self) -> Option<&'static str> {
        self.head.condition
    }

    /// The text after `if`.
    pub const fn guard(&self) -> Option<&'static str> {
        self.head.guard
    }

    /// What it does when it is chosen.
    pub const fn effect(&self) -> Effect {
        self.head.effect()
    }

    /// How code picks one of its [`branches`](Self::branches); `None` for a plain rule.
    pub const fn pick(&self) -> Option<Pick> {
        self.pick
    }

    /// Its arms or options, in written order. A plain rule has none.
    pub const fn branches(&self) -> &'static [Branch] {
        self.branches
    }

    /// The places that it names, in all of its branches. A `pop` names none.
    pub fn targets(&self) -> impl Iterator<Item = Target> + Clone + use<> {
        self.head.targets().chain(self.branches.iter().flat_map(Branch::targets))
    }

    /// The index of the state after the `else` of one of its [`targets`](Self::targets): `B` in
    /// `history A else B`. `None` if that target has no `else`. Of several branches, the first that has one counts.
    pub fn otherwise(&self, target: Target) -> Option<usize> {
        self.head.otherwise(target).or_else(|| self.branches.iter().find_map(|branch| branch.otherwise(target)))
    }

    /// The inputs that it raises, in all of its branches, as written: `Landed`, `Hit(3)`.
    pub fn raises(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.head.raises().chain(self.branches.iter().flat_map(Branch::raises))
    }

    pub(super) fn may_enter(&self, state: usize) -> bool {
        self.targets().any(|target| target.state() == state) || lists(self.also_enters, state)
    }

    pub(super) fn is_mute_in(&self, state: usize) -> bool {
        lists(self.mute_in, state)
    }
}

fn lists(states: &[u16], state: usize) -> bool {
    states.iter().any(|listed| usize::from(*listed) == state)
}

/// How generated code writes a rule down.
#[doc(hidden)]
impl Rule {
    /// The `source` of a rule that is written in the machine itself.
    pub const MACHINE: u16 = u16::MAX;

    pub const fn new(
        line: u32,
        source: u16,
        trigger: &'static str,
        effect: Effect,
        targets: &'static [Target],
    ) -> Self {
        let head = Branch::new(trigger, effect, targets);
        Self { source, line, head, pick: None, branches: &[], also_enters: &[], mute_in: &[] }
    }

    /// A rule to one plain state.
    pub const fn go(line: u32, source: u16, trigger: &'static str, target: u16) -> Self {
        let mut rule = Self::new(line, source, trigger, Effect::Go, &[]);
        rule.head.only_target = Some(target);
        rule
    }

    pub const fn picking(
        line: u32,
        source: u16,
        trigger: &'static str,
        pick: Pick,
        branches: &'static [Branch],
    ) -> Self {
        Self { pick: Some(pick), branches, ..Self::new(line, source, trigger, Effect::Pick, &[]) }
    }

    /// The rules of a machine that has only such, each as the arguments of [`go`](Self::go). rustc checks
    /// these much faster than calls.
    pub const fn plain<const N: usize>(rows: [(u32, u16, &'static str, u16); N]) -> [Self; N] {
        let (mut rules, mut index) = ([const { Self::go(0, 0, "", 0) }; N], 0);
        while index < N {
            let (rule, (line, source, trigger, target)) = (&mut rules[index], rows[index]);
            (rule.line, rule.source, rule.head.label, rule.head.only_target) = (line, source, trigger, Some(target));
            index += 1;
        }
        rules
    }

    pub const fn when_in(mut self, condition: &'static str) -> Self {
        self.head.condition = Some(condition);
        self
    }

    pub const fn when(mut self, guard: &'static str) -> Self {
        self.head.guard = Some(guard);
        self
    }

    pub const fn or_else(mut self, elses: &'static [(Target, u16)]) -> Self {
        self.head.elses = elses;
        self
    }

    pub const fn raising(mut self, inputs: &'static [&'static str]) -> Self {
        self.head.raises = inputs;
        self
    }

    /// The states besides its targets that it may enter or resume.
    pub const fn also_entering(mut self, states: &'static [u16]) -> Self {
        self.also_enters = states;
        self
    }

    /// The innermost states of its source in which it can never fire.
    pub const fn mute_in(mut self, states: &'static [u16]) -> Self {
        self.mute_in = states;
        self
    }
}
