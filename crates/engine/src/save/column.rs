//! A run of numbers of one type as bytes: `{"$f32": "…"}`, in Base64.
//!
//! The lowest byte of every number comes first, then the next of every one, and so on. Neighbours
//! mostly agree in their high bytes, so this deflates far better than whole numbers in turn.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, to_writer};

/// More than any map has hexes.
const LONGEST: usize = 8_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Unsigned,
    Signed,
    Float,
    Truth,
}

/// A number, as the lowest `bytes` of `bits`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Number {
    pub kind: Kind,
    pub bytes: usize,
    pub bits: u64,
}

const TYPES: [(&str, Kind, usize); 11] = [
    ("$bool", Kind::Truth, 1),
    ("$u8", Kind::Unsigned, 1),
    ("$u16", Kind::Unsigned, 2),
    ("$u32", Kind::Unsigned, 4),
    ("$u64", Kind::Unsigned, 8),
    ("$i8", Kind::Signed, 1),
    ("$i16", Kind::Signed, 2),
    ("$i32", Kind::Signed, 4),
    ("$i64", Kind::Signed, 8),
    ("$f32", Kind::Float, 4),
    ("$f64", Kind::Float, 8),
];

impl Number {
    pub fn signed(self) -> i64 {
        let spare = 64 - 8 * self.bytes;
        (self.bits << spare) as i64 >> spare
    }

    pub fn float(self) -> f64 {
        match self.bytes {
            4 => f32::from_bits(self.bits as u32).into(),
            _ => f64::from_bits(self.bits),
        }
    }

    /// Writes it on its own, with a comma. JSON has no number that is not finite, so those are text.
    pub fn write(self, text: &mut Vec<u8>) {
        let written = match self.kind {
            Kind::Unsigned => to_writer(&mut *text, &self.bits),
            Kind::Signed => to_writer(&mut *text, &self.signed()),
            Kind::Truth => to_writer(&mut *text, &(self.bits != 0)),
            Kind::Float if self.float().is_finite() => to_writer(&mut *text, &self.float()),
            Kind::Float => to_writer(&mut *text, &self.float().to_string()),
        };
        written.expect("memory takes whatever is written");
        text.push(b',');
    }
}

/// Writes the JSON of numbers that are all of the type of `like`.
pub(super) fn pack(like: Number, numbers: &[u64], text: &mut Vec<u8>) {
    let found = TYPES.iter().find(|(_, kind, bytes)| (*kind, *bytes) == (like.kind, like.bytes));
    let mut planes = Vec::with_capacity(like.bytes * numbers.len());
    for plane in 0..like.bytes {
        planes.extend(numbers.iter().map(|number| (number >> (8 * plane)) as u8));
    }
    let name = found.expect("every number has a type").0;
    for piece in ["{\"", name, "\":\"", &STANDARD.encode(planes), "\"}"] {
        text.extend_from_slice(piece.as_bytes());
    }
}

/// If `json` is a column, a number of its type, and the bits of all that it holds.
pub(super) fn unpack(json: &Value) -> Option<(Number, Vec<u64>)> {
    let (name, text) = json.as_object()?.iter().next()?;
    let &(_, kind, bytes) = TYPES.iter().find(|(known, ..)| known == name)?;
    let planes = STANDARD.decode(text.as_str()?).ok()?;
    let count = Some(planes.len() / bytes).filter(|count| (1..=LONGEST).contains(count))?;
    let mut numbers = vec![0; count];
    for (plane, bytes) in planes.chunks_exact(count).take(bytes).enumerate() {
        for (bits, &byte) in numbers.iter_mut().zip(bytes) {
            *bits |= u64::from(byte) << (8 * plane);
        }
    }
    Some((Number { kind, bytes, bits: 0 }, numbers))
}
