//! The inputs that `defer` items keep.
//!
//! Each item keeps at most one input, and has room only for what cannot be known from the chart:
//! `defer Jump;` needs neither the input nor an age.

use super::clock::Count;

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
const EXITED: u16 = 1;
/// Set in an item's mark while a pass of offers has been by it. Never set between calls.
const OFFERED: u16 = 2;
/// The rest of a mark is a rank in these steps: one for the oldest input, two for the next, and
/// none for an item that keeps nothing.
const RANK: u16 = 4;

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
    fn stamp<A: Count>(&self, mark: u16, ages: &[A], limits: &[A]) -> Stamp {
        let limit = match self.limit {
            Limit::Exit => None,
            Limit::Fixed(units) => Some(units),
            Limit::At(at) => limits.get(at).map(|limit| limit.units()),
        };
        let age = self.age.and_then(|at| ages.get(at)).map_or(0, |age| age.units());
        Stamp { age, limit, exited: mark & EXITED != 0 }
    }
}

/// A [`Kept`] and its items, lent without their sizes.
pub struct Shelf<'a, I, A, K> {
    items: &'a [Defer<I>],
    marks: &'a mut [K],
    inputs: &'a mut [Option<I>],
    ages: &'a mut [A],
    limits: &'a mut [A],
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

    /// Keeps an input as the newest of all, in place of the one that the item had.
    #[inline]
    pub(crate) fn keep(&mut self, item: usize, input: I, stamp: Stamp) {
        self.forget(item);
        let newest = self.marks().max().unwrap_or(0) / RANK;
        self.set_mark(item, (newest + 1) * RANK + if stamp.exited { EXITED } else { 0 });
        self.set_times(item, stamp.age, stamp.limit);
        self.give_back(item, input);
    }

    /// Moves a lent input to another item, with its age, unless that one has a newer input.
    pub(crate) fn pass_on(&mut self, from: usize, to: usize, input: I, limit: Option<u128>) {
        if self.rank(to) > self.rank(from) {
            return self.forget(from);
        }
        self.forget(to);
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

    pub(crate) fn clear(&mut self) {
        (0..self.items.len()).for_each(|item| self.forget(item));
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

    /// The item with the oldest input that this pass has not offered, which now counts as offered.
    #[inline]
    pub(crate) fn next_to_offer(&mut self) -> Option<usize> {
        let waiting = self.marks().enumerate().filter(|(_, mark)| *mark != 0 && mark & OFFERED == 0);
        let (item, _) = waiting.min_by_key(|(_, mark)| *mark)?;
        self.skip_this_pass(item);
        Some(item)
    }

    #[inline]
    pub(crate) fn skip_this_pass(&mut self, item: usize) {
        self.set_mark(item, self.mark(item) | OFFERED);
    }

    #[inline]
    pub(crate) fn end_pass(&mut self) {
        self.change_marks(|mark| mark & !OFFERED);
    }
}
