//! Reads back what [`pack`](super::pack) wrote.

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, Error, IntoDeserializer, Visitor};
use serde::forward_to_deserialize_any;
use serde_json::{Map, Value};

use super::column::{self, Kind, Number};
use crate::reader::{Misread, Reader};

#[derive(Clone, Copy)]
pub(super) enum Unpacker<'a> {
    Json(&'a Value),
    /// One of a column.
    Number(Number),
}

/// More than a run has of anything that is not in a column. Each may take hundreds of bytes once read.
pub(super) const LONGEST_ARRAY: usize = 1_000_000;

enum Items<'a> {
    Array(std::slice::Iter<'a, Value>),
    Column(Number, std::vec::IntoIter<u64>),
}

impl<'a> Iterator for Items<'a> {
    type Item = Unpacker<'a>;

    #[inline]
    fn next(&mut self) -> Option<Unpacker<'a>> {
        match self {
            Items::Array(items) => items.next().map(Unpacker::Json),
            Items::Column(like, all) => {
                all.next().map(|bits| Unpacker::Number(Number { bits, ..*like }))
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match self {
            Items::Array(items) => items.size_hint(),
            Items::Column(_, all) => all.size_hint(),
        }
    }
}

impl<'a> Unpacker<'a> {
    fn items(self) -> Result<Items<'a>, Misread> {
        let items = match self {
            Unpacker::Json(Value::Array(items)) if items.len() > LONGEST_ARRAY => {
                return Err(Misread::custom(format_args!(
                    "an array is over the limit of {LONGEST_ARRAY}"
                )));
            }
            Unpacker::Json(Value::Array(items)) => Some(Items::Array(items.iter())),
            Unpacker::Json(json) => {
                column::unpack(json).map(|(like, all)| Items::Column(like, all.into_iter()))
            }
            Unpacker::Number(_) => None,
        };
        items.ok_or_else(|| Misread::custom("expected an array or a column"))
    }

    fn object(self) -> Result<&'a Map<String, Value>, Misread> {
        match self {
            Unpacker::Json(Value::Object(entries)) => Ok(entries),
            _ => Err(Misread::custom("expected an object")),
        }
    }

    fn float(self) -> Result<f64, Misread> {
        let float = match self {
            Unpacker::Number(number) => (number.kind == Kind::Float).then(|| number.float()),
            Unpacker::Json(json) => json.as_f64().or_else(|| json.as_str()?.parse().ok()),
        };
        float.ok_or_else(|| Misread::custom("expected a number"))
    }
}

fn fields(
    object: &Map<String, Value>,
) -> MapDeserializer<'_, impl Iterator<Item = (&str, Unpacker<'_>)>, Misread> {
    MapDeserializer::new(object.iter().map(|(key, value)| (key.as_str(), Unpacker::Json(value))))
}

impl<'de> IntoDeserializer<'de, Misread> for Unpacker<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Unpacker<'de> {
    type Error = Misread;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        match self {
            Unpacker::Json(Value::Null) => visitor.visit_unit(),
            Unpacker::Json(json) => Reader(json).deserialize_any(visitor),
            Unpacker::Number(number) => match number.kind {
                Kind::Unsigned => visitor.visit_u64(number.bits),
                Kind::Signed => visitor.visit_i64(number.signed()),
                Kind::Float => visitor.visit_f64(number.float()),
                Kind::Truth => visitor.visit_bool(number.bits != 0),
            },
        }
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        visitor.visit_f64(self.float()?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        visitor.visit_f64(self.float()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        match self {
            Unpacker::Json(Value::Null) => visitor.visit_none(),
            some => visitor.visit_some(some),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Misread> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        SeqDeserializer::new(self.items()?).deserialize_any(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Misread> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Misread> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        // serde reads a variant's named fields as a map.
        if let Ok(object) = self.object() {
            return visitor.visit_map(fields(object));
        }
        let pair = |pair: Unpacker<'de>| {
            let mut items = pair.items()?;
            items
                .next()
                .zip(items.next())
                .ok_or_else(|| Misread::custom("expected a key and a value"))
        };
        let pairs = self.items()?.map(pair).collect::<Result<Vec<_>, _>>()?;
        visitor.visit_map(MapDeserializer::new(pairs.into_iter()))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Misread> {
        visitor.visit_map(fields(self.object()?))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Misread> {
        match self {
            Unpacker::Json(Value::String(word)) => {
                visitor.visit_enum(word.as_str().into_deserializer())
            }
            tagged => visitor.visit_enum(MapAccessDeserializer::new(fields(tagged.object()?))),
        }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 char str string bytes byte_buf unit unit_struct
        identifier ignored_any
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Serialize};

    use super::*;
    use crate::save::PIECE;
    use crate::save::pack::Packer;

    #[derive(Debug, Serialize, Deserialize)]
    enum Shape {
        Plain,
        One(u8),
        Two(i16, f32),
        Named { text: String },
    }

    #[test]
    fn every_shape_of_data_comes_back_as_it_was() {
        let odd = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -0.0, 0.1, 7.038531e-26];
        let shapes =
            [Shape::Plain, Shape::One(7), Shape::Two(-3, 0.1), Shape::Named { text: "\"".into() }];
        let data = (
            (odd, odd.repeat(3), odd.map(|n| n as f32), odd.map(|n| n as f32).repeat(3)),
            (vec![i8::MIN; 20], vec![u64::MAX; 20], vec![true; 20], vec![Some(1_u32); 20]),
            (
                [vec![Some(1_u8); 20], vec![None]].concat(),
                BTreeMap::from([((1_u32, 2_u8), shapes)]),
            ),
        );
        // Each length of the text before them brings the pause at another place.
        for length in PIECE - 1_200..PIECE + 20 {
            let (mut packer, mut text) = (Packer::default(), Vec::new());
            while !packer.pack_some(&("a".repeat(length), &data)) {
                text.extend(packer.take());
            }
            text.extend(packer.take());
            let json: Value =
                serde_json::from_slice(&[b"[0", &text[length + 3..]].concat()).unwrap();
            assert!(json[1][1][1]["$u64"].is_string());
            let read = [&Deserialize::deserialize(Unpacker::Json(&json[1])).unwrap(), &data];
            assert_eq!(format!("{:?}", read[0]), format!("{:?}", read[1]));
        }
    }
}
