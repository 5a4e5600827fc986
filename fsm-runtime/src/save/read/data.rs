//! A state's data. It is read field by field, so that the chart can fill in those that it lacks.

use core::fmt::{self, Display};

use serde::de::value::{MapDeserializer, UnitDeserializer};
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, forward_to_deserialize_any};

use super::Reader;
use super::pieces::{Key, reads};
use super::states::State;
use crate::save::build::Lane;
use crate::save::changes::Dropped;
use crate::save::plan::At;
use crate::save::refusal::{BadName, Refusal};
use crate::save::saved::Loadable;
use crate::save::tables::{Data, Field as Described, Lack};
use crate::save::unnamed::DATA;

pub struct MaybeData<'d, 's, 'r, M: Loadable> {
    pub state: &'d mut State<'s, 'r, M>,
    pub is_nameless: bool,
}

reads!([M: Loadable] MaybeData<'_, '_, '_, M>, "a state's data, or none", deserialize_option -> () {
    fn visit_none<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_some<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        let State { reader, goal, marks } = self.state;
        let Some(goal) = *goal else { return marks.skip(source) };
        let (at, state) = (goal.at, reader.plan.state(goal.at));
        let data = reader.plan.tables.row(state).data;
        if marks.differ_from(data.map(|data| data.shape)) && (data.is_some() || !goal.is_renamed) {
            return Err(Error::custom(Refusal::Reshaped(reader.plan.name(at))));
        }
        match data {
            None => {
                reader.plan.journal.note(Dropped::Data, state, "");
                marks.skip(source)
            }
            Some(data) if data.is_read_whole => reader.read(at, 0, Some(source)),
            Some(data) if reader.version > 1 => source.deserialize_struct(DATA, data.keys, Fields { reader, at, data }),
            Some(data) if self.is_nameless || reader.is_binary || goal.is_exact => {
                source.deserialize_struct(data.name, data.keys, Fields { reader, at, data })
            }
            // In format 1, RON may have the struct's old name.
            Some(data) => source.deserialize_any(Fields { reader, at, data }),
        }
    }
});

impl<M: Loadable> Reader<'_, M> {
    /// Reads the machine's own data, as serde's derive writes it.
    pub(super) fn own_data<'de, D: Deserializer<'de>>(&mut self, source: D) -> Result<(), D::Error> {
        let at = At::MACHINE;
        match self.plan.tables.row(self.plan.state(at)).data {
            None if self.is_binary => <()>::deserialize(source),
            None => IgnoredAny::deserialize(source).map(drop),
            Some(data) if data.is_read_whole => self.read(at, 0, Some(source)),
            Some(data) => source.deserialize_struct(data.name, data.keys, Fields { reader: self, at, data }),
        }
    }
}

struct Fields<'f, 'r, M: Loadable> {
    reader: &'f mut Reader<'r, M>,
    at: At,
    data: &'static Data,
}

impl<'de, M: Loadable> Visitor<'de> for Fields<'_, '_, M> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "struct {}", self.data.name)
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self { reader, at, data } = self;
        // Only states that a `was` has merged can each bring the same field.
        let may_repeat = reader.plan[at].is_renamed;
        loop {
            let plan = &mut *reader.plan;
            let find = |key: &str| match data.fields.iter().position(|field| field.goes_by(key)) {
                Some(nth) if data.fields.get(nth).is_some_and(|field| field.lack == Lack::Skipped) => Ok(None),
                Some(nth) if plan.has_field(at, nth) && !may_repeat => Err(BadName::FieldTwice(plan.name(at))),
                Some(nth) => Ok(Some(nth)),
                None if data.denies_unknown_fields => Err(BadName::Field(plan.name(at))),
                None => {
                    plan[at].has_lost_a_field = true;
                    plan.journal.note(Dropped::Field, plan.state(at), key);
                    Ok(None)
                }
            };
            match map.next_key_seed(Key(data.keys, find))? {
                Some((Some(nth), _)) => map.next_value_seed(Field(&mut *reader, at, nth))?,
                Some((None, _)) => _ = map.next_value::<IgnoredAny>()?,
                None => return Ok(()),
            }
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        for (nth, _) in self.data.fields.iter().enumerate().filter(|(_, field)| field.lack != Lack::Skipped) {
            if list.next_element_seed(Field(&mut *self.reader, self.at, nth))?.is_none() {
                break;
            }
        }
        Ok(())
    }
}

