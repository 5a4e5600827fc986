//! The traits through which generic code drives any machine.

use core::fmt::Debug;
use core::time::Duration;

use crate::engine::clock::{Count, Watch};
use crate::engine::questions;
use crate::{Chart, Outcome, StateId};
#[cfg(feature = "inspect")]
use crate::{debug::Viewer, record};

/// What a machine's clock counts: [`Duration`], or `u32` under `clock: ticks`.
pub trait Time: Count<Step = Self> + Debug + Default + Ord {
    /// What a save calls this clock.
    #[doc(hidden)]
    const CLOCK_NAME: &'static str;
}

impl Time for Duration {
    const CLOCK_NAME: &'static str = "duration";
}

impl Time for u32 {
    const CLOCK_NAME: &'static str = "ticks";
}

/// What can be asked of any machine without a context.
///
/// Only [`state_machine!`](crate::state_machine) implements this trait, [`Drive`] and [`Start`], and
/// they may gain items. A machine also has each method as its own, so code that knows the machine's
/// type needs no import.
pub trait Machine: Sized {
    /// The input enum. If that borrows, this has `'static`, and only the machine's own methods take less.
    type Input;
    /// The enum of all states and regions.
    type StateId: StateId;
    /// The type of `dt`.
    type Time: Time;
    /// The states and rules as data.
    const CHART: &'static Chart;

    /// Whether a state is active.
    fn is(&self, state: Self::StateId) -> bool;

    /// The active states and regions, in written order.
    fn active(&self) -> impl Iterator<Item = Self::StateId> + Clone {
        Self::StateId::ALL.iter().copied().filter(|state| self.is(*state))
    }

    /// The paused states, from the bottom of the stack up.
    fn paused(&self) -> impl Iterator<Item = Self::StateId> + Clone {
        core::iter::empty()
    }

    /// The time to the next timer of an active or paused state; zero if one is waiting.
    fn time_left(&self, state: Self::StateId) -> Option<Self::Time> {
        questions::time_left(self, state)
    }

    /// Whether the machine is done, so that inputs and updates do nothing.
    #[inline(always)]
    fn is_finished(&self) -> bool {
        false
    }

    /// A number that is equal for machines in the same states, for the batch calls.
    #[doc(hidden)]
    fn __group(&self) -> usize;

    /// Shows each clock of the active and paused states, from the bottom of each stack up, and the cooldowns.
    #[doc(hidden)]
    #[inline]
    fn visit_clocks(&self, _watch: &mut impl Watch<Self::StateId>) {}

    #[cfg(feature = "inspect")]
    #[doc(hidden)]
    fn __species() -> &'static record::Species;

    #[cfg(feature = "inspect")]
    #[doc(hidden)]
    fn __tag(&mut self) -> &mut record::Tag;

    /// Shows all that the machine stores.
    #[cfg(feature = "inspect")]
    #[doc(hidden)]
    fn __show(&self, viewer: &mut Viewer<'_, Self>);
}

/// A machine that runs with a context of type `C`, which is `()` if it declares none.
///
/// ```
/// use fsm_runtime::{Drive, Outcome};
///
/// /// One frame of any machine.
/// fn frame<M: Drive<C>, C: ?Sized>(machine: &mut M, inputs: Vec<M::Input>, dt: M::Time, context: &mut C) -> Outcome {
///     for input in inputs {
///         machine.handle(input, context);
///     }
///     machine.update(dt, context)
/// }
/// ```
pub trait Drive<C: ?Sized>: Machine {
    /// Takes an input, and settles.
    fn handle(&mut self, input: Self::Input, context: &mut C) -> Outcome;

    /// Moves time on by `dt`.
    fn update(&mut self, dt: Self::Time, context: &mut C) -> Outcome;

    /// Whether a rule would fire for `input`. An `ignore` or a `defer` does not count.
    fn can(&self, input: &Self::Input, context: &C) -> bool;

    /// Runs the exit hook of every active and paused state.
    fn stop(self, context: &mut C);

    /// Stops and starts in place. Only the machine's own data is kept.
    fn restart(&mut self, context: &mut C);
}

/// A machine that needs nothing but its context to start: each of its own fields has a default.
pub trait Start<C: ?Sized>: Drive<C> {
    /// Runs the first enter hooks, and settles.
    fn start(context: &mut C) -> Self;
}
