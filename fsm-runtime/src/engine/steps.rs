//! The single steps that generated code offers to the runtime's loops.

use super::clock::Count;
use super::mark::Mark;
use super::run::Run;
use super::shelf::Shelf;
use crate::{Machine, Outcome, Trace};

/// The steps of a machine that settles, keeps time or traces. It overrides only those it uses.
///
/// `QUEUE` is how many raised inputs may wait. `WAITS` is the number of timers if any of them can
/// wait for a condition or can have a time of zero, and otherwise zero.
#[allow(unused_variables)]
pub trait Steps<C: ?Sized, const QUEUE: usize, const WAITS: usize>: Machine {
    /// The type in which the ages of kept inputs are stored.
    type Age: Count;
    type Mark: Mark;

    const MAX_STEPS: u32 = 256;

    /// Whether a kept input may meet another answer though no state has changed and no lock has ended.
    const RETRIES_KEPT: bool = false;

    const ADVANCE_WATCHES: bool = false;

    /// Whether [`trace`](Self::trace) does anything.
    const TRACES: bool = false;

    /// Chooses and fires the rules for an input.
    #[inline]
    fn take_input(&mut self, input: Self::Input, context: &mut C, run: &mut Run<Self::Input, QUEUE>) -> Outcome {
        Outcome::Ignored
    }

    /// Chooses and fires one round of `always` and `on done` rules.
    #[inline]
    fn take_always(&mut self, context: &mut C, run: &mut Run<Self::Input, QUEUE>) -> Outcome {
        Outcome::Ignored
    }

    /// Chooses and fires the `on update` rules.
    #[inline]
    fn take_update(&mut self, context: &mut C, run: &mut Run<Self::Input, QUEUE>) -> Outcome {
        Outcome::Ignored
    }

    /// Moves the active states' clocks on, and runs their `update` hooks.
    ///
    /// With [`ADVANCE_WATCHES`](Self::ADVANCE_WATCHES) and `unless_due`, it does nothing and returns
    /// `false` if a timer falls due within `dt`.
    #[inline]
    fn advance(&mut self, dt: Self::Time, unless_due: bool, context: &mut C) -> bool {
        true
    }

    /// Fires a timer that is due. If its conditions fail, it waits or skips the beat.
    #[inline]
    fn fire_timer(&mut self, timer: usize, context: &mut C, run: &mut Run<Self::Input, QUEUE>) -> Outcome {
        Outcome::Ignored
    }

    #[inline]
    fn kept(&mut self) -> Option<Shelf<'_, Self::Input, Self::Age, Self::Mark>> {
        None
    }

    /// Evaluates the `for` of a `defer` item, if it is an expression.
    #[inline]
    fn time_to_keep(&mut self, item: usize, context: &mut C) -> Option<Self::Time> {
        None
    }

    /// The variant's name, for `trace`.
    #[inline]
    fn input_name(input: &Self::Input) -> &'static str {
        ""
    }

    #[inline]
    fn trace(&mut self, event: Trace<Self::StateId>, context: &mut C) {}
}
