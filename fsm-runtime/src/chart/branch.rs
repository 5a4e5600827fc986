//! The branches among which code picks.

use core::fmt::{self, Display};

use super::{Effect, Target};

/// How code picks a [`Branch`]. It displays as written: `match world.load()`, `random(ai.roll())`, `best`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pick {
    /// `match`, with its expression.
    Match(&'static str),
    /// `random`, with its roll.
    Random(&'static str),
    /// `best`
    Best,
}

impl Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Match(expression) => write!(f, "match {expression}"),
            Self::Random(roll) => write!(f, "random({roll})"),
            Self::Best => f.write_str("best"),
        }
    }
}

/// An arm of a `match`, or an option of `random` or `best`.
#[derive(Debug)]
pub struct Branch {
    pub(super) label: &'static str,
    pub(super) condition: Option<&'static str>,
    pub(super) guard: Option<&'static str>,
    effect: Effect,
    /// The plainest and commonest target, which so needs no slice of its own.
    pub(super) only_target: Option<u16>,
    targets: &'static [Target],
    /// Each target that has an `else`, and the state that this names.
    pub(super) elses: &'static [(Target, u16)],
    pub(super) raises: &'static [&'static str],
}

impl Branch {
    /// An arm's pattern or an option's weight, as written.
    pub const fn label(&self) -> &'static str {
        self.label
    }

    /// The text after `in`.
    pub const fn condition(&self) -> Option<&'static str> {
        self.condition
    }

    /// The text after `if`.
    pub const fn guard(&self) -> Option<&'static str> {
        self.guard
    }

    /// What it does when it is picked.
    pub const fn effect(&self) -> Effect {
        self.effect
    }

    /// The places that it names. A `pop` and a `stay` name none.
    pub fn targets(&self) -> impl Iterator<Item = Target> + Clone + use<> {
        self.only_target.map(Target::State).into_iter().chain(self.targets.iter().copied())
    }

    /// The index of the state after the `else` of one of its [`targets`](Self::targets), if that has one.
    pub fn otherwise(&self, target: Target) -> Option<usize> {
        self.elses.iter().find(|(history, _)| *history == target).map(|(_, state)| usize::from(*state))
    }

    /// The inputs that it raises, as written: `Landed`, `Hit(3)`.
    pub fn raises(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.raises.iter().copied()
    }
}

/// How generated code writes a branch down.
#[doc(hidden)]
impl Branch {
    pub const fn new(label: &'static str, effect: Effect, targets: &'static [Target]) -> Self {
        Self { label, condition: None, guard: None, effect, only_target: None, targets, elses: &[], raises: &[] }
    }

    /// A branch to one plain state.
    pub const fn go(label: &'static str, target: u16) -> Self {
        Self { only_target: Some(target), ..Self::new(label, Effect::Go, &[]) }
    }

    pub const fn when_in(mut self, condition: &'static str) -> Self {
        self.condition = Some(condition);
        self
    }

    pub const fn when(mut self, guard: &'static str) -> Self {
        self.guard = Some(guard);
        self
    }

    pub const fn or_else(mut self, elses: &'static [(Target, u16)]) -> Self {
        self.elses = elses;
        self
    }

    pub const fn raising(mut self, inputs: &'static [&'static str]) -> Self {
        self.raises = inputs;
        self
    }
}
