//! Writes any state as JSON, with its long runs of numbers as [columns](super::column).
//!
//! It knows no field of any state. A map is an array of pairs, since its keys need not be text.
//!
//! serde cannot pause. So once a piece has been written the packer fails, and notes which item of
//! each array and object it had got to. Given the same value again, it skips to there and goes on.

use std::mem::replace;

use serde::ser::{self, Error as _, Serialize, Serializer};
use serde_json::{Error, Value};

use super::PIECE;
use super::column::{self, Kind, Number};

/// Fewer numbers than this stay readable.
const SHORTEST_COLUMN: usize = 12;

/// It fails only to pause.
type Outcome<T = ()> = Result<T, Error>;

#[derive(Default)]
pub(super) struct Packer {
    /// Each value has a comma after it, which the end of its array or object takes back.
    text: Vec<u8>,
    /// Whether an array has been begun, and has had nothing but `numbers` so far.
    gathering: bool,
    /// They are all of the type of `like`, and wait until it is known whether they make a column.
    numbers: Vec<u64>,
    like: Option<Number>,
    /// Those that have gone into columns since the last taking. They may have made little text.
    packed: usize,
    /// Where it paused, innermost first. Nothing is written until it is back there.
    bookmark: Vec<usize>,
}

impl Packer {
    /// Writes about a [`PIECE`] more of a value, and says whether that was all of it.
    pub fn pack_some(&mut self, value: &impl Serialize) -> bool {
        self.pack(value).is_ok()
    }

    /// Takes out all that has been written but a last comma, which may yet be taken back.
    pub fn take(&mut self) -> Vec<u8> {
        self.packed = 0;
        let comma = self.text.pop_if(|last| *last == b',');
        replace(&mut self.text, Vec::from_iter(comma))
    }

    /// Begins an object, whose entries follow.
    pub fn begin(&mut self) -> &mut Packer {
        self.put("{")
    }

    /// Ends it.
    pub fn end(&mut self) {
        self.close("}");
    }

    /// Begins an entry. Its value is whatever is written next.
    pub fn key(&mut self, key: &str) -> &mut Packer {
        self.put("\"").put(key).put("\":")
    }

    /// Writes it as it is, with no pairs or columns.
    pub fn plain(&mut self, json: &Value) {
        serde_json::to_writer(&mut self.put("").text, json)
            .expect("memory takes whatever is written");
        self.close("");
    }

    fn pack(&mut self, value: &(impl Serialize + ?Sized)) -> Outcome {
        value.serialize(self)
    }

    fn put(&mut self, text: &str) -> &mut Packer {
        if self.gathering {
            self.spell_out();
        }
        if self.bookmark.is_empty() {
            self.text.extend_from_slice(text.as_bytes());
        }
        self
    }

    /// The array is no column after all.
    fn spell_out(&mut self) {
        self.gathering = false;
        self.text.push(b'[');
        let Some(like) = self.like.take() else { return };
        for bits in self.numbers.drain(..) {
            Number { bits, ..like }.write(&mut self.text);
        }
    }

    fn number(&mut self, number: Number) -> Outcome {
        let fits = |like: Number| (like.kind, like.bytes) == (number.kind, number.bytes);
        if self.gathering && self.like.is_none_or(fits) {
            self.like = Some(number);
            self.numbers.push(number.bits);
        } else {
            number.write(&mut self.put("").text);
        }
        Ok(())
    }

    fn array(&mut self) -> Outcome<Group<'_>> {
        self.put("").gathering = self.bookmark.is_empty();
        self.group("]")
    }

    fn group(&mut self, brackets: &'static str) -> Outcome<Group<'_>> {
        let written = self.bookmark.pop().unwrap_or(0);
        Ok(Group { packer: self, brackets, next: 0, written })
    }

    fn close(&mut self, brackets: &str) {
        if self.numbers.len() >= SHORTEST_COLUMN
            && let Some(like) = self.like.take()
        {
            column::pack(like, &self.numbers, &mut self.text);
            self.packed += self.numbers.len();
            self.numbers.clear();
            self.gathering = false;
        } else {
            self.put("").text.pop_if(|last| *last == b',');
            self.put(brackets);
        }
        self.text.push(b',');
    }
}

