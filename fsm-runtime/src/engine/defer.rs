//! What the chart says of one `defer` item.

use super::age::Age;
use super::ticket::EXITED;

/// Where one `defer` item has its parts in a machine's `Kept`.
pub struct Defer<I> {
    pub input: Store<I>,
    /// Its place among the ages, if an item with a `for` may come to hold its input.
    pub age: Option<usize>,
    pub limit: Limit,
}

pub enum Store<I> {
    /// The pattern is one variant without a payload, which this makes anew.
    Unit(fn() -> I),
    /// Its place among the inputs.
    At(usize),
}

#[derive(Clone, Copy)]
pub enum Limit {
    /// There is no `for`.
    Exit,
    /// A literal, in nanoseconds or ticks.
    Fixed(u128),
    /// An expression, and its place among the limits.
    At(usize),
}

/// What is known of a kept input besides the input itself.
#[derive(Clone, Copy)]
pub struct Stamp {
    pub age: u128,
    pub limit: Option<u128>,
    pub exited: bool,
}

impl<I> Defer<I> {
    /// Adds to the age of the input that it keeps. Returns whether that is now too old.
    #[inline(always)]
    pub(super) fn grow_older<A: Age>(&self, ages: &mut [A], limits: &[A], dt: A::Time) -> bool {
        let Some(at) = self.age else { return false };
        if at >= ages.len() {
            return false;
        }
        let age = ages[at].plus(dt);
        ages[at] = age;
        match self.limit {
            Limit::Exit => false,
            Limit::Fixed(limit) => age.units() > limit,
            Limit::At(at) => at < limits.len() && age.units() > limits[at].units(),
        }
    }

    #[inline]
    pub(super) fn stamp<A: Age>(&self, ticket: usize, ages: &[A], limits: &[A]) -> Stamp {
        let limit = match self.limit {
            Limit::Exit => None,
            Limit::Fixed(units) => Some(units),
            Limit::At(at) => limits.get(at).map(|limit| limit.units()),
        };
        let age = self.age.and_then(|at| ages.get(at)).map_or(0, |age| age.units());
        Stamp { age, limit, exited: ticket & EXITED != 0 }
    }
}
