//! Reading a save into inline lists, before any of it is checked against the chart.

use core::fmt;
use core::marker::PhantomData;

use serde::Deserialize;
use serde::de::{self, DeserializeOwned, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::format::{Clock, ClockName, KeptInput, Name, Version, look_up};
use crate::Machine;

pub(super) type Id<L> = <<L as Load>::Machine as Machine>::StateId;
pub(super) type Time<L> = <<L as Load>::Machine as Machine>::Time;

/// Implemented by a private enum of all the states' data, for a machine that derives `Deserialize`.
pub trait Load: Sized {
    type Machine: Machine<Time: DeserializeOwned>;
    /// The data of the machine itself, and the input if it keeps any. Otherwise [`NoData`].
    type OwnData: DeserializeOwned;
    type Input;
    /// The labels of all clocks, and of the `defer` items in their order.
    const CLOCKS: &'static [&'static str];
    const DEFERS: &'static [&'static str];
    /// The states that have a history.
    const HISTORIES: &'static [Id<Self>];

    /// Reads the map's next value, with the type of data that the state has.
    fn record<'de, A: MapAccess<'de>, const CLOCKS: usize>(
        state: Id<Self>,
        map: &mut A,
    ) -> Result<Record<Self, Self, CLOCKS>, A::Error>;

    /// Reads a kept input. Inputs that borrow are read as such, and give `None` for a variant that cannot be kept.
    fn input<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Self::Input>, D::Error>;
}

/// Skips the data that a state no longer has, as serde skips a field that a struct no longer has.
pub type NoData = IgnoredAny;

#[derive(Deserialize)]
#[serde(rename = "Save", deny_unknown_fields, bound = "")]
pub(super) struct Whole<
    L: Load,
    const STATES: usize,
    const CLOCKS: usize,
    const HISTORIES: usize,
    const WIDTH: usize,
    const KEPT: usize,
> {
    #[serde(rename = "version")]
    _version: Version,
    #[serde(rename = "clock")]
    _clock: ClockName<Time<L>>,
    pub machine: Record<L, L::OwnData, CLOCKS>,
    pub states: List<SavedState<L, CLOCKS>, STATES>,
    pub history: Histories<L, HISTORIES, WIDTH>,
    pub kept: List<SavedInput<L>, KEPT>,
}

pub(super) type SavedInput<L> = KeptInput<Item<L>, Input<L>, Time<L>>;

#[derive(Deserialize)]
#[serde(rename = "State", deny_unknown_fields, bound = "D: Deserialize<'de>")]
pub struct Record<L: Load, D, const CLOCKS: usize> {
    pub(super) paused: bool,
    pub(super) data: Option<D>,
    pub(super) clocks: Clocks<L, CLOCKS>,
}

impl<L: Load, const CLOCKS: usize> Record<L, L, CLOCKS> {
    pub fn read<'de, A: MapAccess<'de>, D: Deserialize<'de>>(map: &mut A, wrap: fn(D) -> L) -> Result<Self, A::Error> {
        let Record::<L, D, CLOCKS> { paused, data, clocks } = map.next_value()?;
        Ok(Self { paused, data: data.map(wrap), clocks })
    }

    pub fn read_without_data<'de, A: MapAccess<'de>>(map: &mut A) -> Result<Self, A::Error> {
        let Record::<L, NoData, CLOCKS> { paused, clocks, .. } = map.next_value()?;
        Ok(Self { paused, data: None, clocks })
    }
}

pub(super) struct SavedState<L: Load, const CLOCKS: usize> {
    pub state: Id<L>,
    pub record: Record<L, L, CLOCKS>,
    /// Whether the machine being built has found a place for it.
    pub placed: bool,
}

type Labelled<L> = (&'static str, Clock<Time<L>>);
pub(super) struct Clocks<L: Load, const N: usize>(pub [Option<Labelled<L>>; N]);
pub(super) struct List<T, const N: usize>(pub [Option<T>; N]);
/// In the order of [`Load::HISTORIES`].
pub(super) struct Histories<L: Load, const N: usize, const WIDTH: usize>(pub [Option<List<Name<Id<L>>, WIDTH>>; N]);
/// A `defer` item's number.
pub(super) struct Item<L>(pub usize, PhantomData<L>);
pub(super) struct Input<L: Load>(pub Option<L::Input>);
struct Label<L>(&'static str, PhantomData<L>);
/// A state's name and its history; `None` if it has none in this chart.
struct History<L: Load, const WIDTH: usize>(Option<(usize, List<Name<Id<L>>, WIDTH>)>);

impl<'de, L: Load> Deserialize<'de> for Item<L> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let find = |name: &str| Some(Self(L::DEFERS.iter().position(|label| *label == name)?, PhantomData));
        look_up(deserializer, "keeps an input for an unknown item", find)
    }
}

