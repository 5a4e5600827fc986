//! The room for the inputs that `defer` items keep.
//!
//! Each item keeps at most one input, and has room only for what cannot be known from the chart:
//! `defer Jump;` needs neither the input nor an age.

use super::clock::Count;
use super::shelf::Shelf;

/// Where one `defer` item has its parts in [`Kept`].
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

/// The type in which an item's mark is stored: `u8`, or `u16` if there are many items.
pub trait Mark: Copy + Into<u16> {
    fn from_bits(bits: u16) -> Self;
}

impl Mark for u8 {
    #[inline]
    fn from_bits(bits: u16) -> Self {
        bits as u8
    }
}

impl Mark for u16 {
    #[inline]
    fn from_bits(bits: u16) -> Self {
        bits
    }
}

/// Set in an item's mark once its state has been exited.
pub(super) const EXITED: u16 = 1;
/// Set in an item's mark while a pass of offers has been by it. Never set between calls.
pub(super) const OFFERED: u16 = 2;
/// The rest of a mark is a rank in these steps: one for the oldest input, two for the next, and
/// none for an item that keeps nothing.
pub(super) const RANK: u16 = 4;

/// The room for the inputs that must be stored: an array, or `()`, which unlike an empty array has no alignment.
pub trait Room<I> {
    const EMPTY: Self;

    fn places(&self) -> &[Option<I>];
    fn places_mut(&mut self) -> &mut [Option<I>];
}

impl<I, const N: usize> Room<I> for [Option<I>; N] {
    const EMPTY: Self = [const { None }; N];

    #[inline]
    fn places(&self) -> &[Option<I>] {
        self
    }

    #[inline]
    fn places_mut(&mut self) -> &mut [Option<I>] {
        self
    }
}

impl<I> Room<I> for () {
    const EMPTY: Self = ();

    #[inline]
    fn places(&self) -> &[Option<I>] {
        &[]
    }

    #[inline]
    fn places_mut(&mut self) -> &mut [Option<I>] {
        &mut []
    }
}

/// A machine's kept inputs. Unused places are blank, so equal situations compare and hash equal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kept<R, A, K, const ITEMS: usize, const AGES: usize, const LIMITS: usize> {
    marks: [K; ITEMS],
    inputs: R,
    ages: [A; AGES],
    limits: [A; LIMITS],
}

impl<R, A: Count, K: Mark, const ITEMS: usize, const AGES: usize, const LIMITS: usize>
    Kept<R, A, K, ITEMS, AGES, LIMITS>
{
    #[inline]
    pub fn empty<I>(_items: &[Defer<I>; ITEMS]) -> Self
    where
        R: Room<I>,
    {
        let (inputs, zero) = (R::EMPTY, A::from_units(0));
        Self { marks: [K::from_bits(0); ITEMS], inputs, ages: [zero; AGES], limits: [zero; LIMITS] }
    }

    /// Notes that the state of an item without `for` has been exited.
    #[inline]
    pub fn note_exit(&mut self, item: usize) {
        if let Some(mark) = self.marks.get_mut(item).filter(|mark| (**mark).into() != 0) {
            *mark = K::from_bits((*mark).into() | EXITED);
        }
    }

    #[inline]
    pub fn shelf<'a, I>(&'a mut self, items: &'a [Defer<I>; ITEMS]) -> Shelf<'a, I, A, K>
    where
        R: Room<I>,
    {
        let Self { marks, inputs, ages, limits } = self;
        Shelf { items, marks, inputs: inputs.places_mut(), ages, limits }
    }

    /// Shows what each item keeps, oldest first.
    #[cfg(feature = "serde")]
    pub(crate) fn visit<I>(&self, items: &[Defer<I>; ITEMS], mut see: impl FnMut(usize, &I, Stamp))
    where
        R: Room<I>,
    {
        let all = items.iter().zip(self.marks.map(K::into)).enumerate();
        for (item, (defer, mark)) in (1..).map_while(|rank| all.clone().find(|(_, (_, mark))| mark / RANK == rank)) {
            let stamp = defer.stamp(mark, &self.ages, &self.limits);
            match defer.input {
                Store::Unit(make) => see(item, &make(), stamp),
                Store::At(at) => {
                    self.inputs.places().get(at).into_iter().flatten().for_each(|input| see(item, input, stamp))
                }
            }
        }
    }
}

/// What is known of a kept input besides the input itself.
#[derive(Clone, Copy)]
pub(crate) struct Stamp {
    pub age: u128,
    pub limit: Option<u128>,
    pub exited: bool,
}

impl<I> Defer<I> {
    #[inline]
    pub(super) fn stamp<A: Count>(&self, mark: u16, ages: &[A], limits: &[A]) -> Stamp {
        let limit = match self.limit {
            Limit::Exit => None,
            Limit::Fixed(units) => Some(units),
            Limit::At(at) => limits.get(at).map(|limit| limit.units()),
        };
        let age = self.age.and_then(|at| ages.get(at)).map_or(0, |age| age.units());
        Stamp { age, limit, exited: mark & EXITED != 0 }
    }
}
