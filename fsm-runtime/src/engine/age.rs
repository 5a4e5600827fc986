//! The clocks that count up: the ages of kept inputs.

use core::time::Duration;

use super::clock::{Count, Nanos, nanos};

/// A type in which an age is stored.
pub trait Age: Count {
    /// The machine's own type of time.
    type Time: Copy;

    const ZERO: Self;

    /// Counts up, and stops at the most that this type can hold.
    fn plus(self, dt: Self::Time) -> Self;
}

macro_rules! in_own_time {
    ($($time:ty = $zero:expr),*) => {$(
        impl Age for $time {
            type Time = Self;

            const ZERO: Self = $zero;

            #[inline(always)]
            fn plus(self, dt: Self) -> Self {
                self.saturating_add(dt)
            }
        }
    )*};
}
in_own_time!(u32 = 0, Duration = Duration::ZERO);

macro_rules! in_nanos {
    ($($int:ty),*) => {$(
        impl Age for Nanos<$int> {
            type Time = Duration;

            const ZERO: Self = Self(0);

            #[inline(always)]
            fn plus(self, dt: Duration) -> Self {
                let sum = (self.0 as u64).saturating_add(nanos(dt));
                Self(if sum > <$int>::MAX as u64 { <$int>::MAX } else { sum as $int })
            }
        }
    )*};
}
in_nanos!(u32, u64);
