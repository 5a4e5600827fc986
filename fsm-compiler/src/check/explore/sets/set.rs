//! A set of points, a relation between them, or a condition on a point and some choices.

use std::cell::RefCell;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Sub, SubAssign};

use super::table::{AFTER, ALL, AND, BEFORE, IFF, Level, MINUS, NEXT, NONE, NOW, Node, OR, Table, level};

/// What each operation costs besides its nodes, as it stands for the code that asks for it.
const OVERHEAD: usize = 2;

#[derive(Clone, Copy)]
pub struct Set<'t>(Node, &'t RefCell<Table>);

/// One member of a set: the variables that are true in it.
pub struct Member(Vec<Level>);

impl Member {
    pub fn has(&self, bit: usize) -> bool {
        self.0.binary_search(&level(bit, NOW)).is_ok()
    }
}

impl<'t> Set<'t> {
    pub fn empty(table: &'t RefCell<Table>) -> Self {
        Self(NONE, table)
    }

    /// All, or none.
    pub fn constant(self, holds: bool) -> Self {
        Self(if holds { ALL } else { NONE }, self.1)
    }

    pub fn variable(self, level: Level) -> Self {
        Self(self.1.borrow_mut().node(level, NONE, ALL), self.1)
    }

    pub fn is_empty(self) -> bool {
        self.0 == NONE
    }

    /// Whether the budget has run out, so that no set means anything.
    pub fn is_spoilt(self) -> bool {
        self.1.borrow().work == 0
    }

    pub fn spend(self, work: usize) {
        let table = &mut *self.1.borrow_mut();
        table.work = table.work.saturating_sub(work);
    }

    fn apply(self, operation: u32, other: Self) -> Self {
        let table = &mut *self.1.borrow_mut();
        table.work = table.work.saturating_sub(OVERHEAD);
        Self(table.apply(operation, self.0, other.0), self.1)
    }

    pub fn iff(self, other: Self) -> Self {
        self.apply(IFF, other)
    }

    pub fn then_else(self, then: Self, otherwise: Self) -> Self {
        if then == otherwise { then } else { (self & then) | (otherwise - self) }
    }

    pub fn for_some_choices(self) -> Self {
        Self(self.1.borrow_mut().for_some_choices(self.0), self.1)
    }

    pub fn after(self, relation: Self) -> Self {
        Self(self.1.borrow_mut().image(AFTER, self.0, relation.0), self.1)
    }

    pub fn before(self, relation: Self) -> Self {
        Self(self.1.borrow_mut().image(BEFORE, self.0, relation.0), self.1)
    }

    /// The relation in which each bit gets its value, where `self` holds. It still has the choices.
    pub fn setting(self, values: &[Self]) -> Self {
        let (mut changed, mut kept) = (vec![self], ALL);
        self.spend(4 * values.len());
        for (bit, value) in values.iter().enumerate().rev() {
            if *value == self.variable(level(bit, NOW)) {
                kept = self.1.borrow_mut().keeping(bit, kept);
            } else {
                changed.push(self & self.variable(level(bit, NEXT)).iff(*value));
            }
        }
        Self::combine(AND, changed) & Self(kept, self.1)
    }

    pub fn pick(self) -> Option<Member> {
        (!self.is_empty() && !self.is_spoilt()).then(|| Member(self.1.borrow().pick(self.0)))
    }

    pub fn has(self, member: &Member) -> bool {
        self.1.borrow().has(self.0, &member.0)
    }

    /// The set of just one point with so many bits.
    pub fn only(self, member: &Member, bits: usize) -> Self {
        self.spend(4 * bits);
        let table = &mut *self.1.borrow_mut();
        let node = (0..bits).rev().fold(ALL, |rest, bit| match member.has(bit) {
            true => table.node(level(bit, NOW), NONE, rest),
            false => table.node(level(bit, NOW), rest, NONE),
        });
        Self(node, self.1)
    }

    /// `self`, or any of the others.
    pub fn or_any(self, others: impl IntoIterator<Item = Self>) -> Self {
        Self::combine(OR, others.into_iter().chain([self]).collect())
    }

    /// Two by two, so that most operands are small. There is at least one.
    fn combine(operation: u32, mut all: Vec<Self>) -> Self {
        while all.len() > 1 {
            all = all.chunks(2).map(|pair| pair[0].apply(operation, pair[pair.len() - 1])).collect();
        }
        all[0]
    }
}

impl PartialEq for Set<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Not for Set<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self.constant(true) - self
    }
}

macro_rules! operators {
    ($($operation:ident: $trait:ident $method:ident, $assigning:ident $assign:ident;)*) => {$(
        impl $trait for Set<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.apply($operation, other)
            }
        }

        impl $assigning for Set<'_> {
            fn $assign(&mut self, other: Self) {
                *self = self.apply($operation, other);
            }
        }
    )*};
}
operators! {
    AND: BitAnd bitand, BitAndAssign bitand_assign;
    OR: BitOr bitor, BitOrAssign bitor_assign;
    MINUS: Sub sub, SubAssign sub_assign;
}
