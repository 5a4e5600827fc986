//! The room for the inputs that `defer` items keep.
//!
//! Each item keeps at most one input, and has room only for what cannot be known from the chart:
//! `defer Jump;` needs neither the input nor an age.

use super::clock::Count;
use super::defer::Defer;
use super::mark::{EXITED, Mark};
use super::shelf::Shelf;
#[cfg(feature = "serde")]
use super::{defer::Stamp, defer::Store, mark::RANK};

/// The room for some inputs: an array, or `()`, which unlike an empty array has no alignment.
pub trait Room<I> {
    const EMPTY: Self;

    fn places(&self) -> &[Option<I>];
    fn places_mut(&mut self) -> &mut [Option<I>];
}

impl<I, const N: usize> Room<I> for [Option<I>; N] {
    const EMPTY: Self = [const { None }; N];

    #[inline(always)]
    fn places(&self) -> &[Option<I>] {
        self
    }

    #[inline(always)]
    fn places_mut(&mut self) -> &mut [Option<I>] {
        self
    }
}

impl<I> Room<I> for () {
    const EMPTY: Self = ();

    #[inline(always)]
    fn places(&self) -> &[Option<I>] {
        &[]
    }

    #[inline(always)]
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
    #[inline(always)]
    pub fn empty<I>(_items: &[Defer<I>; ITEMS]) -> Self
    where
        R: Room<I>,
    {
        let (inputs, zero) = (R::EMPTY, A::from_units(0));
        Self { marks: [K::from_bits(0); ITEMS], inputs, ages: [zero; AGES], limits: [zero; LIMITS] }
    }

    /// Whether any item keeps an input.
    #[inline(always)]
    pub fn any(&self) -> bool {
        let (mut any, mut marks) = (0, &self.marks as &[K]);
        while let [mark, rest @ ..] = marks {
            (any, marks) = (any | mark.bits(), rest);
        }
        any != 0
    }

    #[inline(always)]
    pub fn has(&self, item: usize) -> bool {
        item < ITEMS && self.marks[item].bits() != 0
    }

    /// Notes that the state of an item without `for` has been exited.
    #[inline(always)]
    pub fn note_exit(&mut self, item: usize) {
        if self.has(item) {
            self.marks[item] = K::from_bits(self.marks[item].bits() | EXITED);
        }
    }

    /// Lets `dt` pass for the input that an item keeps, and forgets it if it is then too old.
    #[inline(always)]
    pub fn age<I>(&mut self, items: &[Defer<I>; ITEMS], item: usize, dt: impl Count)
    where
        R: Room<I>,
    {
        if item < ITEMS && items[item].grow_older(&mut self.ages, &self.limits, dt.units()) {
            self.forget(items, item);
        }
    }

    #[inline]
    pub fn forget<I>(&mut self, items: &[Defer<I>; ITEMS], item: usize)
    where
        R: Room<I>,
    {
        self.shelf(items).forget(item);
    }

    #[inline(always)]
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
        let all = items.iter().zip(self.marks.map(K::bits)).enumerate();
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
