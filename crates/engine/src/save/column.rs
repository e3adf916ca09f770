//! A run of numbers of one type as bytes: `{"$f32": "…"}`, in Base64.
//!
//! The lowest byte of every number comes first, then the next of every one, and so on. Neighbours
//! mostly agree in their high bytes, so this deflates far better than whole numbers in turn.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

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

    /// On its own. JSON has no number that is not finite, so those are text.
    pub fn json(self) -> Value {
        match self.kind {
            Kind::Unsigned => self.bits.into(),
            Kind::Signed => self.signed().into(),
            Kind::Truth => (self.bits != 0).into(),
            Kind::Float if self.float().is_finite() => self.float().into(),
            Kind::Float => self.float().to_string().into(),
        }
    }
}

/// The JSON of numbers that are all of the type of `like`.
pub(super) fn pack(like: Number, numbers: &[u64]) -> String {
    let found = TYPES.iter().find(|(_, kind, bytes)| (*kind, *bytes) == (like.kind, like.bytes));
    let planes =
        (0..like.bytes).flat_map(|plane| numbers.iter().map(move |n| (n >> (8 * plane)) as u8));
    let name = found.expect("every number has a type").0;
    format!("{{\"{name}\":\"{}\"}}", STANDARD.encode(Vec::from_iter(planes)))
}

/// The numbers of a column, if `json` is one.
pub(super) fn unpack(json: &Value) -> Option<impl Iterator<Item = Number>> {
    let (name, text) = json.as_object()?.iter().next()?;
    let &(_, kind, bytes) = TYPES.iter().find(|(known, ..)| known == name)?;
    let planes = STANDARD.decode(text.as_str()?).ok()?;
    let count = planes.len() / bytes;
    Some((0..count).map(move |row| {
        let byte = |plane: usize| u64::from(planes[plane * count + row]) << (8 * plane);
        Number { kind, bytes, bits: (0..bytes).map(byte).sum() }
    }))
}
