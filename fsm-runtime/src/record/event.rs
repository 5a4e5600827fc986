//! One thing that a machine has done. States and rules are their places in `CHART`.

use core::fmt::{self, Display, Formatter};
use std::string::String;

use super::json::{OrNull, Text};
use crate::{StateId, Trace, Why};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Event {
    Start,
    Restart,
    Stop,
    /// The machine comes from a save.
    Load,
    /// It was left out so far, for lack of room.
    Join,
    /// It is a copy of that instance, and goes its own way from here.
    Copy(u32),
    /// An earlier copy has taken its place.
    Rewind,
    /// The variant's name, and the input as it prints.
    Input(&'static str, String),
    Raised(&'static str),
    /// A kept input that a rule now takes.
    Offered(&'static str),
    /// A rule, and its arm or option.
    Fired(usize, Option<usize>),
    /// The `initial match` of a state or of the machine has picked an arm.
    Began(Option<usize>, usize),
    /// A rule is held back, or just one of its options.
    Held {
        rule: usize,
        option: Option<usize>,
        why: Why,
        is_for_input: bool,
    },
    Entered(usize),
    Exited(usize),
    Paused(usize),
    Resumed(usize),
    NotTaken(&'static str, Why, Option<usize>),
    Overrun,
    /// The user's code has panicked.
    Panic,
}

impl Event {
    /// `None` for a rule that is held back, which generated code tells in more detail.
    pub(super) fn of(trace: Trace<impl StateId>) -> Option<Self> {
        Some(match trace {
            Trace::Fired { index, branch, .. } => Self::Fired(index, branch),
            Trace::Stopped { .. } => return None,
            Trace::Entered(state) => Self::Entered(state.index()),
            Trace::Exited(state) => Self::Exited(state.index()),
            Trace::Paused(state) => Self::Paused(state.index()),
            Trace::Resumed(state) => Self::Resumed(state.index()),
            Trace::NotTaken { input, why, index } => Self::NotTaken(input, why, index),
            Trace::Overrun => Self::Overrun,
        })
    }

    /// Whether it leaves the states and the kept inputs as they are, so that it can go on for many frames.
    pub(super) fn can_repeat(&self) -> bool {
        match self {
            Self::Input(..) | Self::Raised(_) | Self::Fired(..) | Self::Held { .. } => true,
            Self::NotTaken(_, why, _) => !matches!(why, Why::Deferred | Why::Forgotten),
            _ => false,
        }
    }

    /// Whether it is about a rule that is tried by itself, whatever else the call does.
    pub(super) fn is_polled(&self) -> bool {
        matches!(self, Self::Held { is_for_input: false, .. })
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start => f.write_str("\"start\""),
            Self::Restart => f.write_str("\"restart\""),
            Self::Stop => f.write_str("\"stop\""),
            Self::Load => f.write_str("\"load\""),
            Self::Join => f.write_str("\"join\""),
            Self::Rewind => f.write_str("\"rewind\""),
            Self::Overrun => f.write_str("\"overrun\""),
            Self::Panic => f.write_str("\"panic\""),
            Self::Copy(instance) => write!(f, r#"{{"copy":{instance}}}"#),
            Self::Input(name, text) => write!(f, r#"{{"input":[{},{}]}}"#, Text(name), Text(text)),
            Self::Raised(name) => write!(f, r#"{{"raised":{}}}"#, Text(name)),
            Self::Offered(name) => write!(f, r#"{{"offered":{}}}"#, Text(name)),
            Self::Fired(rule, branch) => write!(f, r#"{{"fired":[{rule},{}]}}"#, OrNull(*branch)),
            Self::Began(state, arm) => write!(f, r#"{{"began":[{},{arm}]}}"#, OrNull(*state)),
            Self::Held { rule, option, why, .. } => {
                write!(f, r#"{{"held":[{rule},{},"{}"]}}"#, OrNull(*option), word(*why))
            }
            Self::Entered(state) => write!(f, r#"{{"entered":{state}}}"#),
            Self::Exited(state) => write!(f, r#"{{"exited":{state}}}"#),
            Self::Paused(state) => write!(f, r#"{{"paused":{state}}}"#),
            Self::Resumed(state) => write!(f, r#"{{"resumed":{state}}}"#),
            Self::NotTaken(name, why, rule) => {
                write!(f, r#"{{"not_taken":[{},"{}",{}]}}"#, Text(name), word(*why), OrNull(*rule))
            }
        }
    }
}

fn word(why: Why) -> &'static str {
    match why {
        Why::NoRule => "no_rule",
        Why::Condition => "condition",
        Why::Guard => "guard",
        Why::Lock => "lock",
        Why::FullStack => "full_stack",
        Why::Ignored => "ignored",
        Why::Deferred => "deferred",
        Why::Forgotten => "forgotten",
        Why::Finished => "finished",
        Why::Cooldown => "cooldown",
        Why::NoOption => "no_option",
    }
}
