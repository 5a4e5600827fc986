//! Typed indices, and the tables that they index.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// An index into one kind of [`Table`].
pub trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$docs:meta])* $name:ident;)*) => {$(
        $(#[$docs])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) usize);

        // The macro runs unoptimised, where only `always` inlines.
        impl Id for $name {
            #[inline(always)]
            fn new(index: usize) -> Self {
                Self(index)
            }

            #[inline(always)]
            fn index(self) -> usize {
                self.0
            }
        }
    )*};
}

ids! {
    /// A state, a region or the machine. They are in written order, so what one holds is a range.
    StateId;
    /// A rule, an `ignore` or a `defer`. They are grouped by state, and in written order within one.
    RuleId;
    /// One thing that a rule can do: an arm, an option, or all of a plain rule. They are grouped by rule.
    BranchId;
    /// A field of a state's data.
    FieldId;
    /// A variant of the input enum.
    VariantId;
    /// A piece of the user's Rust.
    CodeId;
    /// A piece of a pattern that is known only by its text.
    AtomId;
}

/// The machine itself, as the outermost state.
pub const ROOT: StateId = StateId(0);

/// Consecutive ids.
#[derive(Clone, Copy)]
pub struct Ids<I> {
    pub start: I,
    /// Just past the last.
    pub end: I,
}

impl<I: Id> Ids<I> {
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self { start: I::new(start), end: I::new(end) }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<I: Id> Iterator for Ids<I> {
    type Item = I;

    fn next(&mut self) -> Option<I> {
        let id = self.start;
        if id.index() >= self.end.index() {
            return None;
        }
        self.start = I::new(id.index() + 1);
        Some(id)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.end.index().saturating_sub(self.start.index());
        (count, Some(count))
    }
}

impl<I: Id> DoubleEndedIterator for Ids<I> {
    fn next_back(&mut self) -> Option<I> {
        self.end = I::new(self.end.index().checked_sub(1).filter(|last| *last >= self.start.index())?);
        Some(self.end)
    }
}

impl<I: Id> ExactSizeIterator for Ids<I> {}

/// One `T` for each id.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Table<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> Table<I, T> {
    pub fn ids(&self) -> Ids<I> {
        Ids::new(0, self.0.len())
    }

    pub fn values(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }

    /// A table with the same ids, and `value` for each.
    pub fn filled<U: Clone>(&self, value: U) -> Table<I, U> {
        Table(vec![value; self.0.len()], PhantomData)
    }

    pub(crate) fn next_id(&self) -> I {
        I::new(self.0.len())
    }

    pub(crate) fn push(&mut self, value: T) -> I {
        self.0.push(value);
        I::new(self.0.len() - 1)
    }
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I, T> FromIterator<T> for Table<I, T> {
    fn from_iter<All: IntoIterator<Item = T>>(values: All) -> Self {
        Self(Vec::from_iter(values), PhantomData)
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: I) -> &T {
        &self.0.as_slice()[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    #[inline(always)]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0.as_mut_slice()[id.index()]
    }
}
