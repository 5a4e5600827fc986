//! What `#[fsm(…)]` sets.

use proc_macro2::TokenStream;

use super::Derive;

pub struct Options {
    pub max_steps: usize,
    pub queue: usize,
    pub exhaustive: bool,
    pub typestate: bool,
    pub start_in: bool,
    /// Whether `trace` hears of each rule that is held back.
    pub explain: bool,
    /// Whether the recorder hears of all that, and of more. The build says so, and no attribute.
    pub recorded: bool,
    /// Whether the machine or any state has `#[fsm(timed)]`.
    pub timed: bool,
    /// Whether the states are stored as they are nested, even where one flat enum would do.
    pub nested: bool,
    /// What the enums of states derive besides. With a list, even an empty one, they are `StateEnum`s.
    pub derive_states: Option<Vec<Derive>>,
    /// The path of `fsm-bevy`, if that drives the machine. It then hears of each state that comes and goes.
    pub bevy: Option<TokenStream>,
}

impl Options {
    pub const DEFAULT_MAX_STEPS: usize = 256;
}

impl Default for Options {
    fn default() -> Self {
        Self {
            max_steps: Self::DEFAULT_MAX_STEPS,
            queue: 16,
            exhaustive: false,
            typestate: false,
            start_in: false,
            explain: false,
            recorded: false,
            timed: false,
            nested: false,
            derive_states: None,
            bevy: None,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Lint {
    Unreachable,
    DeadEnd,
    DeadRule,
    UnusedInput,
    NoEffect,
}

/// The lints in the order of [`Lint`], then the name that covers them all.
pub(super) const LINT_NAMES: [&str; 6] =
    ["unreachable", "dead_end", "dead_rule", "unused_input", "no_effect", "warnings"];

impl Lint {
    pub fn name(self) -> &'static str {
        LINT_NAMES[self as usize]
    }
}

#[derive(Clone, Copy, Default)]
pub enum Level {
    Allow,
    #[default]
    Warn,
    Deny,
}

/// The level of each lint at some item.
#[derive(Clone, Copy, Default)]
pub struct Lints(pub(super) [Level; 5]);

impl Lints {
    pub fn level(self, lint: Lint) -> Level {
        self.0[lint as usize]
    }
}
