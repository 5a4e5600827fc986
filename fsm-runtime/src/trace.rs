//! The events that a machine's `trace` hook gets.

use core::fmt::{self, Display};

/// Something that a machine did, as told to its `trace` hook. It displays as one line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trace<Id> {
    /// A rule is about to run its exits, action and entries.
    #[non_exhaustive]
    Fired {
        /// The state in which it is written; `None` for the machine.
        source: Option<Id>,
        /// The rule as written, up to its target. If code has picked that, it is the one that was picked.
        rule: &'static str,
        /// Its line in the source file.
        line: u32,
        /// Its place in [`Chart::rules`](crate::Chart::rules).
        index: usize,
        /// The place of the arm or option that was picked, among the rule's.
        branch: Option<usize>,
    },
    /// A rule's trigger came, and the rule was held back. Only a machine with `#[fsm(explain)]` tells of this.
    #[non_exhaustive]
    Stopped {
        /// The state in which it is written; `None` for the machine.
        source: Option<Id>,
        /// The rule as written, up to its target.
        rule: &'static str,
        /// Its line in the source file.
        line: u32,
        /// Its place in [`Chart::rules`](crate::Chart::rules).
        index: usize,
        /// The first of its tests that failed.
        why: Why,
    },
    /// A state is entered. Its enter hook runs next.
    Entered(Id),
    /// A state is exited. Its exit hook runs next.
    Exited(Id),
    /// An overlay covers a state. Its pause hook runs next.
    Paused(Id),
    /// A state is uncovered. Its resume hook runs next.
    Resumed(Id),
    /// An input fired no rule.
    #[non_exhaustive]
    NotTaken {
        /// The variant's name. Under `inputs: Type`, one that the chart never names is `an input`.
        input: &'static str,
        /// The reason.
        why: Why,
        /// The place in [`Chart::rules`](crate::Chart::rules) of the rule that was stopped, of the `ignore`, or of the
        /// `defer` that keeps the input or has kept it.
        index: Option<usize>,
    },
    /// A limit on steps, raised inputs or timers stopped the call.
    Overrun,
}

/// Why a rule was held back, or why an input fired none. If several rules were stopped, it is about the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Why {
    /// No active state has a rule for it.
    NoRule,
    /// A rule's `in` condition did not hold.
    Condition,
    /// A rule's `if` guard did not hold.
    Guard,
    /// The rule would have exited or paused a locked state.
    Lock,
    /// The rule would have pushed onto a full stack.
    FullStack,
    /// An `ignore` took it, at once or after it had been kept.
    Ignored,
    /// A `defer` keeps it for later.
    Deferred,
    /// It had been kept, and is lost unused: its time ran out, its state was exited, a newer input
    /// took its place, or the machine finished, stopped or restarted.
    Forgotten,
    /// The machine is finished.
    Finished,
    /// The rule names a state whose cooldown is running, or one inside that.
    Cooldown,
    /// None of the options of the rule's `random` or `best` is open.
    NoOption,
}

/// Builds a [`Trace::Fired`], which generated code cannot, as the variant may grow.
pub const fn fired<Id>(
    source: Option<Id>,
    rule: &'static str,
    line: u32,
    index: usize,
    branch: Option<usize>,
) -> Trace<Id> {
    Trace::Fired { source, rule, line, index, branch }
}

/// The same for a [`Trace::Stopped`].
pub const fn held_back<Id>(source: Option<Id>, rule: &'static str, line: u32, index: usize, why: Why) -> Trace<Id> {
    Trace::Stopped { source, rule, line, index, why }
}

impl<Id: Display> Display for Trace<Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fired { source: Some(source), rule, line, .. } => {
                write!(f, "fire `{rule}` of {source} (line {line})")
            }
            Self::Fired { source: None, rule, line, .. } => write!(f, "fire `{rule}` of the machine (line {line})"),
            Self::Stopped { source: Some(source), rule, line, why, .. } => {
                write!(f, "hold back `{rule}` of {source} (line {line}): {why}")
            }
            Self::Stopped { source: None, rule, line, why, .. } => {
                write!(f, "hold back `{rule}` of the machine (line {line}): {why}")
            }
            Self::Entered(state) => write!(f, "enter {state}"),
            Self::Exited(state) => write!(f, "exit {state}"),
            Self::Paused(state) => write!(f, "pause {state}"),
            Self::Resumed(state) => write!(f, "resume {state}"),
            Self::NotTaken { input, why, .. } => write!(f, "{input} not taken: {why}"),
            Self::Overrun => f.write_str("overrun: too many steps, raised inputs or timers in one call"),
        }
    }
}

impl Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoRule => "no rule for it",
            Self::Condition => "an `in` condition failed",
            Self::Guard => "a guard failed",
            Self::Lock => "a lock holds",
            Self::FullStack => "the stack is full",
            Self::Ignored => "ignored",
            Self::Deferred => "deferred",
            Self::Forgotten => "deferred, and now forgotten",
            Self::Finished => "the machine is finished",
            Self::Cooldown => "a cooldown is running",
            Self::NoOption => "no option is open",
        })
    }
}
