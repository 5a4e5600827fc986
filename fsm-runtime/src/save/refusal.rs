//! Why a save does not fit the chart, and what to do about it.

use core::fmt::{self, Display};

use super::format::VERSION;
use super::names::last_name;

/// Each name is a state's, but for those of fields and clocks.
#[derive(Clone, Copy)]
pub enum Refusal {
    Version(u32),
    CutShort,
    Reshaped(&'static str),
    /// With a `defer` item's label.
    InputsReshaped(&'static str),
    /// With either.
    Misread(&'static str),
    Apart(&'static str, &'static str),
    Twice(&'static str),
    Overfull {
        owner: &'static str,
        room: usize,
        overlay: &'static str,
    },
    TooLarge,
    Empty,
    CoversNothing(&'static str),
    /// With whether the save has it as paused.
    Paused(&'static str, bool),
    NoValue {
        state: &'static str,
        field: &'static str,
        is_new: bool,
    },
    MayBeRenamed {
        state: &'static str,
        field: &'static str,
    },
    NoTime {
        state: &'static str,
        clock: &'static str,
    },
    NeedsContext {
        state: &'static str,
        what: &'static str,
    },
}

const SAY_WHICH: &str =
    "if a state has moved or been renamed, name it with `#[fsm(was = \"…\")]` on the one that takes its place";

const OVERLAY: &str =
    "if an overlay has become a plain state, rename that, and name the overlay in `#[fsm(removed = \"…\")]`";

const NO_NAMES: &str =
    "and its format writes no names; undo that change, or save in a format that has names, such as JSON or RON";

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the save ")?;
        match *self {
            Self::Version(version) => write!(
                f,
                "has format version {version}, and this release reads only 1 to {VERSION}; load it with the release that wrote it"
            ),
            Self::CutShort => {
                f.write_str("is cut short or has been edited: its `whole` is missing, or does not count its lists")
            }
            Self::Reshaped(state) => write!(f, "has other fields for `{state}` than the chart, {NO_NAMES}"),
            Self::InputsReshaped(item) => write!(f, "has other inputs for `{item}` than the chart, {NO_NAMES}"),
            Self::Misread(of) => write!(f, "is damaged, or a type in the value of `{of}` has changed, {NO_NAMES}"),
            Self::Apart(a, b) => write!(f, "is impossible: `{a}` and `{b}` cannot be active together; {SAY_WHICH}"),
            Self::Twice(state) => write!(f, "is impossible: it has `{state}` twice; {SAY_WHICH}"),
            Self::Overfull { owner, room, overlay } => write!(
                f,
                "has an overfull stack: `{owner}` has room for {room}, and so none for `{overlay}`; \
                 raise its `stack`, and keep a rule that can push the overlay there"
            ),
            Self::TooLarge => f.write_str("lists more than this machine can hold"),
            Self::Empty => f.write_str("names no state"),
            Self::CoversNothing(overlay) => write!(
                f,
                "has the overlay `{overlay}`, which covers nothing; if that was a plain state, \
                 rename it and give its old name to a plain one with `#[fsm(was = \"…\")]`"
            ),
            Self::Paused(state, true) => {
                write!(f, "is impossible: `{state}` is paused, but covered by nothing; {OVERLAY}")
            }
            Self::Paused(state, false) => {
                write!(f, "is impossible: `{state}` is active, but covered by an overlay; {OVERLAY}")
            }
            Self::NoValue { state, field, is_new } => {
                let which = if is_new { ", which is new to it" } else { "" };
                write!(f, "has no value for the field `{field}` of `{state}`{which}; give the field a default")
            }
            Self::MayBeRenamed { state, field } => write!(
                f,
                "lacks the field `{field}` of `{state}`, and has one that is gone; write `#[serde(alias = \"…\")]` \
                 on `{field}` if that is its old name, and otherwise `#[serde(default)]`"
            ),
            Self::NoTime { state, clock } => write!(f, "has no time for `{clock}` of `{state}`"),
            Self::NeedsContext { state, what } => write!(
                f,
                "lacks {what} of `{state}`, and the chart needs the context to fill that in; \
                 read it as a `fsm_runtime::Saved<…>`, and call `load` on that"
            ),
        }
    }
}

/// What is wrong with a name of the save's, which cannot be kept.
#[derive(Clone, Copy)]
pub enum BadName {
    State,
    Ambiguous(&'static str, &'static str),
    Clock,
    Key,
    /// With the state that denies unknown fields.
    Field(&'static str),
    FieldTwice(&'static str),
    Refused(Refusal),
}

pub struct Misnamed<'n>(pub BadName, pub &'n str);

impl Display for Misnamed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, last) = (self.1, last_name(self.1));
        match self.0 {
            BadName::State => write!(
                f,
                "the save has an unknown state `{name}`; write `#[fsm(was = \"{last}\")]` on the state that takes \
                 its place, or `#[fsm(removed = \"{last}\")]` on one that held it"
            ),
            BadName::Ambiguous(one, other) => write!(
                f,
                "the save has a state `{name}`, which could be `{one}` or `{other}`; write its old path on \
                 the right one, as in `#[fsm(was = \"Parent::{last}\")]`"
            ),
            BadName::Clock => write!(
                f,
                "the save counts time by another clock than this machine: `{name}`; change the chart's `clock` back"
            ),
            BadName::Key => write!(f, "the save has an unknown field `{name}`, which is not part of the format"),
            BadName::Field(state) => write!(
                f,
                "the save has an unknown field `{name}` of `{state}`; take `deny_unknown_fields` off it, or add an `alias`"
            ),
            BadName::FieldTwice(state) => write!(f, "the save has a duplicate field `{name}` of `{state}`"),
            BadName::Refused(refusal) => refusal.fmt(f),
        }
    }
}
