//! What saves need to know of a chart, beyond its `CHART`.
//!
//! Here a state is a number: [`MACHINE`], or else one more than its index in the chart.

use core::iter::successors;

use crate::chart::Kind;
use crate::{Chart, Machine};

pub(super) const MACHINE: usize = 0;

/// Implemented by a machine that derives either of serde's traits.
pub trait Described: Machine {
    const TABLES: &'static Tables;
}

pub struct Tables {
    pub chart: &'static Chart,
    /// One for the machine, and then one for each state.
    pub rows: &'static [Row],
    /// The `defer` items, in their order.
    pub defers: &'static [Defer],
}

#[derive(Clone, Copy)]
pub struct Row {
    /// As it is written, which may be shared.
    pub(super) name: &'static str,
    pub(super) was: &'static [&'static str],
    pub(super) removed: &'static [&'static str],
    pub(super) data: Option<&'static Data>,
    pub(super) clocks: &'static [Clock],
    /// How many overlays may cover its children.
    pub(super) stack: usize,
    /// The states and fields to which its `initial` gives values, unless that is a `match`.
    pub(super) gives: &'static [(usize, usize)],
    pub(super) remembers: Remembers,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Remembers {
    Nothing,
    Child,
    Innermost,
}

/// A state's struct.
pub struct Data {
    /// What format 1 calls it, and its fields that are saved.
    pub name: &'static str,
    pub keys: &'static [&'static str],
    pub fields: &'static [Field],
    /// A hash of the names and written types of the fields.
    pub shape: u64,
    pub denies_unknown_fields: bool,
    /// Whether only its own `Deserialize` can read it, as it is `transparent` or the like.
    pub is_read_whole: bool,
}

pub struct Field {
    pub(super) name: &'static str,
    /// What a save may call it, if not by its name.
    pub(super) keys: &'static [&'static str],
    pub(super) has_default: bool,
    pub(super) lack: Lack,
}

/// What serde makes of a save that lacks a field.
#[derive(Clone, Copy, PartialEq)]
pub enum Lack {
    /// `None` if it is an `Option`, and otherwise nothing.
    ByType,
    Nothing,
    Default,
    /// Its default too, and no save has it.
    Skipped,
}

#[derive(Clone, Copy)]
pub enum Clock {
    /// With its time, if that is a literal.
    Lock(Option<u64>),
    Timer {
        label: &'static str,
        full: Option<u64>,
        can_wait: bool,
        can_be_spent: bool,
    },
    Age,
    /// The machine has those of all states.
    Cooldown {
        of: usize,
        full: Option<u64>,
    },
}

pub struct Defer {
    pub state: usize,
    /// Without the state: `defer Down | Jump`.
    pub label: &'static str,
    /// A hash of the places, names and written types of the inputs that it keeps.
    pub shape: u64,
}

impl Row {
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            was: &[],
            removed: &[],
            data: None,
            clocks: &[],
            stack: 0,
            gives: &[],

            remembers: Remembers::Nothing,
        }
    }

    pub const fn was(self, was: &'static [&'static str]) -> Self {
        Self { was, ..self }
    }

    pub const fn removed(self, removed: &'static [&'static str]) -> Self {
        Self { removed, ..self }
    }

    pub const fn data(self, data: &'static Data) -> Self {
        Self { data: Some(data), ..self }
    }

    pub const fn clocks(self, clocks: &'static [Clock]) -> Self {
        Self { clocks, ..self }
    }

    pub const fn stack(self, stack: usize) -> Self {
        Self { stack, ..self }
    }

    pub const fn gives(self, gives: &'static [(usize, usize)]) -> Self {
        Self { gives, ..self }
    }

    pub const fn remembers(self, remembers: Remembers) -> Self {
        Self { remembers, ..self }
    }

    pub(super) fn fields(&self) -> &'static [Field] {
        self.data.map_or(&[], |data| data.fields)
    }
}

