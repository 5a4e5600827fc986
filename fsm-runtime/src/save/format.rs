//! The small pieces that writing and reading share.

use core::fmt::{self, Display};

use serde::{Deserialize, Serialize, Serializer};

use super::tables::Tables;
use crate::Time;
use crate::engine::clock::{Reading, SPENT, WAITING};

/// The number of the format that this release writes. It reads all from 1 on.
pub const VERSION: u32 = 2;

/// What stands before each name of a path. No name of format 1 has one.
pub const SEPARATOR: char = '/';

/// A hash of what a value is made of, which binary formats get before and after the value.
///
/// The first refuses a value that would be misread. The second lets a reader find the end of a value whose
/// type it no longer has, and notices one that was read short or long.
pub type Mark = [u8; 8];

pub fn mark(shape: u64) -> Mark {
    shape.to_le_bytes()
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename = "Clock", rename_all = "lowercase")]
pub enum Shown<T> {
    Left(T),
    Waiting,
    Spent,
    Elapsed(T),
}

impl<T: Time> Shown<T> {
    pub fn new(reading: Reading, counts_up: bool) -> Self {
        match reading {
            units if counts_up => Self::Elapsed(T::from_units(units)),
            WAITING => Self::Waiting,
            SPENT => Self::Spent,
            units => Self::Left(T::from_units(units)),
        }
    }

    pub fn reading(self) -> Reading {
        match self {
            Self::Left(time) | Self::Elapsed(time) => time.units(),
            Self::Waiting => WAITING,
            Self::Spent => SPENT,
        }
    }
}

/// How many entries each list has. It is a struct and its key sorts last, so that even TOML ends with it.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Whole {
    pub states: u32,
    pub history: u32,
    pub kept: u32,
}

/// Where a state stands: `/Body/Slam/WindUp`.
#[derive(Clone, Copy)]
pub struct Path(pub &'static Tables, pub usize);

impl Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(tables, state) = *self;
        tables.parent(state).map_or(Ok(()), |up| write!(f, "{}{SEPARATOR}{}", Self(tables, up), tables.row(state).name))
    }
}

/// A string in every format, where an enum would be a number in some.
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}
