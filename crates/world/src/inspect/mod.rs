//! A world in words and figures, for the panels.

mod cards;
mod events;
mod summary;
mod why;

use hexfolk_terms::figure;

pub use summary::{Power, WorldSummary};

use crate::globe::Globe;
use crate::read::Reader;
use crate::state::Identity;

pub(crate) fn hex_colour(colour: u32) -> String {
    format!("#{colour:06x}")
}

impl<'a> Reader<'a> {
    /// As in "13.7° N 30.7° E".
    pub fn whereabouts(self, cell: u32) -> String {
        let [latitude, longitude] = Globe::degrees(self.rules.globe.centre(cell));
        let (north, east) =
            (if latitude < 0.0 { 'S' } else { 'N' }, if longitude < 0.0 { 'W' } else { 'E' });
        format!("{:.1}° {north} {:.1}° {east}", latitude.abs(), longitude.abs())
    }

    /// As in "8,500 BC" and "Year 1,240".
    fn date(self, turn: u32) -> String {
        match self.rules.year(turn) {
            year if year < 0.0 => format!("{} BC", figure(-year)),
            year => format!("Year {}", figure(year)),
        }
    }

    pub fn identity_of(self, population: usize) -> &'a Identity {
        &self.state.identities[self.state.populations.identity[population] as usize]
    }

    pub fn identity_row(self, id: u64) -> Option<usize> {
        self.state.identities.binary_search_by_key(&id, |identity| identity.id).ok()
    }
}

/// The indexes of the `most` largest of some values, largest first.
fn largest(values: impl Iterator<Item = (usize, f64)>, most: usize) -> Vec<usize> {
    let mut ranking: Vec<(usize, f64)> = Vec::new();
    for (index, value) in values {
        ranking.insert(ranking.partition_point(|&(_, other)| other >= value), (index, value));
        ranking.truncate(most);
    }
    ranking.into_iter().map(|(index, _)| index).collect()
}
