//! What a look at a machine's clocks tells an update: where to cut next, and which timer is due.

use super::clock::{Reading, WAITING, Watch};
use super::tried::{Attempt, Tried};
use crate::Machine;

/// Finds the length of the next slice.
pub(super) struct Cut {
    /// It begins as the rest of the update.
    pub slice: u128,
    pub at_locks: bool,
    /// After a stall, a timer that is at zero has no deadline.
    pub stalled: bool,
    /// The time to the end of the nearest cooldown that is waited for.
    pub cooldown: u128,
}

impl<Id> Watch<Id> for Cut {
    #[inline(always)]
    fn timer(&mut self, _: Option<Id>, _: usize, reading: Reading, paused: bool) {
        if !paused && reading < self.slice && !(self.stalled && reading == 0) {
            self.slice = reading;
        }
    }

    #[inline(always)]
    fn lock(&mut self, reading: Reading, paused: bool) {
        if !paused && self.at_locks && reading != 0 && reading < self.slice {
            self.slice = reading;
        }
    }

    #[inline(always)]
    fn cooldown(&mut self, reading: Reading) {
        if reading != 0 && reading <= self.slice {
            (self.slice, self.cooldown) = (reading, reading);
        }
    }
}

/// Finds the first timer in firing order that is due. One that waits is tried once a slice, and after
/// a stall so is any other.
pub(super) struct Due<'a, M, T> {
    machine: &'a M,
    tried: &'a T,
    stalled: bool,
    timer: usize,
    has_waited: bool,
}

/// The timer that is found if none is due.
pub(super) const NO_TIMER: usize = usize::MAX;

impl<'a, M: Machine, T: Tried> Due<'a, M, T> {
    /// Returns the timer, and whether it has been waiting.
    #[inline(always)]
    pub fn find(machine: &'a M, tried: &'a T, stalled: bool) -> (usize, bool) {
        let mut due = Self { machine, tried, stalled, timer: NO_TIMER, has_waited: false };
        machine.visit_clocks(&mut due);
        (due.timer, due.has_waited)
    }
}

impl<M: Machine, T: Tried> Watch<M::StateId> for Due<'_, M, T> {
    #[inline(always)]
    fn timer(&mut self, _: Option<M::StateId>, timer: usize, reading: Reading, paused: bool) {
        if paused || timer >= self.timer {
            return;
        }
        if T::IS_NEEDED && (reading == WAITING || self.stalled && reading == 0) {
            if self.tried.lacks(Attempt::at(self.machine, timer)) {
                (self.timer, self.has_waited) = (timer, reading == WAITING);
            }
        } else if reading == 0 {
            (self.timer, self.has_waited) = (timer, false);
        }
    }
}
