//! What one look at a machine's clocks tells an update: which timer is due, and where to cut next.

use super::clock::{Reading, SPENT, WAITING, Watch};
use super::tried::{Attempt, Tried};
use crate::Machine;

pub(super) struct Deadlines {
    /// The time to the nearest deadline. After a stall, a timer that is at zero has none.
    pub timer: u128,
    /// The time to the nearest end of a lock.
    pub lock: u128,
    /// The first timer in firing order that is due, or else [`NONE`](Self::NONE).
    pub due: usize,
    /// Whether that one has been waiting.
    pub has_waited: bool,
}

impl Deadlines {
    pub const NONE: usize = usize::MAX;

    /// A timer that waits is tried once a slice, and after a stall so is any other.
    #[inline(always)]
    pub fn of<M: Machine, T: Tried>(machine: &M, tried: &T, stalled: bool) -> Self {
        let found = Self { timer: SPENT, lock: SPENT, due: Self::NONE, has_waited: false };
        let mut look = Look { machine, tried, stalled, found };
        machine.visit_clocks(&mut look);
        look.found
    }
}

struct Look<'a, M, T> {
    machine: &'a M,
    tried: &'a T,
    stalled: bool,
    found: Deadlines,
}

impl<M: Machine, T: Tried> Watch<M::StateId> for Look<'_, M, T> {
    #[inline]
    fn timer(&mut self, _: Option<M::StateId>, timer: usize, reading: Reading, paused: bool) {
        if paused {
            return;
        }
        let (has_waited, stalled) = (T::IS_NEEDED && reading == WAITING, T::IS_NEEDED && self.stalled);
        if reading < self.found.timer && !(stalled && reading == 0) {
            self.found.timer = reading;
        }
        if (reading == 0 || has_waited)
            && timer < self.found.due
            && (!(has_waited || stalled) || self.tried.lacks(Attempt::at(self.machine, timer)))
        {
            (self.found.due, self.found.has_waited) = (timer, has_waited);
        }
    }

    #[inline]
    fn lock(&mut self, reading: Reading, paused: bool) {
        if !paused && reading != 0 && reading < self.found.lock {
            self.found.lock = reading;
        }
    }
}
