//! A body's parts, and the nutrient in it.
//!
//! Everything is a whole number of [`ONE`]ths, and stomachs and fat stores pool what they hold. So
//! nutrient is conserved exactly, and the order of the parts cannot matter.

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

pub(crate) const MOST_PARTS: usize = 16;
pub(crate) const MOST_NUTRIENTS: usize = 3;

/// A unit of nutrient, or the whole of a share. A sixtieth of it is exact.
pub(crate) const ONE: u64 = 6_000_000;

pub(crate) fn fixed(value: f32) -> u64 {
    (f64::from(value) * ONE as f64).round() as u64
}

pub(crate) fn real(value: u64) -> f64 {
    value as f64 / ONE as f64
}

/// A state of hunger, of a part or of the whole creature.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Nourishment {
    Full,
    #[default]
    Normal,
    Hungry,
    Malnourished,
    Starving,
}

impl Nourishment {
    pub const NAMES: [&str; 5] = ["full", "normal", "hungry", "malnourished", "starving"];

    pub fn name(self) -> &'static str {
        Nourishment::NAMES[self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Organ {
    pub kind: u8,
    /// A share.
    pub damage: u32,
    /// Whether its last delivery failed.
    pub starving: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Body {
    /// In the order of their kinds.
    pub parts: ArrayVec<[Organ; MOST_PARTS]>,
    /// By nutrient.
    pub stomach: [u64; MOST_NUTRIENTS],
    pub blood: [u64; MOST_NUTRIENTS],
    /// It holds the body's own nutrient only.
    pub fat: u64,
    /// The reserves that she started with, which her appetite aims for.
    pub usual: u64,
    /// All that it started with or ate; all that its parts used; all that went with lost parts.
    pub taken: u64,
    pub burnt: u64,
    pub lost: u64,
    /// Whether it has had to add a fat store.
    pub gaining: bool,
}

impl Body {
    pub fn add(&mut self, new: Organ) {
        self.parts.insert(self.parts.partition_point(|part| part.kind <= new.kind), new);
    }

    pub fn add_part(&mut self, kind: u8) {
        self.add(Organ { kind, ..Organ::default() });
    }
}
