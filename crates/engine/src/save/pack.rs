//! Writes any state as JSON, with its long runs of numbers as [columns](super::column).
//!
//! It knows no field of any state. A map is an array of pairs, since its keys need not be text.

use serde::ser::{self, Serialize, Serializer};
use serde_json::{Error, Value};

use super::column::{self, Kind, Number};

/// Fewer numbers than this stay readable.
const SHORTEST_COLUMN: usize = 12;

pub(super) fn pack(state: &impl Serialize) -> String {
    state.serialize(Packer).expect("the state is plain data").json()
}

/// A number is not written until it is known whether it belongs to a column.
enum Packed {
    Number(Number),
    Json(String),
}

impl Packed {
    fn json(self) -> String {
        match self {
            Packed::Number(number) => number.json().to_string(),
            Packed::Json(json) => json,
        }
    }
}

type Outcome<T = Packed> = Result<T, Error>;

struct Packer;

macro_rules! numbers {
    ($($method:ident($value:ident: $type:ty) $kind:ident $bits:expr;)*) => {$(
        fn $method(self, $value: $type) -> Outcome {
            Ok(Packed::Number(Number { kind: Kind::$kind, bytes: size_of::<$type>(), bits: $bits }))
        }
    )*};
}

impl Serializer for Packer {
    type Ok = Packed;
    type Error = Error;
    type SerializeSeq = Group;
    type SerializeTuple = Group;
    type SerializeTupleStruct = Group;
    type SerializeTupleVariant = Group;
    type SerializeMap = Group;
    type SerializeStruct = Group;
    type SerializeStructVariant = Group;

    numbers! {
        serialize_bool(n: bool) Truth n.into();
        serialize_u8(n: u8) Unsigned n.into();
        serialize_u16(n: u16) Unsigned n.into();
        serialize_u32(n: u32) Unsigned n.into();
        serialize_u64(n: u64) Unsigned n;
        serialize_i8(n: i8) Signed n as u64;
        serialize_i16(n: i16) Signed n as u64;
        serialize_i32(n: i32) Signed n as u64;
        serialize_i64(n: i64) Signed n as u64;
        serialize_f32(n: f32) Float n.to_bits().into();
        serialize_f64(n: f64) Float n.to_bits();
    }

    fn serialize_char(self, letter: char) -> Outcome {
        self.collect_str(&letter)
    }

    fn serialize_str(self, text: &str) -> Outcome {
        Ok(Packed::Json(Value::from(text).to_string()))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Outcome {
        self.collect_seq(bytes)
    }

    fn serialize_unit(self) -> Outcome {
        Ok(Packed::Json("null".to_owned()))
    }

    fn serialize_none(self) -> Outcome {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        value.serialize(self)
    }

    fn serialize_unit_struct(self, _: &str) -> Outcome {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Outcome {
        Ok(Packed::Json(format!("\"{variant}\"")))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Outcome {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Outcome {
        Ok(tagged(variant, value.serialize(self)?.json()))
    }

    fn serialize_seq(self, _: Option<usize>) -> Outcome<Group> {
        Ok(Group::default())
    }

    fn serialize_tuple(self, _: usize) -> Outcome<Group> {
        Ok(Group::default())
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Outcome<Group> {
        Ok(Group::default())
    }

    fn serialize_map(self, _: Option<usize>) -> Outcome<Group> {
        Ok(Group::default())
    }

    fn serialize_struct(self, _: &str, _: usize) -> Outcome<Group> {
        Ok(Group { named: true, ..Group::default() })
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Outcome<Group> {
        Ok(Group { variant: Some(variant), ..Group::default() })
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Outcome<Group> {
        Ok(Group { variant: Some(variant), named: true, ..Group::default() })
    }
}

fn tagged(variant: &str, json: String) -> Packed {
    Packed::Json(format!("{{\"{variant}\":{json}}}"))
}

/// An array or an object, while it is written.
#[derive(Default)]
struct Group {
    variant: Option<&'static str>,
    named: bool,
    /// The items so far, for as long as they are all numbers of the type of `like`.
    numbers: Vec<u64>,
    like: Option<Number>,
    /// Otherwise their JSON, each with a comma after it.
    text: String,
}

impl Group {
    fn push(&mut self, item: Packed) {
        match item {
            Packed::Number(number)
                if self.text.is_empty()
                    && self.like.is_none_or(|like| {
                        (like.kind, like.bytes) == (number.kind, number.bytes)
                    }) =>
            {
                self.like = Some(number);
                self.numbers.push(number.bits);
            }
            item => {
                self.spell_out();
                self.text.extend([&item.json(), ","]);
            }
        }
    }

    fn name(&mut self, key: &str, value: Packed) {
        self.text.extend(["\"", key, "\":", &value.json(), ","]);
    }

    fn spell_out(&mut self) {
        let Some(like) = self.like.take() else { return };
        for bits in self.numbers.drain(..) {
            self.text.extend([&Number { bits, ..like }.json().to_string(), ","]);
        }
    }

    fn close(mut self) -> Outcome {
        let json = match self.like {
            Some(like) if self.numbers.len() >= SHORTEST_COLUMN => {
                column::pack(like, &self.numbers)
            }
            _ => {
                self.spell_out();
                self.text.pop();
                if self.named { ["{", &self.text, "}"] } else { ["[", &self.text, "]"] }.concat()
            }
        };
        Ok(match self.variant {
            Some(variant) => tagged(variant, json),
            None => Packed::Json(json),
        })
    }
}

macro_rules! groups {
    ($($trait:ident $method:ident($($key:ident)?) $add:ident;)*) => {$(
        impl ser::$trait for Group {
            type Ok = Packed;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Outcome<()> {
                value.serialize(Packer).map(|value| self.$add($($key,)? value))
            }

            fn end(self) -> Outcome {
                self.close()
            }
        }
    )*};
}

groups! {
    SerializeSeq serialize_element() push;
    SerializeTuple serialize_element() push;
    SerializeTupleStruct serialize_field() push;
    SerializeTupleVariant serialize_field() push;
    SerializeStruct serialize_field(key) name;
    SerializeStructVariant serialize_field(key) name;
}

impl ser::SerializeMap for Group {
    type Ok = Packed;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Outcome<()> {
        key.serialize(Packer).map(|key| self.text.extend(["[", &key.json(), ","]))
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome<()> {
        value.serialize(Packer).map(|value| self.text.extend([&value.json(), "],"]))
    }

    fn end(self) -> Outcome {
        self.close()
    }
}
