//! The little Rust that a chart holds. Every value is a `u32`.

use super::Id;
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

#[derive(Debug, Clone, Copy)]
pub enum Number {
    Literal(u32),
    Read(Slot),
    /// One of the context's numbers, with something added.
    AboveDial {
        dial: usize,
        by: u32,
    },
    /// What the rule's pattern bound.
    Payload,
}

/// A number that, if it has a label, logs when it is evaluated.
#[derive(Debug, Clone)]
pub struct Expr {
    pub number: Number,
    pub label: Option<String>,
}

/// `number % modulus < below`.
#[derive(Debug, Clone, Copy)]
pub struct Guard {
    pub number: Number,
    pub modulus: u32,
    pub below: u32,
}

/// Logs its label and all that it can see, and then adds one to a slot.
#[derive(Debug, Clone)]
pub struct Block {
    pub label: String,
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