impl Field {
    pub const fn new(name: &'static str, has_default: bool) -> Self {
        Self { name, keys: &[], has_default, lack: Lack::ByType }
    }

    pub const fn read(self, keys: &'static [&'static str], lack: Lack) -> Self {
        Self { keys, lack, ..self }
    }

    pub(super) fn goes_by(&self, key: &str) -> bool {
        if self.keys.is_empty() { self.name == key } else { self.keys.contains(&key) }
    }
}

impl Clock {
    /// What stands before the state in the label of a cooldown.
    pub(super) const COOLDOWN_OF: &'static str = "cooldown of ";

    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Lock(_) => "lock",
            Self::Timer { label, .. } => label,
            Self::Age => "time in",
            Self::Cooldown { .. } => "cooldown",
        }
    }

    pub(super) fn full(self) -> Option<u64> {
        match self {
            Self::Lock(full) | Self::Timer { full, .. } | Self::Cooldown { full, .. } => full,
            Self::Age => None,
        }
    }
}

impl Tables {
    pub(super) fn row(&self, state: usize) -> &'static Row {
        self.rows.get(state).unwrap_or(const { &Row::new("") })
    }

    /// The Rust name, which is unique.
    pub(super) fn name(&self, state: usize) -> &'static str {
        index(state).and_then(|index| self.chart.states().get(index)).map_or(self.chart.name(), |state| state.name())
    }

    pub(super) fn parent(&self, state: usize) -> Option<usize> {
        Some(number(self.chart.states().get(index(state)?)?.parent()))
    }

    /// A state, then its ancestors from the inside out, the machine included.
    pub(super) fn lineage(&self, state: usize) -> impl Iterator<Item = usize> + Clone {
        successors(Some(state), |state| self.parent(*state))
    }

    pub(super) fn children(&self, state: usize) -> impl Iterator<Item = usize> + use<> {
        self.chart.children(index(state)).map(|child| number(Some(child)))
    }

    pub(super) fn contains(&self, outer: usize, inner: usize) -> bool {
        self.lineage(inner).any(|state| state == outer)
    }

    /// The child of `outer` that is or holds `inner`.
    pub(super) fn child_towards(&self, outer: usize, inner: usize) -> Option<usize> {
        self.lineage(inner).find(|state| self.parent(*state) == Some(outer))
    }

    pub(super) fn common_ancestor(&self, a: usize, b: usize) -> usize {
        self.lineage(a).find(|outer| self.contains(*outer, b)).unwrap_or(MACHINE)
    }

    pub(super) fn is_overlay(&self, state: usize) -> bool {
        self.kind(state) == Some(Kind::Overlay)
    }

    pub(super) fn is_region(&self, state: usize) -> bool {
        self.kind(state) == Some(Kind::Region)
    }

    pub(super) fn is_parallel(&self, state: usize) -> bool {
        self.children(state).next().is_some_and(|child| self.is_region(child))
    }

    /// The states that a state's `initial` names, in all of its arms, or else its first child.
    pub(super) fn initial_states(&self, state: usize) -> impl Iterator<Item = usize> + use<> {
        self.chart.initial_states(index(state)).map(|target| number(Some(target)))
    }

    pub(super) fn picks_start(&self, state: usize) -> bool {
        self.chart.initial_pick(index(state)).is_some()
    }

    /// The place of a state's cooldown among the machine's clocks.
    pub(super) fn cooldown(&self, state: usize) -> Option<usize> {
        self.row(MACHINE).clocks.iter().position(|clock| matches!(clock, Clock::Cooldown { of, .. } if *of == state))
    }

    fn kind(&self, state: usize) -> Option<Kind> {
        self.chart.kind(index(state)?)
    }
}

/// A state's index in the chart.
pub(super) fn index(state: usize) -> Option<usize> {
    state.checked_sub(1)
}

pub(super) fn number(index: Option<usize>) -> usize {
    index.map_or(MACHINE, |index| index.saturating_add(1))
}
