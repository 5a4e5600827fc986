//! The room for the inputs that `defer` items keep.
//!
//! Each item keeps at most one input, and has room only for what cannot be known from the chart:
//! `defer Jump;` needs neither the input nor an age.

use core::iter::Flatten;
use core::slice::IterMut;

use super::age::Age;
use super::defer::{Defer, Stamp, Store};
use super::shelf::Shelf;
use super::ticket::{self, EXITED, FLAGS, Ticket};
use crate::Outcome;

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
    line: [K; ITEMS],
    inputs: R,
    ages: [A; AGES],
    limits: [A; LIMITS],
}

impl<R, A: Age, K: Ticket, const ITEMS: usize, const AGES: usize, const LIMITS: usize>
    Kept<R, A, K, ITEMS, AGES, LIMITS>
{
    #[inline(always)]
    pub fn empty<I>(_items: &[Defer<I>; ITEMS]) -> Self
    where
        R: Room<I>,
    {
        Self { line: [K::NONE; ITEMS], inputs: R::EMPTY, ages: [A::ZERO; AGES], limits: [A::ZERO; LIMITS] }
    }

    /// Whether any item keeps an input.
    #[inline(always)]
    pub fn any(&self) -> bool {
        self.line[0].bits() != 0
    }

    /// Keeps an input as the newest of all, in an item whose `for` is no expression.
    #[inline]
    pub fn keep<I>(&mut self, items: &[Defer<I>; ITEMS], item: usize, input: I) -> Outcome
    where
        R: Room<I>,
    {
        let (first, own) = (self.line[0].bits(), ticket::of_item(item));
        if ITEMS > 1 && first != 0 && (first & !FLAGS != own || self.line[1].bits() != 0) {
            self.keep_behind_others(items, item, input);
            return Outcome::Deferred;
        }
        self.line[0] = K::from_bits(own);
        self.ages = const { [A::ZERO; AGES] };
        if item < ITEMS
            && let Store::At(at) = items[item].input
            && let Some(place) = self.inputs.places_mut().get_mut(at)
        {
            *place = Some(input);
        }
        Outcome::Deferred
    }

    #[cold]
    #[inline(never)]
    fn keep_behind_others<I>(&mut self, items: &[Defer<I>; ITEMS], item: usize, input: I)
    where
        R: Room<I>,
    {
        self.shelf(items).keep_anew(item, input, None);
    }

    /// Notes that the state of an item without `for` has been exited.
    #[inline(always)]
    pub fn note_exit(&mut self, item: usize) {
        if self.line[0].bits() != 0 {
            let place = self.place_of(item);
            if place < ITEMS {
                self.line[place] = K::from_bits(self.line[place].bits() | EXITED);
            }
        }
    }

    /// Where an item stands in a line that is not empty; past its end if the item keeps nothing.
    #[inline(always)]
    fn place_of(&self, item: usize) -> usize {
        if ITEMS == 1 || self.line[0].bits() & !FLAGS == ticket::of_item(item) {
            return 0;
        } else if self.line[1].bits() == 0 {
            return ITEMS;
        }
        let place = ticket::place_in(&self.line, item);
        if place < ITEMS && self.line[place].bits() != 0 { place } else { ITEMS }
    }

    /// Lets `dt` pass for the input that an item may keep, and forgets it if it is then too old.
    /// Some item must keep an input.
    #[inline(always)]
    pub fn age<I>(&mut self, items: &[Defer<I>; ITEMS], item: usize, dt: A::Time)
    where
        R: Room<I>,
    {
        if self.place_of(item) < ITEMS && item < ITEMS && items[item].grow_older(&mut self.ages, &self.limits, dt) {
            self.forget(items, item);
        }
    }

    #[inline]
    pub fn forget<I>(&mut self, items: &[Defer<I>; ITEMS], item: usize)
    where
        R: Room<I>,
    {
        if self.line[0].bits() & !FLAGS == ticket::of_item(item) && (ITEMS == 1 || self.line[1].bits() == 0) {
            *self = Self::empty(items);
        } else {
            self.forget_among_others(items, item);
        }
    }

    #[cold]
    fn forget_among_others<I>(&mut self, items: &[Defer<I>; ITEMS], item: usize)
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
        let Self { line, inputs, ages, limits } = self;
        Shelf { items, line, inputs: inputs.places_mut(), ages, limits }
    }

    /// The inputs that are stored, which are all those with a payload.
    pub fn inputs_mut<'a, I: 'a>(&'a mut self, _items: &[Defer<I>; ITEMS]) -> Flatten<IterMut<'a, Option<I>>>
    where
        R: Room<I>,
    {
        self.inputs.places_mut().iter_mut().flatten()
    }

    /// Shows what each item keeps, oldest first.
    pub fn visit<I>(&self, items: &[Defer<I>; ITEMS], mut see: impl FnMut(usize, &I, Stamp))
    where
        R: Room<I>,
    {
        for bits in self.line.map(K::bits) {
            let item = ticket::item_of(bits);
            let Some(defer) = items.get(item) else { break };
            let stamp = defer.stamp(bits, &self.ages, &self.limits);
            match defer.input {
                Store::Unit(make) => see(item, &make(), stamp),
                Store::At(at) => {
                    self.inputs.places().get(at).into_iter().flatten().for_each(|input| see(item, input, stamp))
                }
            }
        }
    }
}
