//! What had to be filled in or dropped.

use core::fmt::{self, Display};

use super::plan::{At, Plan, Start, UNSET};
use super::tables::{Clock, index};
use crate::StateId;

/// One way in which a loaded machine differs from its save. A `state` is `None` for the machine itself.
///
/// It displays as a line for a log: ``` `Smash` takes the default of its field `scale` ```.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change<'s, Id> {
    /// The state is new to the save, and starts as on entry.
    Started(Id),
    /// The save lacks children of this state, and its `initial match` picks them.
    Picked(Option<Id>),
    /// The save lacks a field, which takes the chart's default.
    Field {
        /// Whose field it is.
        state: Option<Id>,
        /// The field's name.
        name: &'static str,
    },
    /// The save lacks a clock. A timer, a lock and the time in a state start now, and a cooldown is over.
    Clock {
        /// Whose clock it is.
        state: Option<Id>,
        /// `lock`, `cooldown`, `time in`, or a timer such as `after 2s => Closed`.
        name: &'static str,
    },
    /// The chart has no place for something of the save.
    Dropped {
        /// What kind of thing it is.
        what: Dropped,
        /// The state that had it, if that is still there and it is no state itself.
        state: Option<Id>,
        /// What the save calls it.
        name: &'s str,
    },
    /// So many more things were dropped. A [`Saved`](crate::Saved) has room for the names of the first 24.
    MoreDropped(usize),
}

/// What a [`Change::Dropped`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dropped {
    /// A state, a region or an overlay.
    State,
    /// A field.
    Field,
    /// All the fields of a state that now has none. The name is empty.
    Data,
    /// A timer, a lock, a cooldown or the time in a state.
    Clock,
    /// A history, or one state in it.
    History,
    /// An input that a `defer` kept.
    KeptInput,
}

impl<Id: StateId> Display for Change<'_, Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let owner = |f: &mut fmt::Formatter<'_>, state: Option<Id>| match state {
            Some(state) => write!(f, "`{state}`"),
            None => f.write_str("the machine"),
        };
        match *self {
            Self::Started(state) => write!(f, "`{state}` starts"),
            Self::Picked(state) => owner(f, state).and_then(|()| f.write_str(" picks the states that start in it")),
            Self::Field { state, name } => {
                owner(f, state).and_then(|()| write!(f, " takes the default of its field `{name}`"))
            }
            Self::Clock { state, name } => owner(f, state).and_then(|()| write!(f, " gains the clock `{name}`")),
            Self::Dropped { what, state, name } => {
                let what = match what {
                    Dropped::State => "the state",
                    Dropped::Field => "the field",
                    Dropped::Data => return owner(f, state).and_then(|()| f.write_str(" drops its data")),
                    Dropped::Clock => "the clock",
                    Dropped::History => "the memory of",
                    Dropped::KeptInput => "the input kept by",
                };
                owner(f, state).and_then(|()| write!(f, " drops {what} `{name}`"))
            }
            Self::MoreDropped(count) => write!(f, "{count} more things are dropped"),
        }
    }
}

const MOST_NOTES: usize = 24;

/// The names of what was dropped, which only the save has. Those that find no room are counted.
#[derive(Clone)]
pub struct Journal {
    text: [u8; 768],
    notes: [Option<Note>; MOST_NOTES],
    more: usize,
}

#[derive(Clone, Copy)]
struct Note {
    what: Dropped,
    state: u32,
    start: u16,
    end: u16,
}

/// Where a note stands; nowhere if it was only counted.
#[derive(Clone, Copy)]
pub struct Line(Option<u8>);

impl Journal {
    pub const EMPTY: Self = Self { text: [0; 768], notes: [None; MOST_NOTES], more: 0 };

    pub fn note(&mut self, what: Dropped, state: usize, name: &str) -> Line {
        let last = self.notes.iter().enumerate().filter_map(|(line, note)| Some((line, (*note)?))).next_back();
        let (line, start) = last.map_or((0, 0), |(line, note)| (line + 1, usize::from(note.end)));
        let end = start.saturating_add(name.len());
        let (Some(note), Some(text)) = (self.notes.get_mut(line), self.text.get_mut(start..end)) else {
            self.more = self.more.saturating_add(1);
            return Line(None);
        };
        text.iter_mut().zip(name.bytes()).for_each(|(place, byte)| *place = byte);
        *note = Some(Note { what, state: state as u32, start: start as u16, end: end as u16 });
        Line(Some(line as u8))
    }

    /// Takes a note back, as its thing has found a place after all.
    pub fn strike(&mut self, Line(line): Line) {
        match line.and_then(|line| self.notes.get_mut(usize::from(line))) {
            Some(note) => *note = None,
            None => self.more = self.more.saturating_sub(1),
        }
    }

    fn changes<Id: StateId>(&self) -> impl Iterator<Item = Change<'_, Id>> + Clone {
        let noted = self.notes.iter().flatten().map(|note| {
            let name = self.text.get(note.start.into()..note.end.into()).and_then(|name| str::from_utf8(name).ok());
            Change::Dropped { what: note.what, state: id(note.state as usize), name: name.unwrap_or_default() }
        });
        noted.chain((self.more > 0).then_some(Change::MoreDropped(self.more)))
    }
}

pub fn id<Id: StateId>(state: usize) -> Option<Id> {
    Id::ALL.get(index(state)?).copied()
}

impl Plan {
    pub(super) fn changes<Id: StateId>(&self) -> impl Iterator<Item = Change<'_, Id>> + Clone {
        self.nodes().flat_map(|at| self.filled_in(at)).chain(self.journal.changes())
    }

    fn filled_in<Id: StateId>(&self, at: At) -> impl Iterator<Item = Change<'_, Id>> + Clone {
        let (node, row, state) = (self[at], self.tables.row(self.state(at)), id(self.state(at)));
        let fields = row.fields().iter().enumerate().filter(move |(nth, _)| node.is_saved && !self.has_field(at, *nth));
        let clocks =
            row.clocks.iter().enumerate().filter(move |(nth, _)| node.is_saved && self.cell(at, *nth) == UNSET);
        let started = state.filter(|_| !node.is_saved).map(Change::Started);
        (started.into_iter())
            .chain(fields.map(move |(_, field)| Change::Field { state, name: field.name }))
            .chain(clocks.map(move |(_, clock)| Change::Clock {
                state: if let Clock::Cooldown { of, .. } = clock { id(*of) } else { state },
                name: clock.label(),
            }))
            .chain((node.start == Start::Picks).then_some(Change::Picked(state)))
    }
}
