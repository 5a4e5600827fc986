//! The little Rust that a chart holds. Every value is a `u32`.

use super::{Cond, Id};
use crate::program::protocol::Input;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Field {
    pub state: Id,
    pub index: usize,
}

/// Something that code can read and change.
#[derive(Debug, Clone, Copy)]
pub enum Slot {
    /// One of the context's numbers.
    Dial(usize),
    Field(Field),
}

#[derive(Debug, Clone)]
pub enum Number {
    Literal(u32),
    Read(Slot),
    /// One of the context's numbers, with something added.
    AboveDial {
        dial: usize,
        by: u32,
    },
    Bound(Binder),
    /// `self.is(…)`, as zero or one.
    Is(Cond),
    TimeIn(Id),
    CooldownLeft(Id),
}

/// What in a rule can bind a number to a name.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Binder {
    Input,
    Guard,
    Arm,
    BranchGuard,
}

impl Binder {
    pub const ALL: [Self; 4] = [Self::Input, Self::Guard, Self::Arm, Self::BranchGuard];
}

/// A number that, if it has a label, logs when it is evaluated.
#[derive(Debug, Clone)]
pub struct Expr {
    pub number: Number,
    pub label: Option<String>,
}

/// `expr % modulus < below`. Only the guard of an arm can log.
#[derive(Debug, Clone)]
pub struct Guard {
    pub expr: Expr,
    pub modulus: u32,
    pub below: u32,
    pub form: GuardForm,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum GuardForm {
    Plain,
    /// One `let`, which binds the remainder.
    Let,
    /// A `let` that binds the whole number, and then `&&` and the test.
    Chain,
}

impl Guard {
    pub fn binds(&self) -> bool {
        self.form != GuardForm::Plain
    }

    /// What the guard binds, or would, if it holds for this value of its expression.
    pub fn judge(&self, value: u32) -> Option<u32> {
        let rest = value % self.modulus;
        (rest < self.below).then_some(if self.form == GuardForm::Let { rest } else { value })
    }
}

/// Logs its label and all that it can see, and then adds one to a slot.
#[derive(Debug, Clone)]
pub struct Block {
    pub label: String,
    /// The bindings and the machine's answers that it logs after the data.
    pub shown: Vec<Number>,
    pub bump: Option<Slot>,
    /// The fields around it that it cannot see, because it is written in a part.
    pub unseen: Vec<Field>,
}

#[derive(Debug, Clone)]
pub enum Time {
    Literal(u32),
    /// `expr % Time::SPREAD + least`.
    Computed {
        expr: Expr,
        least: u32,
    },
}

impl Time {
    pub const SPREAD: u32 = 4;
}

#[derive(Debug, Clone)]
pub enum Raise {
    Plain(Input),
    /// `Hit(number % Input::PAYLOADS)`.
    Hit(Number),
}
