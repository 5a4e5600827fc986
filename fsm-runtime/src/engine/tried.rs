//! Which timers have been tried in a slice.

use super::clock::{Reading, Watch};
use crate::Machine;

/// A timer of an active state.
#[derive(Clone, Copy)]
pub struct Attempt {
    /// Its place in the order of firing.
    timer: usize,
    /// How many paused copies of it there are, where an overlay covers itself.
    copies_below: u32,
}

impl Attempt {
    #[inline]
    pub(super) fn at(machine: &impl Machine, timer: usize) -> Self {
        let mut attempt = Self { timer, copies_below: 0 };
        machine.visit_clocks(&mut attempt);
        attempt
    }
}

impl<Id> Watch<Id> for Attempt {
    #[inline]
    fn timer(&mut self, _: Option<Id>, timer: usize, _: Reading, paused: bool) {
        if paused && timer == self.timer {
            self.copies_below += 1;
        }
    }
}

/// A record of the timers that have been tried.
pub trait Tried {
    /// It is not if no timer can wait or have a time of zero.
    const IS_NEEDED: bool;
    const NONE: Self;

    fn add(&mut self, attempt: Attempt);

    /// Whether it is still to be tried.
    fn lacks(&self, attempt: Attempt) -> bool;
}

/// For each of `TIMERS` timers, the lowest copy that has been tried in this slice.
///
/// That is enough to know of all copies. A copy is tried only while it is on top, so any copy that
/// is found at that height or above later on is the same one, or was started in this slice.
pub struct TriedTimers<const TIMERS: usize>([u32; TIMERS]);

impl<const TIMERS: usize> Tried for TriedTimers<TIMERS> {
    const IS_NEEDED: bool = true;
    const NONE: Self = Self([u32::MAX; TIMERS]);

    #[inline]
    fn add(&mut self, attempt: Attempt) {
        if let Some(lowest) = self.0.get_mut(attempt.timer) {
            *lowest = attempt.copies_below.min(*lowest);
        }
    }

    #[inline]
    fn lacks(&self, attempt: Attempt) -> bool {
        self.0.get(attempt.timer).is_some_and(|lowest| attempt.copies_below < *lowest)
    }
}

impl Tried for () {
    const IS_NEEDED: bool = false;
    const NONE: Self = ();

    fn add(&mut self, _: Attempt) {}

    fn lacks(&self, _: Attempt) -> bool {
        false
    }
}
