//! The countdowns behind timers and locks.
//!
//! A clock is stored in the smallest type that holds its literal. One whose time is an expression
//! is a whole `Duration`, so that no value is ever rounded.

use core::time::Duration;

/// An amount of time, in one of the types that a clock is stored in.
pub trait Count: Copy {
    /// The type of `dt` for this clock.
    type Time;

    /// Nanoseconds, or ticks.
    fn units(self) -> u128;

    /// The nearest amount that this type can hold.
    fn from_units(units: u128) -> Self;

    /// Counts down, and stops at zero.
    fn advance(&mut self, dt: Self::Time);

    /// Whether it has counted down to zero.
    #[inline]
    fn is_over(self) -> bool {
        self.units() == 0
    }

    /// What it shows as a timer.
    #[inline]
    fn reading(self) -> Reading {
        Reading::Left(self.units())
    }
}

impl Count for u32 {
    type Time = u32;

    #[inline]
    fn units(self) -> u128 {
        self.into()
    }

    #[inline]
    fn from_units(units: u128) -> Self {
        units.try_into().unwrap_or(Self::MAX)
    }

    #[inline]
    fn advance(&mut self, dt: u32) {
        *self = self.saturating_sub(dt);
    }
}

impl Count for Duration {
    type Time = Duration;

    #[inline]
    fn units(self) -> u128 {
        self.as_nanos()
    }

    #[inline]
    fn from_units(units: u128) -> Self {
        const SECOND: u128 = 1_000_000_000;
        // Dividing a `u128` is a library call, and only times beyond 584 years need it.
        match u64::try_from(units) {
            Ok(nanos) => Self::from_nanos(nanos),
            Err(_) => u64::try_from(units / SECOND).map_or(Self::MAX, |secs| Self::new(secs, (units % SECOND) as u32)),
        }
    }

    #[inline]
    fn advance(&mut self, dt: Duration) {
        *self = self.saturating_sub(dt);
    }
}

/// Nanoseconds in a `u32` or a `u64`. It is packed, so that it leaves no padding beside one-byte states.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(Rust, packed)]
pub struct Nanos<T>(pub T);

macro_rules! nanos_in {
    ($($int:ty),*) => {$(
        // Expansions read better with methods, and cannot import the trait beside the user's code.
        impl Nanos<$int> {
            #[inline]
            pub fn advance(&mut self, dt: Duration) {
                Count::advance(self, dt);
            }

            #[inline]
            pub fn is_over(self) -> bool {
                Count::is_over(self)
            }

            #[inline]
            pub fn reading(self) -> Reading {
                Count::reading(self)
            }
        }

        impl Count for Nanos<$int> {
            type Time = Duration;

            #[inline]
            fn units(self) -> u128 {
                self.0.into()
            }

            #[inline]
            fn from_units(units: u128) -> Self {
                Self(units.try_into().unwrap_or(<$int>::MAX))
            }

            #[inline]
            fn advance(&mut self, dt: Duration) {
                self.0 = self.0.saturating_sub(Self::from_units(dt.as_nanos()).0);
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
    #[inline]
    pub fn advance(&mut self, dt: C::Time) {
        if let Self::Running(left) = self {
            left.advance(dt);
        }
    }

    #[inline]
    pub fn reading(self) -> Reading {
        match self {
            Self::Running(left) => left.reading(),
            Self::Waiting => Reading::Waiting,
            Self::Spent => Reading::Spent,
        }
    }
}

/// What a clock shows, whatever type it is stored in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    Left(u128),
    Waiting,
    Spent,
}

impl Reading {
    #[inline]
    pub fn is_due_within(self, dt: impl Count) -> bool {
        match self {
            Self::Left(left) => left <= dt.units(),
            Self::Waiting => true,
            Self::Spent => false,
        }
    }
}

/// One clock, as [`Machine::visit_clocks`](crate::Machine::visit_clocks) shows it.
pub struct Sighting<Id> {
    /// Its state; `None` for the machine.
    pub(crate) state: Option<Id>,
    /// The timer's place in the order of firing; `None` for a lock.
    pub(crate) timer: Option<usize>,
    pub(crate) reading: Reading,
    pub(crate) paused: bool,
}

impl<Id> Sighting<Id> {
    #[inline]
    pub fn timer(state: Id, timer: usize, reading: Reading, paused: bool) -> Self {
        Self { state: Some(state), timer: Some(timer), reading, paused }
    }

    #[inline]
    pub fn machine_timer(timer: usize, reading: Reading) -> Self {
        Self { state: None, timer: Some(timer), reading, paused: false }
    }

    #[inline]
    pub fn lock(reading: Reading, paused: bool) -> Self {
        Self { state: None, timer: None, reading, paused }
    }
}
