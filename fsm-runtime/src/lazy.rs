//! A machine that starts on first use.

use crate::{Drive, Machine, Outcome, Start};

/// Holds a machine that starts on first use, and can be stopped through `&mut`.
///
/// Starting runs enter hooks and so needs a context, which an ECS does not have when it spawns an
/// entity. A `Lazy` is [`Default`]. Its calls always take a context: `&mut ()` if the machine has none.
///
/// ```
/// use fsm_runtime::{Lazy, Outcome, state_machine};
///
/// state_machine! {
///     machine Lamp {
///         context watts: u32;
///         inputs { Flip }
///         state Off { on Flip => On; }
///         state On { enter { *watts += 60 } exit { *watts -= 60 } on Flip => Off; }
///     }
/// }
///
/// let (mut lamp, mut watts) = (Lazy::<Lamp>::default(), 0);
/// assert_eq!(lamp.handle(LampInput::Flip, &mut watts), Outcome::Changed);
/// assert_eq!(watts, 60);
/// lamp.stop(&mut watts);
/// assert_eq!(watts, 0);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Lazy<M>(Option<M>);

impl<M> Default for Lazy<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M> From<M> for Lazy<M> {
    /// Wraps a machine that is running already.
    fn from(machine: M) -> Self {
        Self(Some(machine))
    }
}

impl<M> Lazy<M> {
    /// A machine that has not started.
    pub const fn new() -> Self {
        Self(None)
    }

    /// The machine, if it is running.
    pub const fn get(&self) -> Option<&M> {
        self.0.as_ref()
    }

    /// The machine, if it is running.
    pub const fn get_mut(&mut self) -> Option<&mut M> {
        self.0.as_mut()
    }
}

impl<M: Machine> Lazy<M> {
    /// Whether the machine is running and `state` is active.
    pub fn is(&self, state: impl Into<M::StateId>) -> bool {
        self.get().is_some_and(|machine| machine.is(state.into()))
    }

    /// The machine, which is started first if it is not running.
    pub fn get_or_start<C: ?Sized>(&mut self, context: &mut C) -> &mut M
    where
        M: Start<C>,
    {
        self.0.get_or_insert_with(|| M::start(context))
    }

    /// Takes an input. A call that starts the machine counts as [`Outcome::Changed`].
    pub fn handle<C: ?Sized>(&mut self, input: M::Input, context: &mut C) -> Outcome
    where
        M: Start<C>,
    {
        self.outcome_of_starting().and(self.get_or_start(context).handle(input, context))
    }

    /// Moves time on. A call that starts the machine counts as [`Outcome::Changed`].
    pub fn update<C: ?Sized>(&mut self, dt: M::Time, context: &mut C) -> Outcome
    where
        M: Start<C>,
    {
        self.outcome_of_starting().and(self.get_or_start(context).update(dt, context))
    }

    /// Runs the exit hooks, if the machine is running. The next use starts it afresh.
    pub fn stop<C: ?Sized>(&mut self, context: &mut C)
    where
        M: Drive<C>,
    {
        if let Some(machine) = self.0.take() {
            machine.stop(context);
        }
    }

    fn outcome_of_starting(&self) -> Outcome {
        if self.0.is_some() { Outcome::Ignored } else { Outcome::Changed }
    }
}
