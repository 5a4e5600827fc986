//! Keeping, ageing, lending and forgetting inputs, however many are kept.

use super::age::Age;
use super::defer::{Defer, Limit, Stamp, Store};
use super::ticket::{self, EXITED, OFFERED, Ticket};

/// A [`Kept`](super::kept::Kept) and its items, lent without their sizes.
pub struct Shelf<'a, I, A, K> {
    pub(super) items: &'a [Defer<I>],
    pub(super) line: &'a mut [K],
    pub(super) inputs: &'a mut [Option<I>],
    pub(super) ages: &'a mut [A],
    pub(super) limits: &'a mut [A],
}

impl<I, A: Age, K: Ticket> Shelf<'_, I, A, K> {
    /// The ticket at a place in the line; zero past its end.
    #[inline(always)]
    fn ticket(&self, place: usize) -> usize {
        if place < self.line.len() { self.line[place].bits() } else { 0 }
    }

    #[inline(always)]
    fn set_ticket(&mut self, place: usize, bits: usize) {
        if place < self.line.len() {
            self.line[place] = K::from_bits(bits);
        }
    }

    /// The item's place in the line, or else the line's end.
    #[inline]
    fn place_of(&self, item: usize) -> usize {
        ticket::place_in(self.line, item)
    }

    /// `None` if the item keeps nothing.
    #[inline]
    pub(crate) fn stamp(&self, item: usize) -> Option<Stamp> {
        match self.ticket(self.place_of(item)) {
            0 => None,
            bits => Some(self.items.get(item)?.stamp(bits, self.ages, self.limits)),
        }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn limit(&self, item: usize) -> Option<Limit> {
        self.items.get(item).map(|defer| defer.limit)
    }

    /// Stores all that an item has room for.
    #[inline(always)]
    fn fill(&mut self, item: usize, input: Option<I>, age: A, limit: A) {
        if item >= self.items.len() {
            return;
        }
        let defer = &self.items[item];
        if let Store::At(at) = defer.input
            && at < self.inputs.len()
        {
            self.inputs[at] = input;
        }
        if let Some(at) = defer.age
            && at < self.ages.len()
        {
            self.ages[at] = age;
        }
        if let Limit::At(at) = defer.limit
            && at < self.limits.len()
        {
            self.limits[at] = limit;
        }
    }

    /// Keeps an input as the newest of all, in an item that keeps nothing.
    #[inline]
    pub(crate) fn keep(&mut self, item: usize, input: I, stamp: Stamp) {
        self.set_ticket(self.place_of(item), ticket::of_item(item) | if stamp.exited { EXITED } else { 0 });
        self.fill(item, Some(input), A::from_units(stamp.age), A::from_units(stamp.limit.unwrap_or(0)));
    }

    /// Keeps an input that has just come, in place of any that the item has.
    #[inline]
    pub(crate) fn keep_anew(&mut self, item: usize, input: I, limit: Option<u128>) {
        self.forget(item);
        self.keep(item, input, Stamp { age: 0, limit, exited: false });
    }

    /// Whether `item` keeps a newer input than `other`, which keeps one.
    #[inline]
    pub(crate) fn is_newer(&self, item: usize, other: usize) -> bool {
        let place = self.place_of(item);
        self.ticket(place) != 0 && place > self.place_of(other)
    }

    /// Moves a lent input, with its age, to an item that keeps nothing.
    pub(crate) fn pass_on(&mut self, from: usize, to: usize, input: I, limit: Option<u128>) {
        let age = self.stamp(from).map_or(0, |stamp| stamp.age);
        self.set_ticket(self.place_of(from), ticket::of_item(to) | OFFERED);
        self.fill(to, Some(input), A::from_units(age), A::from_units(limit.unwrap_or(0)));
        self.fill(from, None, A::ZERO, A::ZERO);
    }

    /// Lets the item keep its lent input as before, in a state that is active again.
    #[inline]
    pub(crate) fn keep_on(&mut self, item: usize, input: I) {
        self.set_ticket(self.place_of(item), ticket::of_item(item) | OFFERED);
        self.give_back(item, input);
    }

    /// Whether the state of an item that keeps an input has been exited.
    #[inline]
    pub(crate) fn has_exited(&self, item: usize) -> bool {
        self.ticket(self.place_of(item)) & EXITED != 0
    }

    /// Takes the input out for an offer. The item still counts as keeping it.
    #[inline(always)]
    pub(crate) fn lend(&mut self, item: usize) -> Option<I> {
        if item >= self.items.len() {
            return None;
        }
        match self.items[item].input {
            Store::Unit(make) => Some(make()),
            Store::At(at) => self.inputs.get_mut(at)?.take(),
        }
    }

    #[inline]
    pub(crate) fn give_back(&mut self, item: usize, input: I) {
        if item < self.items.len()
            && let Store::At(at) = self.items[item].input
            && at < self.inputs.len()
        {
            self.inputs[at] = Some(input);
        }
    }

    #[inline]
    pub(crate) fn forget(&mut self, item: usize) {
        let mut place = ticket::place_in(self.line, item);
        self.fill(item, None, A::ZERO, A::ZERO);
        while self.ticket(place) != 0 {
            let next = place.wrapping_add(1);
            self.set_ticket(place, self.ticket(next));
            place = next;
        }
    }

    /// The item with the oldest input.
    #[inline]
    pub(crate) fn oldest(&self) -> Option<usize> {
        Some(self.ticket(0)).filter(|bits| *bits != 0).map(ticket::item_of)
    }

    /// Returns whether an input is now too old.
    #[inline(always)]
    pub(crate) fn grow_older(&mut self, dt: A::Time) -> bool {
        let (mut any_stale, mut place) = (false, 0);
        loop {
            let item = ticket::item_of(self.ticket(place));
            if item >= self.items.len() {
                return any_stale;
            }
            any_stale |= self.items[item].grow_older(self.ages, self.limits, dt);
            place = place.wrapping_add(1);
        }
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
        let mut place = 0;
        loop {
            let bits = self.ticket(place);
            if bits & OFFERED != 0 {
                place = place.wrapping_add(1);
                continue;
            }
            let item = ticket::item_of(bits);
            let input = self.lend(item)?;
            self.set_ticket(place, bits | OFFERED);
            return Some((item, input));
        }
    }

    #[inline]
    pub(crate) fn skip_this_lap(&mut self, item: usize) {
        let place = self.place_of(item);
        self.set_ticket(place, self.ticket(place) | OFFERED);
    }

    #[inline]
    pub(crate) fn end_lap(&mut self) {
        let mut place = 0;
        while let bits @ 1.. = self.ticket(place) {
            self.set_ticket(place, bits & !OFFERED);
            place = place.wrapping_add(1);
        }
    }
}
