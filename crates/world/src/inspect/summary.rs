//! The figures of a whole world.

use hexfolk_terms::{Instalment, Subject};
use serde::Serialize;

use super::{hex_colour, largest};
use crate::census::{By, Tally};
use crate::world::World;

/// Identities that the summary lists.
const LISTED: usize = 8;

/// What the top bar and the transport show.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct WorldSummary {
    /// As in "8,500 BC".
    pub clock: String,
    /// The year at turn 0.
    pub start_year: f64,
    /// The length of a turn.
    pub years_per_turn: f64,
    /// Everyone alive.
    pub people: f64,
    /// Living identities.
    pub identities: u32,
    /// Hexes that anyone lives in.
    pub settled: u32,
    /// The largest identities, largest first.
    pub powers: Vec<Power>,
}

/// An identity in a list.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Power {
    /// What selects it.
    pub subject: Subject,
    /// Its name.
    pub name: String,
    /// As `#rrggbb`.
    pub colour: String,
    /// Its people.
    pub size: f64,
}

impl World {
    /// Its figures at this moment, with colours dealt by `shuffle` as in the atlas.
    #[inline(never)]
    pub fn summary(&self, shuffle: u32) -> WorldSummary {
        Instalment::World.enter();
        let (reader, spec) = (self.reader(), &self.rules.spec);
        let sizes = reader.census.people(By::Identity);
        let power = |row: usize| {
            let identity = &self.state.identities[row];
            let (name, colour) = (identity.name.to_string(), hex_colour(identity.shade(shuffle)));
            Power { subject: Subject::Identity(identity.id), name, colour, size: sizes[row] }
        };
        WorldSummary {
            clock: reader.date(self.turn()),
            start_year: spec.start_year,
            years_per_turn: spec.years_per_turn,
            people: self.people(),
            identities: sizes.len() as u32,
            settled: reader
                .census
                .tally(By::Hex, Tally::Count)
                .iter()
                .filter(|&&count| count > 0.0)
                .count() as u32,
            powers: largest(sizes.iter().copied().enumerate(), LISTED)
                .into_iter()
                .map(power)
                .collect(),
        }
    }
}
