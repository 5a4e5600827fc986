//! Writing a save.
//!
//! Generated code shows its states through one function without type parameters, so only the
//! data's own `Serialize` is compiled for each state.

use core::fmt::{self, Display};

use serde::ser::{SerializeMap, SerializeSeq, SerializeStruct};
use serde::{Serialize, Serializer};

use super::format::{Path, Shown, Text, VERSION, Whole, mark};
use super::tables::{Clock, Described, MACHINE, number};
use crate::engine::clock::{Count, Reading};
use crate::engine::defer::Stamp;
use crate::{StateId, Time};

/// Is shown the machine and then each state, with whether it is paused, its data and its clocks.
pub type Sink<'s, D> = &'s mut dyn FnMut(usize, bool, Option<D>, &[Reading]);

/// Is shown each state that has a history, and what it remembers.
pub type MemorySink<'s, Id> = &'s mut dyn FnMut(usize, &[Option<Id>]);

/// Implemented by a machine that derives `Serialize`.
pub trait Store: Described<Time: Serialize> {
    /// A reference to the data of any one state.
    type Data<'m>: Serialize
    where
        Self: 'm;
    /// The input, if the machine keeps any.
    type Kept: Serialize;

    fn states<'m>(&'m self, see: Sink<'_, Self::Data<'m>>);

    fn histories(&self, _see: MemorySink<'_, Self::StateId>) {}

    fn kept(&self, _see: &mut dyn FnMut(usize, &Self::Kept, Stamp)) {}
}

/// Writes a state's data, apart from that of the others: together they would be slow to optimise.
#[inline(never)]
pub fn data<T: Serialize, S: Serializer>(data: &T, serializer: S) -> Result<S::Ok, S::Error> {
    data.serialize(serializer)
}

pub fn serialize<M: Store, S: Serializer>(machine: &M, serializer: S) -> Result<S::Ok, S::Error> {
    let mut whole = Whole::default();
    machine.states(&mut |state, _, _, _| whole.states += u32::from(state != MACHINE));
    machine.histories(&mut |_, memory| whole.history += u32::from(memory.iter().any(Option::is_some)));
    machine.kept(&mut |_, _, _| whole.kept += 1);

    let mut save = serializer.serialize_struct("Save", 7)?;
    save.serialize_field("version", &VERSION)?;
    save.serialize_field("clock", M::Time::CLOCK_NAME)?;
    let mut own = Ok(());
    machine.states(&mut |state, paused, data, clocks| {
        if state == MACHINE {
            own = save.serialize_field("machine", &State::<M> { state, paused, data, clocks });
        }
    });
    own?;
    save.serialize_field("states", &List(machine, Section::States, whole.states))?;
    save.serialize_field("history", &List(machine, Section::History, whole.history))?;
    save.serialize_field("kept", &List(machine, Section::Kept, whole.kept))?;
    save.serialize_field("whole", &whole)?;
    save.end()
}

enum Section {
    States,
    History,
    Kept,
}

/// With its length, which binary formats write first.
struct List<'m, M>(&'m M, Section, u32);

impl<M: Store> Serialize for List<'_, M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(machine, section, length) = self;
        let mut list = serializer.serialize_seq(Some(*length as usize));
        match section {
            Section::States => machine.states(&mut |state, paused, data, clocks| {
                if state != MACHINE {
                    add(&mut list, &Named(Path(M::TABLES, state), State::<M> { state, paused, data, clocks }));
                }
            }),
            Section::History => machine.histories(&mut |state, memory| {
                if memory.iter().any(Option::is_some) {
                    add(&mut list, &Named(Path(M::TABLES, state), Remembered::<M>(memory)));
                }
            }),
            Section::Kept => machine.kept(&mut |item, input, stamp| add(&mut list, &Kept::<M> { item, input, stamp })),
        }
        list?.end()
    }
}

