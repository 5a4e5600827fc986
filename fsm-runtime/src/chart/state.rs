//! One state of a chart.

use super::Branch;

/// The keyword with which a state was declared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// `state`
    State,
    /// `region`
    Region,
    /// `overlay`
    Overlay,
    /// `final`
    Final,
}

/// A state or region of a [`Chart`](super::Chart).
#[derive(Debug)]
pub struct State {
    name: &'static str,
    kind: Kind,
    parent: Option<u16>,
    pub(super) initial: Initial,
    lock: Option<&'static str>,
    cooldown: Option<&'static str>,
    pub(super) raised_on_enter: &'static [&'static str],
    pub(super) raised_on_exit: &'static [&'static str],
}

/// What a state's `initial` says.
#[derive(Debug, Clone, Copy)]
pub(super) enum Initial {
    Unwritten,
    One(u16),
    Several(&'static [u16]),
    Match(&'static str, &'static [Branch]),
}

impl State {
    /// The name, as written.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The keyword with which it was declared.
    pub const fn kind(&self) -> Kind {
        self.kind
    }

    /// The state or region that holds it; `None` for the machine.
    pub fn parent(&self) -> Option<usize> {
        self.parent.map(usize::from)
    }

    /// The time of its `lock`, as written.
    pub const fn lock(&self) -> Option<&'static str> {
        self.lock
    }

    /// The time of its `cooldown`, as written.
    pub const fn cooldown(&self) -> Option<&'static str> {
        self.cooldown
    }
}

/// How generated code writes a state down.
#[doc(hidden)]
impl State {
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            kind: Kind::State,
            parent: None,
            initial: Initial::Unwritten,
            lock: None,
            cooldown: None,
            raised_on_enter: &[],
            raised_on_exit: &[],
        }
    }

    /// The states of a machine that has only plain ones, side by side.
    pub const fn plain<const N: usize>(names: [&'static str; N]) -> [Self; N] {
        let (mut states, mut index) = ([const { Self::new("") }; N], 0);
        while index < N {
            states[index].name = names[index];
            index += 1;
        }
        states
    }

    pub const fn of_kind(mut self, kind: Kind) -> Self {
        self.kind = kind;
        self
    }

    pub const fn inside(mut self, parent: u16) -> Self {
        self.parent = Some(parent);
        self
    }

    pub const fn starting_at(mut self, state: u16) -> Self {
        self.initial = Initial::One(state);
        self
    }

    pub const fn starting_at_all(mut self, states: &'static [u16]) -> Self {
        self.initial = Initial::Several(states);
        self
    }

    pub const fn starting_by(mut self, expression: &'static str, arms: &'static [Branch]) -> Self {
        self.initial = Initial::Match(expression, arms);
        self
    }

    pub const fn locked_for(mut self, time: &'static str) -> Self {
        self.lock = Some(time);
        self
    }

    pub const fn cooling_for(mut self, time: &'static str) -> Self {
        self.cooldown = Some(time);
        self
    }

    pub const fn raising(mut self, on_enter: &'static [&'static str], on_exit: &'static [&'static str]) -> Self {
        (self.raised_on_enter, self.raised_on_exit) = (on_enter, on_exit);
        self
    }
}
