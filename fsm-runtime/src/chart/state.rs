//! One state of a chart.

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
    pub(super) initial: Option<u16>,
    lock: Option<&'static str>,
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
}

/// How generated code writes a state down.
#[doc(hidden)]
impl State {
    pub const fn new(name: &'static str) -> Self {
        Self { name, kind: Kind::State, parent: None, initial: None, lock: None }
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
        self.initial = Some(state);
        self
    }

    pub const fn locked_for(mut self, time: &'static str) -> Self {
        self.lock = Some(time);
        self
    }
}
