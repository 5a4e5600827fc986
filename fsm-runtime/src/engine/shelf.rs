//! Keeping, ageing, lending and forgetting inputs.

use super::clock::Count;
use super::defer::{Defer, Limit, Stamp, Store};
use super::mark::{EXITED, Mark, OFFERED, RANK};

/// A [`Kept`](super::kept::Kept) and its items, lent without their sizes.
pub struct Shelf<'a, I, A, K> {
    pub(super) items: &'a [Defer<I>],
    pub(super) marks: &'a mut [K],
    pub(super) inputs: &'a mut [Option<I>],
    pub(super) ages: &'a mut [A],
    pub(super) limits: &'a mut [A],
}

impl<I, A: Count, K: Mark> Shelf<'_, I, A, K> {
    #[inline(always)]
    fn mark(&self, item: usize) -> u16 {
        if item < self.marks.len() { self.marks[item].bits() } else { 0 }
    }

    #[inline(always)]
    fn set_mark(&mut self, item: usize, mark: u16) {
        if item < self.marks.len() {
            self.marks[item] = K::from_bits(mark);
        }
    }

    /// A mark without its flags.
    #[inline(always)]
    fn rank(&self, item: usize) -> u16 {
        self.mark(item) & !(EXITED | OFFERED)
    }

    /// `None` if the item keeps nothing.
    #[inline]
    pub(crate) fn stamp(&self, item: usize) -> Option<Stamp> {
        let mark = Some(self.mark(item)).filter(|mark| *mark != 0)?;
        Some(self.items.get(item)?.stamp(mark, self.ages, self.limits))
    }

    /// Stores all that an item has room for but its mark.
    #[inline(always)]
    fn fill(&mut self, item: usize, input: Option<I>, age: u128, limit: Option<u128>) {
        let Some(defer) = self.items.get(item) else { return };
        if let Store::At(at) = defer.input
            && at < self.inputs.len()
        {
            self.inputs[at] = input;
        }
        if let Some(at) = defer.age
            && at < self.ages.len()
        {
            self.ages[at] = A::from_units(age);
        }
        if let Limit::At(at) = defer.limit
            && at < self.limits.len()
        {
            self.limits[at] = A::from_units(limit.unwrap_or(0));
        }
    }

    /// Keeps an input as the newest of all, in an item that keeps nothing.
    #[inline(always)]
    pub(crate) fn keep(&mut self, item: usize, input: I, stamp: Stamp) {
        let (mut rank, mut marks) = (RANK, &*self.marks);
        while let [mark, rest @ ..] = marks {
            if mark.bits() != 0 {
                rank += RANK;
            }
            marks = rest;
        }
        self.set_mark(item, if stamp.exited { rank | EXITED } else { rank });
        self.fill(item, Some(input), stamp.age, stamp.limit);
    }

    /// Whether `item` keeps a newer input than `other` does.
    #[inline]
    pub(crate) fn is_newer(&self, item: usize, other: usize) -> bool {
        self.rank(item) > self.rank(other)
    }

    /// Moves a lent input, with its age, to an item that keeps nothing.
    pub(crate) fn pass_on(&mut self, from: usize, to: usize, input: I, limit: Option<u128>) {
        let age = self.stamp(from).map_or(0, |stamp| stamp.age);
        self.set_mark(to, self.rank(from) | OFFERED);
        self.fill(to, Some(input), age, limit);
        self.set_mark(from, 0);
        self.fill(from, None, 0, None);
    }

    /// Lets the item keep its lent input as before, in a state that is active again.
    #[inline]
    pub(crate) fn keep_on(&mut self, item: usize, input: I) {
        self.set_mark(item, self.rank(item) | OFFERED);
        self.give_back(item, input);
    }

    /// Takes the input out for an offer. The item still counts as keeping it.
    #[inline(always)]
    pub(crate) fn lend(&mut self, item: usize) -> Option<I> {
        match self.items.get(item) {
            Some(Defer { input: Store::Unit(make), .. }) => Some(make()),
            Some(Defer { input: Store::At(at), .. }) => self.inputs.get_mut(*at)?.take(),
            None => None,
        }
    }

    #[inline]
    pub(crate) fn give_back(&mut self, item: usize, input: I) {
        if let Some(Defer { input: Store::At(at), .. }) = self.items.get(item)
            && let Some(place) = self.inputs.get_mut(*at)
        {
            *place = Some(input);
        }
    }

    #[inline(always)]
    pub(crate) fn forget(&mut self, item: usize) {
        let rank = self.rank(item);
        if rank == 0 {
            return;
        }
        self.set_mark(item, 0);
        self.fill(item, None, 0, None);
        let mut marks = &mut *self.marks;
        while let [mark, rest @ ..] = marks {
            if mark.bits() > rank {
                *mark = K::from_bits(mark.bits() - RANK);
            }
            marks = rest;
        }
    }

    /// The item with the oldest input.
    #[inline]
    pub(crate) fn oldest(&self) -> Option<usize> {
        self.marks.iter().position(|mark| mark.bits() / RANK == 1)
    }

    /// Returns whether an input is now too old.
    #[inline]
    pub(crate) fn grow_older(&mut self, units: u128) -> bool {
        let (mut any_stale, mut item) = (false, 0);
        while item < self.items.len() {
            if self.mark(item) != 0 {
                any_stale |= self.items[item].grow_older(self.ages, self.limits, units);
            }
            item += 1;
        }
        any_stale
    }

    /// An item whose input is older than its limit.
    #[inline]
    pub(crate) fn stale(&self) -> Option<usize> {
        let is_stale = |stamp: Stamp| stamp.limit.is_some_and(|limit| stamp.age > limit);
        (0..self.items.len()).find(|item| self.stamp(*item).is_some_and(is_stale))
    }

    /// Lends the oldest input that this lap has not offered, which now counts as offered.
    #[inline(always)]
    pub(crate) fn lend_next(&mut self) -> Option<(usize, I)> {
        let (mut oldest, mut its_mark, mut item) = (usize::MAX, u16::MAX, 0);
        while item < self.marks.len() {
            let mark = self.marks[item].bits();
            if mark != 0 && mark & OFFERED == 0 && mark < its_mark {
                (oldest, its_mark) = (item, mark);
            }
            item += 1;
        }
        self.set_mark(oldest, its_mark | OFFERED);
        self.lend(oldest).map(|input| (oldest, input))
    }

    #[inline]
    pub(crate) fn skip_this_lap(&mut self, item: usize) {
        self.set_mark(item, self.mark(item) | OFFERED);
    }

    #[inline]
    pub(crate) fn end_lap(&mut self) {
        self.marks.iter_mut().for_each(|mark| *mark = K::from_bits(mark.bits() & !OFFERED));
    }
}