struct Field<'f, 'r, M: Loadable>(&'f mut Reader<'r, M>, At, usize);

impl<'de, M: Loadable> DeserializeSeed<'de> for Field<'_, '_, M> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        self.0.read(self.1, self.2, Some(source))
    }
}

impl<M: Loadable> Reader<'_, M> {
    /// Reads a field, or all of data that is read whole. With no source, it takes what the type makes of that.
    fn read<'de, D: Deserializer<'de>>(&mut self, at: At, nth: usize, source: Option<D>) -> Result<(), D::Error> {
        let (state, copy) = (self.plan.state(at), self.plan.copy(at));
        if !M::__read(self.draft, (state, copy, nth), source)? {
            return Ok(());
        }
        match self.plan.tables.row(state).data.filter(|data| data.is_read_whole) {
            Some(data) => {
                self.plan[at].is_whole = true;
                (0..data.fields.len()).for_each(|nth| self.plan.note_field(at, nth));
            }
            None => self.plan.note_field(at, nth),
        }
        Ok(())
    }

    /// Serde has the first say about what a saved state lacks, and the last about a new parent's fields.
    pub(super) fn take_serde_defaults<'de, D: Deserializer<'de>>(&mut self) -> Result<(), D::Error> {
        let mut next = Some(At::MACHINE);
        while let Some(at) = next {
            let row = self.plan.tables.row(self.plan.state(at));
            let is_whole = row.data.is_some_and(|data| data.is_read_whole);
            let has_defaults =
                |own: &Described| if is_whole { row.fields().iter().all(|it| it.has_default) } else { own.has_default };
            for (nth, field) in row.fields().iter().enumerate() {
                match field.lack {
                    _ if self.plan.has_field(at, nth) || (!self.plan[at].is_saved && has_defaults(field)) => {}
                    Lack::ByType => self.read::<D>(at, nth, None)?,
                    Lack::Default | Lack::Skipped => self.plan.note_field(at, nth),
                    Lack::Nothing => {}
                }
            }
            next = self.plan.after(at);
        }
        Ok(())
    }
}

/// Reads a field, and says whether it now has a value. With no source, only an `Option` gets one.
#[inline(never)]
pub fn field<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    place: &mut Option<T>,
    source: Option<D>,
) -> Result<bool, D::Error> {
    *place = match source {
        Some(source) => Some(T::deserialize(source)?),
        None => T::deserialize(Absent).ok(),
    };
    Ok(place.is_some())
}

/// The same for a field that has `#[serde(with)]`.
#[inline(never)]
pub fn field_with<'de, T, D: Deserializer<'de>>(
    place: &mut Option<T>,
    source: Option<D>,
    read: impl FnOnce(D) -> Result<T, D::Error>,
) -> Result<bool, D::Error> {
    *place = source.map(read).transpose()?;
    Ok(place.is_some())
}

impl<T, const COPIES: usize> Lane<T, COPIES> {
    /// The same for data that is read whole. JSON writes a `transparent` `None` just as it writes no data.
    #[inline(never)]
    pub fn read<'de, W: DeserializeOwned, D: Deserializer<'de>>(
        &mut self,
        copy: usize,
        source: Option<D>,
        wrap: fn(W) -> T,
    ) -> Result<bool, D::Error> {
        let no_fields = |_| W::deserialize(MapDeserializer::<_, NoValue>::new(core::iter::empty::<(&str, ())>()));
        let data = match source {
            Some(source) => Some(W::deserialize(source)?),
            None => W::deserialize(UnitDeserializer::<NoValue>::new()).or_else(no_fields).ok(),
        };
        Ok(data.and_then(|data| self.put(copy, wrap(data))).is_some())
    }
}

/// Stands for a field that a save lacks.
struct Absent;

impl<'de> Deserializer<'de> for Absent {
    type Error = NoValue;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, NoValue> {
        Err(NoValue)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, NoValue> {
        visitor.visit_none()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

/// An error that costs nothing, as it is expected.
#[derive(Debug)]
struct NoValue;

impl Display for NoValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the save has no value")
    }
}

impl serde::de::StdError for NoValue {}

impl Error for NoValue {
    fn custom<T: Display>(_: T) -> Self {
        Self
    }
}
