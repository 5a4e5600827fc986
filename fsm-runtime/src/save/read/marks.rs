//! The marks around a value of the user's, in a format that writes no names.

use core::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny, SeqAccess, Visitor};

use crate::save::format::{Mark, mark};
use crate::save::refusal::Refusal;

#[derive(Default)]
pub struct Marks {
    /// What stood before the value. `None` where the format has names, or the save has no marks.
    shape: Option<Mark>,
    /// Whether the value could not be skipped, so that its end must be searched for.
    is_lost: bool,
}

impl Marks {
    pub fn read_shape<'de, D: Deserializer<'de>>(&mut self, is_nameless: bool, source: D) -> Result<(), D::Error> {
        self.shape = Option::deserialize(source)?.filter(|_| is_nameless);
        Ok(())
    }

    pub fn are_there(&self) -> bool {
        self.shape.is_some()
    }

    /// Whether the value was written with another shape than this.
    pub fn differ_from(&self, shape: Option<u64>) -> bool {
        self.are_there() && self.shape != shape.map(mark)
    }

    /// Postcard and bincode cannot skip a value, and say so before they take a byte of it.
    pub fn skip<'de, D: Deserializer<'de>>(&mut self, source: D) -> Result<(), D::Error> {
        let skipped = IgnoredAny::deserialize(source).map(drop);
        self.is_lost = skipped.is_err() && self.are_there();
        if self.is_lost { Ok(()) } else { skipped }
    }

    pub fn read_end<'de, D: Deserializer<'de>>(&self, misread: Refusal, source: D) -> Result<(), D::Error> {
        match self.shape {
            Some(shape) if self.is_lost => source.deserialize_tuple(usize::MAX, Search(shape)),
            Some(shape) => match Option::<Mark>::deserialize(source) {
                Ok(Some(end)) if end == shape => Ok(()),
                _ => Err(Error::custom(misread)),
            },
            None => Option::<Mark>::deserialize(source).map(drop),
        }
    }
}

/// Takes bytes up to the end of a mark.
struct Search(Mark);

impl<'de> Visitor<'de> for Search {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the end of a value that is dropped")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut bytes: A) -> Result<(), A::Error> {
        let mut last = 0_u64;
        while let Some(byte) = bytes.next_element::<u8>()? {
            last = last >> 8 | u64::from(byte) << 56;
            if mark(last) == self.0 {
                return Ok(());
            }
        }
        Err(Error::custom(Refusal::CutShort))
    }
}