impl<'de, L: Load> Deserialize<'de> for Input<L> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        L::input(deserializer).map(Self)
    }
}

impl<'de, L: Load> Deserialize<'de> for Label<L> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let find = |name: &str| Some(Self(L::CLOCKS.iter().find(|label| **label == name)?, PhantomData));
        look_up(deserializer, "has an unknown timer or lock", find)
    }
}

/// The visitor of whatever it names.
struct Reads<T>(PhantomData<T>);

/// Implements `Deserialize` by one method of a visitor.
macro_rules! reads {
    ([$($generics:tt)*] $ty:ty, $what:literal, $ask:ident, $visit:ident($input:ident: $access:ident) $body:block) => {
        impl<'de, $($generics)*> Deserialize<'de> for $ty {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.$ask(Reads::<Self>(PhantomData))
            }
        }

        impl<'de, $($generics)*> Visitor<'de> for Reads<$ty> {
            type Value = $ty;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str($what)
            }

            fn $visit<A: $access<'de>>(self, mut $input: A) -> Result<$ty, A::Error> $body
        }
    };
}

reads!([T: Deserialize<'de>, const N: usize] List<T, N>, "a list", deserialize_seq, visit_seq(list: SeqAccess) {
    let mut places = [const { None }; N];
    let mut free = places.iter_mut();
    while let Some(element) = list.next_element()? {
        let complaint =
            "the save lists more than this machine can hold: a stack is overfull, or the combination is impossible";
        *free.next().ok_or_else(|| de::Error::custom(complaint))? = Some(element);
    }
    Ok(List(places))
});

reads!([L: Load, const N: usize] Clocks<L, N>, "a map of clocks", deserialize_map, visit_map(map: MapAccess) {
    let mut places = [None; N];
    let mut free = places.iter_mut();
    while let Some((Label::<L>(label, _), clock)) = map.next_entry()? {
        let surplus = || {
            de::Error::custom(format_args!("the save gives a state the timer or lock `{label}`, which is one too many"))
        };
        *free.next().ok_or_else(surplus)? = Some((label, clock));
    }
    Ok(Clocks(places))
});

reads!([L: Load, const N: usize] SavedState<L, N>, "a named state", deserialize_map, visit_map(map: MapAccess) {
    only_entry(&mut map, |state, map| Ok(SavedState { state, record: L::record(state, map)?, placed: false }))
});

reads!([L: Load, const N: usize] History<L, N>, "a named history", deserialize_map, visit_map(map: MapAccess) {
    only_entry(&mut map, |state: Id<L>, map| match L::HISTORIES.iter().position(|other| *other == state) {
        Some(index) => map.next_value().map(|states| History(Some((index, states)))),
        None => map.next_value::<IgnoredAny>().map(|_| History(None)),
    })
});

reads!([L: Load, const N: usize, const W: usize] Histories<L, N, W>, "a list",
    deserialize_seq, visit_seq(list: SeqAccess) {
    let mut places = [const { None }; N];
    while let Some(History::<L, W>(entry)) = list.next_element()? {
        if entry.and_then(|(index, states)| places.get_mut(index)?.replace(states)).is_some() {
            return Err(de::Error::custom("the save has two histories for one state"));
        }
    }
    Ok(Histories(places))
});

fn only_entry<'de, A: MapAccess<'de>, Id: crate::StateId, T>(
    map: &mut A,
    value: impl FnOnce(Id, &mut A) -> Result<T, A::Error>,
) -> Result<T, A::Error> {
    let not_one = || de::Error::custom("each entry of the save's states and history names exactly one state");
    let Name(state) = map.next_key()?.ok_or_else(not_one)?;
    let value = value(state, map)?;
    map.next_key::<IgnoredAny>()?.map_or(Ok(value), |_| Err(not_one()))
}
