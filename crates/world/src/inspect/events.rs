//! What happened in the last turn, in sentences. It is all read from the state, so a turn notes nothing.

use std::collections::BTreeSet;

use hexfolk_terms::{Event, Instalment, Subject, counted, figure};

use crate::census::By;
use crate::read::Reader;
use crate::state::Identity;
use crate::world::World;

/// The turns that an identity must have lasted for its end to matter, and to be a turning point.
const LASTING: [u32; 2] = [50, 300];

/// The same for a landfall, in km² of land.
const WIDE: [f64; 2] = [50_000.0, 500_000.0];

/// A split matters if the identity that it leaves has this share of all people.
const GREAT: f64 = 0.25;

const EARTH_KM2: f64 = 510_000_000.0;

fn importance<T: PartialOrd>(size: T, bounds: [T; 2]) -> u8 {
    1 + bounds.iter().filter(|&bound| size >= *bound).count() as u8
}

impl World {
    /// The foundings, splits, conquests, extinctions and first landfalls of this turn.
    #[inline(never)]
    pub fn events(&self) -> Vec<Event> {
        Instalment::World.enter();
        let (reader, state) = (self.reader(), &self.state);
        let new =
            (0..state.identities.len()).filter(|&row| state.identities[row].founded == state.turn);
        let ended =
            |fallen: &&Identity| fallen.ended.as_ref().is_some_and(|end| end.0 == state.turn);
        let ends = state.fallen.iter().rev().take_while(ended).map(|fallen| reader.end(fallen));
        reader
            .landfalls()
            .into_iter()
            .chain(ends)
            .chain(new.map(|row| reader.founding(row)))
            .collect()
    }

    /// The year of a turn, in words.
    #[inline(never)]
    pub fn date(&self, turn: u32) -> String {
        Instalment::World.enter();
        self.reader().date(turn)
    }
}

impl Reader<'_> {
    fn founding(self, row: usize) -> Event {
        let (Identity { id, name, parent, .. }, (_, seat)) =
            (&self.state.identities[row], self.census.capitals[row]);
        let (sizes, place) = (self.census.people(By::Identity), self.whereabouts(seat));
        let people = counted(sizes[row].round() as usize, "person", "people");
        let Some((parent, old_name)) = parent else {
            let text = format!("The {name} began at {place}, with {people}.");
            return Event {
                kind: "founding",
                importance: 3,
                about: vec![Subject::Identity(*id)],
                text,
            };
        };
        let old = self.identity_row(*parent);
        let away = old.map_or(String::new(), |old| {
            let km = self.rules.globe.distance(seat, self.census.capitals[old].1);
            format!(", {} km from the capital", figure(km.round()))
        });
        Event {
            kind: "split",
            importance: 1 + u8::from(
                old.is_some_and(|old| sizes[old] >= GREAT * sizes.iter().sum::<f64>()),
            ),
            about: vec![Subject::Identity(*id), Subject::Identity(*parent)],
            text: format!("The {name} broke from the {old_name} at {place}{away}."),
        }
    }

    fn end(self, Identity { id, name, founded, ended, .. }: &Identity) -> Event {
        let years = (self.rules.year(self.state.turn) - self.rules.year(*founded)).round();
        let lasted = counted(years as usize, "year", "years");
        let conqueror = ended.as_ref().and_then(|(_, conqueror)| conqueror.as_ref());
        let (kind, text) = match conqueror {
            Some((_, winner)) => (
                "conquest",
                format!("The {name} fell after {lasted}, when the {winner} took their capital."),
            ),
            None => (
                "extinction",
                format!("The {name} ended after {lasted}, with their last population."),
            ),
        };
        let about = [id]
            .into_iter()
            .chain(conqueror.map(|winner| &winner.0))
            .map(|&id| Subject::Identity(id));
        Event {
            kind,
            importance: importance(self.state.turn - founded, LASTING),
            about: about.collect(),
            text,
        }
    }

    /// Those of this turn's new populations that are alone on their land. The last subject of
    /// each is that land's lowest hex, which tells one land from another.
    fn landfalls(self) -> Vec<Event> {
        let (populations, globe) = (&self.state.populations, &self.rules.globe);
        let new = populations.founded.partition_point(|&turn| turn < self.state.turn);
        let sailed = |&row: &usize| {
            self.coast.inland[populations.cell[row] as usize] == 1
                && populations.parent[row] != populations.id[row]
        };
        Vec::from_iter((new..populations.rows()).filter(sailed).filter_map(|row| {
            let land = self.land_found_by(row)?;
            let area = (land.len() as f64 * EARTH_KM2 / globe.count() as f64 / 1e3).round() * 1e3;
            let (identity, cell) = (self.identity_of(row), populations.cell[row]);
            Some(Event {
                kind: "landfall",
                importance: importance(area, WIDE),
                about: vec![
                    Subject::Identity(identity.id),
                    Subject::Hex(cell),
                    Subject::Hex(*land.first()?),
                ],
                text: format!(
                    "The {} crossed the sea to {}, and found {} km² of empty land.",
                    identity.name,
                    self.whereabouts(cell),
                    figure(area)
                ),
            })
        }))
    }

    /// The hexes of land joined to a population's, unless an older population lives on any.
    fn land_found_by(self, row: usize) -> Option<BTreeSet<u32>> {
        let (globe, start) = (&self.rules.globe, self.state.populations.cell[row]);
        let taken = |cell: u32| self.census.residents.of(cell).any(|other| other < row);
        // Nearly always one is next door.
        if taken(start) || globe.neighbours(start).iter().any(|&cell| taken(cell)) {
            return None;
        }
        let (mut seen, mut land, mut next) = (BTreeSet::from([start]), vec![start], 0);
        while let Some(&cell) = land.get(next).filter(|&&cell| !taken(cell)) {
            land.extend(
                globe
                    .neighbours(cell)
                    .iter()
                    .filter(|&&cell| self.coast.is_land(cell) && seen.insert(cell)),
            );
            next += 1;
        }
        (next == land.len()).then_some(seen)
    }
}