macro_rules! numbers {
    ($($method:ident($value:ident: $type:ty) $kind:ident $bits:expr;)*) => {$(
        fn $method(self, $value: $type) -> Outcome {
            self.number(Number { kind: Kind::$kind, bytes: size_of::<$type>(), bits: $bits })
        }
    )*};
}

impl<'a> Serializer for &'a mut Packer {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Group<'a>;
    type SerializeTuple = Group<'a>;
    type SerializeTupleStruct = Group<'a>;
    type SerializeTupleVariant = Group<'a>;
    type SerializeMap = Group<'a>;
    type SerializeStruct = Group<'a>;
    type SerializeStructVariant = Group<'a>;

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
        self.plain(&text.into());
        Ok(())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Outcome {
        self.collect_seq(bytes)
    }

    fn serialize_unit(self) -> Outcome {
        self.put("null").close("");
        Ok(())
    }

    fn serialize_none(self) -> Outcome {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        self.pack(value)
    }

    fn serialize_unit_struct(self, _: &str) -> Outcome {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Outcome {
        self.put("\"").put(variant).put("\",");
        Ok(())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Outcome {
        self.pack(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Outcome {
        self.begin().key(variant).pack(value).map(|()| self.end())
    }

    fn serialize_seq(self, _: Option<usize>) -> Outcome<Group<'a>> {
        self.array()
    }

    fn serialize_tuple(self, _: usize) -> Outcome<Group<'a>> {
        self.array()
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Outcome<Group<'a>> {
        self.array()
    }

    fn serialize_map(self, _: Option<usize>) -> Outcome<Group<'a>> {
        self.array()
    }

    fn serialize_struct(self, _: &str, _: usize) -> Outcome<Group<'a>> {
        self.begin().group("}")
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &str,
        _: usize,
    ) -> Outcome<Group<'a>> {
        self.begin().key(variant).put("[").group("]}")
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &str,
        _: usize,
    ) -> Outcome<Group<'a>> {
        self.begin().key(variant).begin().group("}}")
    }
}

/// An array or an object while it is written.
pub(super) struct Group<'a> {
    packer: &'a mut Packer,
    /// Those that end it.
    brackets: &'static str,
    /// The number of its next item, and how many were written before the last pause.
    next: usize,
    written: usize,
}

impl Group<'_> {
    fn item(&mut self, write: &mut dyn FnMut(&mut Packer) -> Outcome) -> Outcome {
        let (index, packer) = (self.next, &mut *self.packer);
        self.next += 1;
        if index < self.written {
            return Ok(());
        }
        let pauses = packer.text.len() + packer.packed >= PIECE && !packer.gathering;
        let outcome = if pauses { Err(Error::custom("paused")) } else { write(packer) };
        outcome.inspect_err(|_| packer.bookmark.push(index))
    }

    fn close(self) -> Outcome {
        self.packer.close(self.brackets);
        Ok(())
    }
}

macro_rules! groups {
    ($($trait:ident $method:ident($($key:ident)?);)*) => {$(
        impl ser::$trait for Group<'_> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Outcome {
                self.item(&mut |packer| packer$(.key($key))?.pack(value))
            }

            fn end(self) -> Outcome {
                self.close()
            }
        }
    )*};
}

groups! {
    SerializeSeq serialize_element();
    SerializeTuple serialize_element();
    SerializeTupleStruct serialize_field();
    SerializeTupleVariant serialize_field();
    SerializeStruct serialize_field(key);
    SerializeStructVariant serialize_field(key);
}

impl ser::SerializeMap for Group<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Outcome {
        self.item(&mut |packer| packer.put("[").pack(key))
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
        self.item(&mut |packer| packer.pack(value).map(|()| packer.close("]")))
    }

    fn end(self) -> Outcome {
        self.close()
    }
}