fn add<S: SerializeSeq>(list: &mut Result<S, S::Error>, element: &impl Serialize) {
    if let Ok(open) = list
        && let Err(error) = open.serialize_element(element)
    {
        *list = Err(error);
    }
}

/// A map with one key, so that the name is read before the value whose type it decides.
struct Named<V>(Path, V);

impl<V: Serialize> Serialize for Named<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(1))?;
        map.serialize_entry(&Text(self.0), &self.1)?;
        map.end()
    }
}

/// Begins a struct with `plain` fields, and two more in a binary format.
fn begin<S: Serializer>(
    serializer: S,
    name: &'static str,
    plain: usize,
) -> Result<(S::SerializeStruct, bool), S::Error> {
    let has_marks = !serializer.is_human_readable();
    Ok((serializer.serialize_struct(name, plain + 2 * usize::from(has_marks))?, has_marks))
}

/// Writes a value of the user's, between its marks if the struct has them.
fn marked<S: SerializeStruct>(
    (record, has_marks): &mut (S, bool),
    key: &'static str,
    shape: Option<u64>,
    value: &impl Serialize,
) -> Result<(), S::Error> {
    if *has_marks {
        record.serialize_field("shape", &shape.map(mark))?;
    }
    record.serialize_field(key, value)?;
    if *has_marks { record.serialize_field("end", &shape.map(mark)) } else { Ok(()) }
}

struct State<'m, 'c, M: Store + 'm> {
    state: usize,
    paused: bool,
    data: Option<M::Data<'m>>,
    clocks: &'c [Reading],
}

impl<M: Store> Serialize for State<'_, '_, M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut record, row) = (begin(serializer, "State", 3)?, M::TABLES.row(self.state));
        record.0.serialize_field("paused", &self.paused)?;
        marked(&mut record, "data", row.data.map(|data| data.shape), &self.data)?;
        record.0.serialize_field("clocks", &Clocks(self))?;
        record.0.end()
    }
}

struct Clocks<S>(S);

impl<M: Store> Serialize for Clocks<&State<'_, '_, M>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(M::TABLES.row(self.0.state).clocks.iter().zip(self.0.clocks).map(|(clock, reading)| {
            let label = match *clock {
                Clock::Cooldown { of, .. } => Label(Clock::COOLDOWN_OF, Path(M::TABLES, of), "", ""),
                _ => Label(clock.label(), Path(M::TABLES, MACHINE), "", ""),
            };
            (Text(label), Shown::<M::Time>::new(*reading, matches!(clock, Clock::Age)))
        }))
    }
}

/// Words around a state. The machine's path is empty.
struct Label(&'static str, Path, &'static str, &'static str);

impl Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}{}", self.0, self.1, self.2, self.3)
    }
}

struct Remembered<'m, M: Store>(&'m [Option<M::StateId>]);

impl<M: Store> Serialize for Remembered<'_, M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut states = self.0.iter().flatten();
        let mut list = serializer.serialize_seq(Some(states.clone().count()))?;
        states.try_for_each(|state| list.serialize_element(&Text(Path(M::TABLES, number(Some(state.index()))))))?;
        list.end()
    }
}

struct Kept<'m, M: Store> {
    item: usize,
    input: &'m M::Kept,
    stamp: Stamp,
}

impl<M: Store> Serialize for Kept<'_, M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut record, defer) = (begin(serializer, "Kept", 5)?, M::TABLES.defers.get(self.item));
        let (state, label) = defer.map_or((MACHINE, ""), |defer| (defer.state, defer.label));
        let label = Label("", Path(M::TABLES, state), if state == MACHINE { "" } else { ": " }, label);
        record.0.serialize_field("defer", &Text(label))?;
        marked(&mut record, "input", defer.map(|defer| defer.shape), self.input)?;
        record.0.serialize_field("age", &M::Time::from_units(self.stamp.age))?;
        record.0.serialize_field("limit", &self.stamp.limit.map(M::Time::from_units))?;
        record.0.serialize_field("exited", &self.stamp.exited)?;
        record.0.end()
    }
}
