//! The single steps that generated code offers to the runtime's loops.

use super::age::Age;
use super::kept::Room;
use super::run::Run;
use super::shelf::Shelf;
use super::ticket::Ticket;
use super::tried::Tried;
use crate::{Machine, Outcome, Trace};

/// The steps of a machine that settles, keeps time or traces. It overrides only those it uses.
#[allow(unused_variables)]
pub trait Steps<C: ?Sized>: Machine {
    /// The room for raised inputs.
    type Queue: Room<Self::Input>;
    type Tried: Tried;
    /// The type in which the ages of kept inputs are stored.
    type Age: Age<Time = Self::Time>;
    type Ticket: Ticket;

    const MAX_STEPS: u32 = 256;

    /// Whether a kept input may meet another answer though no state has changed and no lock has ended.
    const RETRIES_KEPT: bool = false;

    /// Whether it has `always` rules or raises inputs.
    const SETTLES: bool = false;

    /// Whether the end of an update has anything to do: `on update` rules, or settling.
    const POLLS: bool = false;

    /// Whether states can be paused.
    const HAS_STACK: bool = false;

    /// Whether [`trace`](Self::trace) does anything.
    const TRACES: bool = false;

    /// Chooses and fires the rules for an input.
    #[inline(always)]
    fn take_input(&mut self, input: Self::Input, context: &mut C, run: &mut Run<Self::Input, Self::Queue>) -> Outcome {
        Outcome::Ignored
    }

    /// Chooses and fires one round of `always` and `on done` rules.
    #[inline(always)]
    fn take_always(&mut self, context: &mut C, run: &mut Run<Self::Input, Self::Queue>) -> Outcome {
        Outcome::Ignored
    }

    /// Chooses and fires the `on update` rules.
    #[inline(always)]
    fn take_update(&mut self, context: &mut C, run: &mut Run<Self::Input, Self::Queue>) -> Outcome {
        Outcome::Ignored
    }

    /// Moves the active states' clocks on, and runs their `update` hooks.
    #[inline(always)]
    fn advance(&mut self, dt: Self::Time, context: &mut C) {}

    /// Fires a timer that is due. If its conditions fail, it waits or skips the beat.
    #[inline(always)]
    fn fire_timer(&mut self, timer: usize, context: &mut C, run: &mut Run<Self::Input, Self::Queue>) -> Outcome {
        Outcome::Ignored
    }

    #[inline(always)]
    fn keeps_inputs(&self) -> bool {
        false
    }

    #[inline(always)]
    fn kept(&mut self) -> Option<Shelf<'_, Self::Input, Self::Age, Self::Ticket>> {
        None
    }

    /// Evaluates the `for` of a `defer` item, if it is an expression.
    #[inline(always)]
    fn time_to_keep(&mut self, item: usize, context: &mut C) -> Option<Self::Time> {
        None
    }

    /// The variant's name, for `trace`.
    #[inline(always)]
    fn input_name(input: &Self::Input) -> &'static str {
        ""
    }

    #[inline(always)]
    fn trace(&mut self, event: Trace<Self::StateId>, context: &mut C) {}
}
