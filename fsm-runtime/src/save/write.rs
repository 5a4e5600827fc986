//! Writing a save.

use core::marker::PhantomData;

use serde::ser::{SerializeMap, SerializeSeq, SerializeStruct};
use serde::{Serialize, Serializer};

use super::format::{Clock, ClockName, KeptInput, Name, Version};
use crate::engine::age::Age;
use crate::engine::clock::{Count, Reading};
use crate::engine::defer::Defer;
use crate::engine::history::Memory;
use crate::engine::kept::{Kept, Room};
use crate::engine::ticket::Ticket;
use crate::{Machine, StateId, Time};

/// Implemented by a machine that derives `Serialize`.
pub trait Store: Machine<Time: Serialize> {
    /// Shows all of the machine. It is called twice for each section of the save, to count and to write.
    fn store(&self, sink: &mut Sink<impl Output, Self>);
}

pub fn serialize<M: Store, S: Serializer>(machine: &M, serializer: S) -> Result<S::Ok, S::Error> {
    let mut save = serializer.serialize_struct("Save", 6)?;
    save.serialize_field("version", &Version)?;
    save.serialize_field("clock", &ClockName::<M::Time>(PhantomData))?;
    let mut own = Field { save: &mut save, result: Ok(()) };
    machine.store(&mut Sink::new(&mut own, Section::Machine));
    own.result?;
    for (key, section) in [("states", Section::States), ("history", Section::History), ("kept", Section::Kept)] {
        save.serialize_field(key, &Listed(machine, section))?;
    }
    save.end()
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Machine,
    States,
    History,
    Kept,
}

/// Where the entries of a section go.
pub trait Output {
    fn entry(&mut self, entry: &impl Serialize);
}

/// Counts them, as binary formats write a list's length first.
impl Output for usize {
    fn entry(&mut self, _: &impl Serialize) {
        *self += 1;
    }
}

struct Field<'a, S: SerializeStruct> {
    save: &'a mut S,
    result: Result<(), S::Error>,
}

impl<S: SerializeStruct> Output for Field<'_, S> {
    fn entry(&mut self, entry: &impl Serialize) {
        self.result = self.save.serialize_field("machine", entry);
    }
}

struct Elements<S: SerializeSeq>(Result<S, S::Error>);

impl<S: SerializeSeq> Output for Elements<S> {
    fn entry(&mut self, entry: &impl Serialize) {
        if let Ok(list) = &mut self.0
            && let Err(error) = list.serialize_element(entry)
        {
            self.0 = Err(error);
        }
    }
}

struct Listed<'a, M>(&'a M, Section);

impl<M: Store> Serialize for Listed<'_, M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut count = 0;
        self.0.store(&mut Sink::new(&mut count, self.1));
        let mut elements = Elements(serializer.serialize_seq(Some(count)));
        self.0.store(&mut Sink::new(&mut elements, self.1));
        elements.0?.end()
    }
}

/// Is shown all of a machine, and passes one section on.
pub struct Sink<'a, O, M> {
    output: &'a mut O,
    section: Section,
    machine: PhantomData<M>,
}

type Clocks<'a> = &'a [(&'static str, Reading)];

impl<'a, O: Output, M: Store> Sink<'a, O, M> {
    fn new(output: &'a mut O, section: Section) -> Self {
        Self { output, section, machine: PhantomData }
    }

    pub fn machine(&mut self, data: Option<&impl Serialize>, clocks: Clocks<'_>) {
        if self.section == Section::Machine {
            self.output.entry(&Record { paused: false, data, clocks: ClockMap::<M::Time>(clocks, PhantomData) });
        }
    }

    pub fn state(&mut self, state: M::StateId, paused: bool, data: Option<&impl Serialize>, clocks: Clocks<'_>) {
        if self.section == Section::States {
            self.output.entry(&Named(state, Record { paused, data, clocks: ClockMap::<M::Time>(clocks, PhantomData) }));
        }
    }

    pub fn history<const N: usize>(&mut self, state: M::StateId, memory: &Memory<M::StateId, N>) {
        if self.section == Section::History && !memory.is_empty() {
            self.output.entry(&Named(state, Remembered(memory)));
        }
    }

    pub fn kept<R: Room<M::Input>, A: Age, K: Ticket, const ITEMS: usize, const AGES: usize, const LIMITS: usize>(
        &mut self,
        kept: &Kept<R, A, K, ITEMS, AGES, LIMITS>,
        items: &[Defer<M::Input>; ITEMS],
        labels: [&'static str; ITEMS],
    ) where
        M::Input: Serialize,
    {
        if self.section == Section::Kept {
            kept.visit(items, |item, input, stamp| {
                let age = M::Time::from_units(stamp.age);
                let limit = stamp.limit.map(M::Time::from_units);
                let item = labels.get(item).copied().unwrap_or_default();
                self.output.entry(&KeptInput { item, input, age, limit, exited: stamp.exited });
            });
        }
    }
}

#[derive(Serialize)]
#[serde(rename = "State")]
struct Record<D, C> {
    paused: bool,
    data: Option<D>,
    clocks: C,
}

struct ClockMap<'a, T>(Clocks<'a>, PhantomData<T>);

impl<T: Time + Serialize> Serialize for ClockMap<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(label, reading)| (label, Clock::<T>::new(label, *reading))))
    }
}

/// A map with one key, so that the name is read before the value whose type it decides.
struct Named<Id, V>(Id, V);

impl<Id: StateId, V: Serialize> Serialize for Named<Id, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(1))?;
        map.serialize_entry(&Name(self.0), &self.1)?;
        map.end()
    }
}

struct Remembered<'a, Id, const N: usize>(&'a Memory<Id, N>);

impl<Id: StateId, const N: usize> Serialize for Remembered<'_, Id, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0.states().count()))?;
        self.0.states().try_for_each(|state| list.serialize_element(&Name(state)))?;
        list.end()
    }
}
