//! Names, lists, entries and structs, as serde hands them over. Nothing that is read here is stored.

use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::save::refusal::{BadName, Misnamed};

pub type Keys = &'static [&'static str];

/// Implements `Visitor` by the given methods, and `DeserializeSeed` by asking for that kind of value.
macro_rules! reads {
    ([$($generics:tt)*] $ty:ty, $what:literal, $ask:ident -> $value:ty { $($methods:tt)* }) => {
        impl<'de, $($generics)*> serde::de::DeserializeSeed<'de> for $ty {
            type Value = $value;

            fn deserialize<D: serde::Deserializer<'de>>(self, source: D) -> Result<$value, D::Error> {
                source.$ask(self)
            }
        }

        impl<'de, $($generics)*> serde::de::Visitor<'de> for $ty {
            type Value = $value;

            fn expecting(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str($what)
            }

            $($methods)*
        }
    };
}
pub(super) use reads;

/// A string, which is looked up while it is at hand.
pub struct Name<F>(pub F);

reads!([T, F: FnOnce(&str) -> Result<T, BadName>] Name<F>, "a name", deserialize_str -> T {
    fn visit_str<E: Error>(self, name: &str) -> Result<T, E> {
        (self.0)(name).map_err(|bad| E::custom(Misnamed(bad, name)))
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<T, E> {
        self.visit_str(str::from_utf8(name).map_err(|_| E::custom("the save has a name that is not UTF-8"))?)
    }
});

/// A struct's key. It also says whether the format has only its place among the keys.
pub struct Key<F>(pub Keys, pub F);

reads!([T, F: FnOnce(&str) -> Result<T, BadName>] Key<F>, "a key", deserialize_identifier -> (T, bool) {
    fn visit_str<E: Error>(self, name: &str) -> Result<(T, bool), E> {
        Ok((Name(self.1).visit_str(name)?, false))
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<(T, bool), E> {
        Ok((Name(self.1).visit_bytes(name)?, false))
    }

    fn visit_u64<E: Error>(self, place: u64) -> Result<(T, bool), E> {
        let name = usize::try_from(place).ok().and_then(|place| self.0.get(place));
        Ok((Name(self.1).visit_str(name.unwrap_or(&""))?, true))
    }
});

/// What reads each element of a list.
pub trait Element<'de> {
    fn element<D: Deserializer<'de>>(&mut self, source: D) -> Result<(), D::Error>;
}

/// Gives the list's length.
pub struct List<E>(pub E);

reads!([E: Element<'de>] List<E>, "a list", deserialize_seq -> u32 {
    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<u32, A::Error> {
        let mut length = 0_u32;
        while list.next_element_seed(Next(&mut self.0))?.is_some() {
            length = length.saturating_add(1);
        }
        Ok(length)
    }
});

struct Next<'e, E>(&'e mut E);

impl<'de, E: Element<'de>> DeserializeSeed<'de> for Next<'_, E> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        self.0.element(source)
    }
}

/// What reads a map with one key, which names a state.
pub trait Entry<'de> {
    type Found;

    fn look_up(&mut self, name: &str) -> Result<Self::Found, BadName>;
    fn value<A: MapAccess<'de>>(&mut self, found: Self::Found, map: &mut A) -> Result<(), A::Error>;
}

pub struct Entries<E>(pub E);

impl<'de, E: Entry<'de>> Element<'de> for Entries<E> {
    fn element<D: Deserializer<'de>>(&mut self, source: D) -> Result<(), D::Error> {
        OnlyEntry(&mut self.0).deserialize(source)
    }
}

struct OnlyEntry<'e, E>(&'e mut E);

reads!([E: Entry<'de>] OnlyEntry<'_, E>, "a map with one state's name", deserialize_map -> () {
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let not_one = || Error::custom("each entry of the save's states and history names exactly one state");
        let found = map.next_key_seed(Name(|name: &str| self.0.look_up(name)))?.ok_or_else(not_one)?;
        self.0.value(found, &mut map)?;
        map.next_key::<IgnoredAny>()?.map_or(Ok(()), |_| Err(not_one()))
    }
});

/// What reads one of the format's own structs.
pub trait Record<'de> {
    const NAME: &'static str;
    /// Those of any version, in the order of the one that has the most.
    const KEYS: Keys;
    const OPTIONAL: Keys;

    /// The keys that are to be expected, by what has been read so far.
    fn order(&self) -> Keys;

    /// A value `is_nameless` if the format has not written its key.
    fn value<D: Deserializer<'de>>(&mut self, key: &str, is_nameless: bool, source: D) -> Result<(), D::Error>;

    /// Today's name of a key.
    fn renamed(key: &str) -> &str {
        key
    }
}

pub fn record<'de, R: Record<'de>, D: Deserializer<'de>>(reader: &mut R, source: D) -> Result<(), D::Error> {
    source.deserialize_struct(R::NAME, reader.order(), Fields(reader))
}

struct Fields<'r, R>(&'r mut R);

impl<'de, R: Record<'de>> Visitor<'de> for Fields<'_, R> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "struct {}", R::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let find = |name: &str| R::KEYS.iter().enumerate().find(|it| *it.1 == R::renamed(name)).ok_or(BadName::Key);
        let mut seen = 0_u32;
        while let Some(((nth, key), is_nameless)) = map.next_key_seed(Key(self.0.order(), find))? {
            if seen & (1 << nth) != 0 {
                return Err(Error::duplicate_field(key));
            }
            seen |= 1 << nth;
            map.next_value_seed(Value(&mut *self.0, key, is_nameless))?;
        }
        let lacking =
            R::KEYS.iter().enumerate().find(|(nth, key)| seen & (1 << nth) == 0 && !R::OPTIONAL.contains(key));
        lacking.map_or(Ok(()), |(_, key)| Err(Error::missing_field(key)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        // What serde has buffered, as for an untagged enum, claims to be text whatever it was.
        let has_all = list.size_hint() == Some(R::KEYS.len()) && R::KEYS.contains(&"shape");
        let mut nth = 0;
        while let Some(key) = if has_all { R::KEYS } else { self.0.order() }.get(nth) {
            list.next_element_seed(Value(&mut *self.0, key, true))?.ok_or_else(|| A::Error::missing_field(key))?;
            nth += 1;
        }
        Ok(())
    }
}

struct Value<'r, R>(&'r mut R, &'static str, bool);

impl<'de, R: Record<'de>> DeserializeSeed<'de> for Value<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        self.0.value(self.1, self.2, source)
    }
}
