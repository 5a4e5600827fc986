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
    #[inline]
    fn marks(&self) -> impl Iterator<Item = u16> {
        self.marks.iter().map(|mark| (*mark).into())
    }

    #[inline]
    fn mark(&self, item: usize) -> u16 {
        self.marks.get(item).map_or(0, |mark| (*mark).into())
    }

    #[inline]
    fn set_mark(&mut self, item: usize, mark: u16) {
        if let Some(place) = self.marks.get_mut(item) {
            *place = K::from_bits(mark);
        }
    }

    #[inline]
    fn change_marks(&mut self, change: impl Fn(u16) -> u16) {
        self.marks.iter_mut().for_each(|mark| *mark = K::from_bits(change((*mark).into())));
    }

    /// A mark without its flags.
    #[inline]
    fn rank(&self, item: usize) -> u16 {
        self.mark(item) / RANK * RANK
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.marks().fold(0, |any, mark| any | mark) == 0
    }

    /// `None` if the item keeps nothing.
    #[inline]
    pub(crate) fn stamp(&self, item: usize) -> Option<Stamp> {
        let mark = Some(self.mark(item)).filter(|mark| *mark != 0)?;
        Some(self.items.get(item)?.stamp(mark, self.ages, self.limits))
    }

    #[inline]
    fn set_times(&mut self, item: usize, age: u128, limit: Option<u128>) {
        let Some(defer) = self.items.get(item) else { return };
        if let Some(place) = defer.age.and_then(|at| self.ages.get_mut(at)) {
            *place = A::from_units(age);
        }
        if let Limit::At(at) = defer.limit
            && let Some(place) = self.limits.get_mut(at)
        {
            *place = A::from_units(limit.unwrap_or(0));
        }
    }

    /// Keeps an input as the newest of all, in an item that keeps nothing.
    #[inline]
    pub(crate) fn keep(&mut self, item: usize, input: I, stamp: Stamp) {
        let newest = self.marks().max().unwrap_or(0) / RANK;
        self.set_mark(item, (newest + 1) * RANK + if stamp.exited { EXITED } else { 0 });
        self.set_times(item, stamp.age, stamp.limit);
        self.give_back(item, input);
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
        self.set_times(to, age, limit);
        self.give_back(to, input);
        self.blank(from);
    }

    /// Lets the item keep its lent input as before, in a state that is active again.
    #[inline]
    pub(crate) fn keep_on(&mut self, item: usize, input: I) {
        self.set_mark(item, self.rank(item) | OFFERED);
        self.give_back(item, input);
    }

    /// Takes the input out for an offer. The item still counts as keeping it.
    #[inline]
    pub(crate) fn lend(&mut self, item: usize) -> Option<I> {
        match self.items.get(item)?.input {
            Store::Unit(make) => Some(make()),
            Store::At(at) => self.inputs.get_mut(at)?.take(),
        }
    }

    #[inline]
    pub(crate) fn give_back(&mut self, item: usize, input: I) {
        if let Some(place) = self.input_mut(item) {
            *place = Some(input);
        }
    }

    #[inline]
    fn input_mut(&mut self, item: usize) -> Option<&mut Option<I>> {
        match self.items.get(item)?.input {
            Store::Unit(_) => None,
            Store::At(at) => self.inputs.get_mut(at),
        }
    }

    #[inline]
    pub(crate) fn forget(&mut self, item: usize) {
        let rank = self.rank(item);
        if rank != 0 {
            self.blank(item);
            self.change_marks(|mark| if mark > rank { mark - RANK } else { mark });
        }
    }

    #[inline]
    fn blank(&mut self, item: usize) {
        self.set_mark(item, 0);
        self.set_times(item, 0, None);
        self.input_mut(item).map(Option::take);
    }

    /// The item with the oldest input.
    #[inline]
    pub(crate) fn oldest(&self) -> Option<usize> {
        self.marks().position(|mark| mark / RANK == 1)
    }

    /// Returns whether an input is now too old.
    #[inline(always)]
    pub(crate) fn grow_older(&mut self, units: u128) -> bool {
        let mut any_stale = false;
        for item in 0..self.items.len() {
            if let Some(at) = self.items[item].age
                && let Some(stamp) = self.stamp(item)
                && let Some(age) = self.ages.get_mut(at)
            {
                *age = A::from_units(stamp.age + units);
                any_stale |= stamp.limit.is_some_and(|limit| age.units() > limit);
            }
        }
        any_stale
    }

    /// An item whose input is older than its limit.
    #[inline]
    pub(crate) fn stale(&self) -> Option<usize> {
        let is_stale = |stamp: Stamp| stamp.limit.is_some_and(|limit| stamp.age > limit);
        (0..self.items.len()).find(|item| self.stamp(*item).is_some_and(is_stale))
    }

    /// The item with the oldest input that this lap has not offered, which now counts as offered.
    #[inline]
    pub(crate) fn next_to_offer(&mut self) -> Option<usize> {
        let waiting = self.marks().enumerate().filter(|(_, mark)| *mark != 0 && mark & OFFERED == 0);
        let (item, _) = waiting.min_by_key(|(_, mark)| *mark)?;
        self.skip_this_lap(item);
        Some(item)
    }

    #[inline]
    pub(crate) fn skip_this_lap(&mut self, item: usize) {
        self.set_mark(item, self.mark(item) | OFFERED);
    }

    #[inline]
    pub(crate) fn end_lap(&mut self) {
        self.change_marks(|mark| mark & !OFFERED);
    }
}
