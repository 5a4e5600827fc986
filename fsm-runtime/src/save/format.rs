//! The small pieces that writing and reading share.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::engine::clock::{Reading, SPENT, WAITING};
use crate::{StateId, Time};

/// The number of the format that this release writes.
#[derive(Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
#[derive(Clone)]
pub struct Version;

const VERSION: u32 = 1;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        VERSION
    }
}

impl TryFrom<u32> for Version {
    type Error = UnknownVersion;

    fn try_from(version: u32) -> Result<Self, UnknownVersion> {
        if version == VERSION { Ok(Self) } else { Err(UnknownVersion(version)) }
    }
}

pub struct UnknownVersion(u32);

impl fmt::Display for UnknownVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the save has format version {}, and this release reads only version {VERSION}", self.0)
    }
}

/// `"duration"` or `"ticks"`. It comes before any time, so that a binary format cannot read one as the other.
pub struct ClockName<T>(pub PhantomData<T>);

impl<T: Time> Serialize for ClockName<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(T::CLOCK_NAME)
    }
}

impl<'de, T: Time> Deserialize<'de> for ClockName<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let is_own = |name: &str| (name == T::CLOCK_NAME).then_some(Self(PhantomData));
        look_up(deserializer, "counts time by another clock than this machine:", is_own)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Clock<T> {
    Left(T),
    Waiting,
    Spent,
    Elapsed(T),
}

/// The label of the one clock that counts up.
const TIME_IN: &str = "time in";

impl<T: Time> Clock<T> {
    pub fn new(label: &str, reading: Reading) -> Self {
        match reading {
            units if label == TIME_IN => Self::Elapsed(T::from_units(units)),
            WAITING => Self::Waiting,
            SPENT => Self::Spent,
            units => Self::Left(T::from_units(units)),
        }
    }
}

/// A kept input. `item` is a label such as `Jumping: defer Jump`.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Kept", deny_unknown_fields)]
pub struct KeptInput<L, I, T> {
    pub item: L,
    pub input: I,
    pub age: T,
    pub limit: Option<T>,
    pub exited: bool,
}

/// A state, as its name. That is a string in every format: an enum would be a number in some.
#[derive(Clone, Copy)]
pub struct Name<Id>(pub Id);

impl<Id: StateId> Serialize for Name<Id> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, Id: StateId> Deserialize<'de> for Name<Id> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        look_up(deserializer, "has an unknown state", |name| name.parse().ok().map(Self))
    }
}

/// Reads a string without keeping it. If `find` does not know it, the error is "the save `complaint` `string`".
pub fn look_up<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    complaint: &'static str,
    find: impl FnOnce(&str) -> Option<T>,
) -> Result<T, D::Error> {
    struct LookUp<F>(&'static str, F);

    impl<T, F: FnOnce(&str) -> Option<T>> Visitor<'_> for LookUp<F> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a name")
        }

        fn visit_str<E: de::Error>(self, name: &str) -> Result<T, E> {
            (self.1)(name).ok_or_else(|| E::custom(format_args!("the save {} `{name}`", self.0)))
        }
    }

    deserializer.deserialize_str(LookUp(complaint, find))
}
