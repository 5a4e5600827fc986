//! Writes a state's struct under a name that no patch changes. RON can be told to write that name, and then insists on it.

use serde::{Serialize, Serializer};

pub const DATA: &str = "Data";

/// For data that is read field by field.
#[inline(never)]
pub fn fields<T: Serialize, S: Serializer>(data: &T, serializer: S) -> Result<S::Ok, S::Error> {
    data.serialize(Unnamed(serializer))
}

struct Unnamed<S>(S);

macro_rules! pass_on {
    ($($method:ident $(<$value:ident>)? ($($name:ident: $ty:ty),*) $result:ident;)*) => {$(
        fn $method $(<$value: Serialize + ?Sized>)? (self, $($name: $ty),*) -> Result<S::$result, S::Error> {
            self.0.$method($($name),*)
        }
    )*};
}

type Name = &'static str;

impl<S: Serializer> Serializer for Unnamed<S> {
    type Ok = S::Ok;
    type Error = S::Error;
    type SerializeSeq = S::SerializeSeq;
    type SerializeTuple = S::SerializeTuple;
    type SerializeTupleStruct = S::SerializeTupleStruct;
    type SerializeTupleVariant = S::SerializeTupleVariant;
    type SerializeMap = S::SerializeMap;
    type SerializeStruct = S::SerializeStruct;
    type SerializeStructVariant = S::SerializeStructVariant;

    fn serialize_struct(self, _: Name, length: usize) -> Result<S::SerializeStruct, S::Error> {
        self.0.serialize_struct(DATA, length)
    }

    fn collect_str<T: core::fmt::Display + ?Sized>(self, value: &T) -> Result<S::Ok, S::Error> {
        self.0.collect_str(value)
    }

    // The derive calls none of these.
    pass_on! {
        serialize_bool(value: bool) Ok; serialize_char(value: char) Ok;
        serialize_i8(value: i8) Ok; serialize_i16(value: i16) Ok; serialize_i32(value: i32) Ok; serialize_i64(value: i64) Ok;
        serialize_u8(value: u8) Ok; serialize_u16(value: u16) Ok; serialize_u32(value: u32) Ok; serialize_u64(value: u64) Ok;
        serialize_f32(value: f32) Ok; serialize_f64(value: f64) Ok;
        serialize_str(value: &str) Ok; serialize_bytes(value: &[u8]) Ok;
        serialize_none() Ok; serialize_some<T>(value: &T) Ok;
        serialize_unit() Ok; serialize_unit_struct(name: Name) Ok;
        serialize_unit_variant(name: Name, index: u32, variant: Name) Ok;
        serialize_newtype_struct<T>(name: Name, value: &T) Ok;
        serialize_newtype_variant<T>(name: Name, index: u32, variant: Name, value: &T) Ok;
        serialize_seq(length: Option<usize>) SerializeSeq; serialize_map(length: Option<usize>) SerializeMap;
        serialize_tuple(length: usize) SerializeTuple;
        serialize_tuple_struct(name: Name, length: usize) SerializeTupleStruct;
        serialize_tuple_variant(name: Name, index: u32, variant: Name, length: usize) SerializeTupleVariant;
        serialize_struct_variant(name: Name, index: u32, variant: Name, length: usize) SerializeStructVariant;
    }
}
