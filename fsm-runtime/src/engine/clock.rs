//! The countdowns behind timers, locks and cooldowns.
//!
//! A clock is stored in the smallest type that holds its literal. One whose time is an expression
//! is a whole `Duration`, so that no value is ever rounded.
//!
//! Here and in the rest of the engine, what runs in every frame is `#[inline(always)]` and made of
//! plain operators and loops: a debug build inlines nothing else, and pays for each adapter.

use core::time::Duration;

/// An amount of time, in one of the types that a clock is stored in.
pub trait Count: Copy {
    /// The form in which it takes `dt`.
    type Step: Copy;

    /// Nanoseconds, or ticks.
    fn units(self) -> u128;

    /// The nearest amount that this type can hold.
    fn from_units(units: u128) -> Self;

    /// Counts down, and stops at zero.
    fn advance(&mut self, dt: Self::Step);

    fn is_due_within(self, dt: Self::Step) -> bool;
}

impl Count for u32 {
    type Step = u32;

    #[inline(always)]
    fn units(self) -> u128 {
        self as u128
    }

    #[inline(always)]
    fn from_units(units: u128) -> Self {
        if units > Self::MAX as u128 { Self::MAX } else { units as Self }
    }

    #[inline(always)]
    fn advance(&mut self, dt: u32) {
        *self = self.saturating_sub(dt);
    }

    #[inline(always)]
    fn is_due_within(self, dt: u32) -> bool {
        self <= dt
    }
}

const SECOND: u32 = 1_000_000_000;

impl Count for Duration {
    type Step = Duration;

    #[inline(always)]
    fn units(self) -> u128 {
        self.as_nanos()
    }

    #[inline(always)]
    fn from_units(units: u128) -> Self {
        // Dividing a `u128` is a library call, and only a second or more needs it.
        #[cold]
        fn long(units: u128) -> Duration {
            let (secs, nanos) = (units / SECOND as u128, (units % SECOND as u128) as u32);
            u64::try_from(secs).map_or(Duration::MAX, |secs| Duration::new(secs, nanos))
        }
        if units < SECOND as u128 { Self::new(0, units as u32) } else { long(units) }
    }

    #[inline(always)]
    fn advance(&mut self, dt: Duration) {
        *self = self.saturating_sub(dt);
    }

    #[inline(always)]
    fn is_due_within(self, dt: Duration) -> bool {
        self <= dt
    }
}

/// `dt` as [`Nanos`] take it. None of them is longer than the `u64::MAX` at which this stops.
#[inline(always)]
pub fn nanos(dt: Duration) -> u64 {
    match dt.as_secs() {
        0 => dt.subsec_nanos() as u64,
        secs => {
            rarely();
            secs.saturating_mul(SECOND as u64).saturating_add(dt.subsec_nanos() as u64)
        }
    }
}

/// Tells the optimiser to keep the branch that calls this out of the way.
#[cold]
#[inline(always)]
fn rarely() {}

/// Nanoseconds in a `u32` or a `u64`. It is packed, so that it leaves no padding beside one-byte states.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(Rust, packed)]
pub struct Nanos<T>(pub T);

macro_rules! nanos_in {
    ($($int:ty),*) => {$(
        // Expansions read better with methods, and cannot import the trait beside the user's code.
        impl Nanos<$int> {
            #[inline(always)]
            pub fn advance(&mut self, nanos: u64) {
                self.0 = if self.0 as u64 > nanos { self.0.wrapping_sub(nanos as $int) } else { 0 };
            }

            #[inline(always)]
            pub fn is_due_within(self, nanos: u64) -> bool {
                self.0 as u64 <= nanos
            }

            /// Whether a lock that holds is over after this time.
            #[inline(always)]
            pub fn ends_within(self, nanos: u64) -> bool {
                if (self.0 as u64).wrapping_sub(1) < nanos {
                    rarely();
                    return true;
                }
                false
            }

            /// The same, with time to spare.
            #[inline(always)]
            pub fn ends_before(self, nanos: u64) -> bool {
                (self.0 as u64) < nanos && self.0 != 0
            }

            #[inline(always)]
            pub fn is_zero(self) -> bool {
                self.0 == 0
            }

            #[inline(always)]
            pub fn reading(self) -> Reading {
                self.0 as Reading
            }
        }

        impl Count for Nanos<$int> {
            type Step = u64;

            #[inline(always)]
            fn units(self) -> u128 {
                self.0 as u128
            }

            #[inline(always)]
            fn from_units(units: u128) -> Self {
                Self(if units > <$int>::MAX as u128 { <$int>::MAX } else { units as $int })
            }

            #[inline(always)]
            fn advance(&mut self, nanos: u64) {
                Self::advance(self, nanos);
            }

            #[inline(always)]
            fn is_due_within(self, nanos: u64) -> bool {
                Self::is_due_within(self, nanos)
            }
        }
    )*};
}
nanos_in!(u32, u64);

/// An `after` that its state can outlive: it has a condition, or its rule does not exit the state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Timer<C> {
    Running(C),
    /// It is due, but its conditions failed.
    Waiting,
    /// It has fired.
    Spent,
}

impl<C: Count> Timer<C> {
    #[inline(always)]
    pub fn advance(&mut self, dt: C::Step) {
        if let Self::Running(left) = self {
            left.advance(dt);
        }
    }

    #[inline(always)]
    pub fn is_due_within(self, dt: C::Step) -> bool {
        match self {
            Self::Running(left) => left.is_due_within(dt),
            Self::Waiting => true,
            Self::Spent => false,
        }
    }

    #[inline(always)]
    pub fn reading(self) -> Reading {
        match self {
            Self::Running(left) => left.units(),
            Self::Waiting => WAITING,
            Self::Spent => SPENT,
        }
    }
}

/// What a clock shows, whatever type it is stored in: the units that are left, `WAITING` or `SPENT`.
pub type Reading = u128;

/// Both are longer than any time.
pub(crate) const WAITING: Reading = Reading::MAX - 1;
pub(crate) const SPENT: Reading = Reading::MAX;

/// Is shown a machine's clocks by [`Machine::visit_clocks`](crate::Machine::visit_clocks).
pub trait Watch<Id> {
    /// `state` is `None` for the machine, and `timer` is the place in the order of firing.
    fn timer(&mut self, state: Option<Id>, timer: usize, reading: Reading, paused: bool);

    #[inline(always)]
    fn lock(&mut self, _reading: Reading, _paused: bool) {}

    /// How long a timed state has been active.
    #[inline(always)]
    fn age(&mut self, _state: Id, _reading: Reading) {}

    /// A cooldown that does not stand still, and for which something may be waiting.
    #[inline(always)]
    fn cooldown(&mut self, _reading: Reading) {}
}
