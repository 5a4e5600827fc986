//! The limit on the timers of one update.

use crate::Outcome;

/// A skipped beat counts, and so does a slice without a timer, so that no `dt` can hang the game.
const MAX_TIMERS: u32 = 65_536;

/// How many more timers an update may fire.
///
/// An update *stalls* if it reaches the limit with most of its timers at the present moment, as
/// times of zero make it do. It then gets the limit a second time, for the rest of its `dt`.
pub(super) struct Budget {
    left: u32,
    left_when_time_moved: u32,
    stalled: bool,
}

impl Budget {
    pub const FULL: Self = Self { left: MAX_TIMERS, left_when_time_moved: MAX_TIMERS, stalled: false };

    #[inline(always)]
    pub fn left(&self) -> u32 {
        self.left
    }

    /// Counts a timer, and says whether the limit allows it.
    #[inline(always)]
    pub fn spend(&mut self) -> bool {
        let allowed = self.left > 0;
        self.left = self.left.saturating_sub(1);
        allowed
    }

    #[inline(always)]
    pub fn note_time_moved(&mut self) {
        self.left_when_time_moved = self.left;
    }

    /// Fills a spent budget again if this is a stall, and the first. Returns whether it did.
    #[inline(always)]
    pub fn refill_for_stall(&mut self) -> bool {
        let stalls = !self.stalled && self.left_when_time_moved > MAX_TIMERS / 2;
        if stalls {
            *self = Self { stalled: true, ..Self::FULL };
        }
        stalls
    }

    #[inline(always)]
    pub fn has_stalled(&self) -> bool {
        self.stalled
    }

    /// An update that has stalled is an overrun, however it went on.
    #[inline(always)]
    pub fn judge(&self, outcome: Outcome) -> Outcome {
        if self.stalled { Outcome::Overrun } else { outcome }
    }
}
