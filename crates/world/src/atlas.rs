//! What can be seen of a world, for drawing it. Looking changes nothing.

use std::rc::Rc;

use hexfolk_terms::{Instalment, Subject};

use crate::census::{By, Tally};
use crate::globe::Globe;
use crate::names;
use crate::read::Reader;
use crate::state::Identity;
use crate::world::World;

/// A read-only view of one moment.
#[derive(Clone, Copy)]
pub struct Atlas<'a> {
    reader: Reader<'a>,
}

/// A living identity.
#[derive(Clone, Copy, Debug)]
pub struct People<'a> {
    /// Its id.
    pub id: u64,
    /// Its name.
    pub name: &'a str,
    /// As `0xrrggbb`.
    pub colour: u32,
    /// The hex of its capital.
    pub capital: u32,
    /// Its people.
    pub size: f64,
    /// Its populations, each in a hex of its own.
    pub hexes: u32,
}

/// A population.
#[derive(Clone, Copy, Debug)]
pub struct Settlers {
    /// Its id.
    pub id: u64,
    /// Its place among this turn's populations.
    pub row: usize,
    /// Its hex.
    pub cell: u32,
    /// Its identity's place in [`Atlas::peoples`].
    pub people: usize,
    /// Its people.
    pub size: f64,
}

/// A sea journey made in the last turn.
#[derive(Clone, Copy, Debug)]
pub struct Voyage {
    /// The hex that it left.
    pub from: u32,
    /// Its landfall.
    pub to: u32,
    /// The id of the identity that made it.
    pub identity: u64,
}

impl Identity {
    /// Its own colour if `shuffle` is 0, and otherwise one of the palette's.
    pub(crate) fn shade(&self, shuffle: u32) -> u32 {
        if shuffle == 0 {
            self.colour
        } else {
            names::colour(hexfolk_formula::draw::mix(shuffle), self.id, &[])
        }
    }
}

impl World {
    /// What can be seen of it now.
    #[inline(never)]
    pub fn atlas(&self) -> Atlas<'_> {
        Instalment::World.enter();
        Atlas { reader: self.reader() }
    }
}

impl<'a> Atlas<'a> {
    /// Its geometry.
    pub fn globe(self) -> &'a Rc<Globe> {
        &self.reader.rules.globe
    }

    /// Turns so far.
    pub fn turn(self) -> u32 {
        self.reader.state.turn
    }

    /// Each hex's terrain. While a holder of this has it, no edit changes it: an edit makes another.
    pub fn terrain(self) -> &'a Rc<Vec<u8>> {
        &self.reader.state.terrain
    }

    /// Each terrain's colour as `0xrrggbb`, and whether it is water.
    pub fn terrains(self) -> impl Iterator<Item = (u32, bool)> + 'a {
        self.reader.rules.terrains.iter().map(|terrain| (terrain.colour, terrain.spec.water))
    }

    /// Each hex's value of a property, shared as terrain is.
    pub fn layer(self, name: &str) -> Option<&'a Rc<Vec<f32>>> {
        let property = self
            .reader
            .rules
            .roster
            .hexes
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))?;
        Some(&self.reader.state.hexes[property])
    }

    /// Every living identity, in id order. A `shuffle` other than 0 deals their colours anew.
    pub fn peoples(self, shuffle: u32) -> impl Iterator<Item = People<'a>> {
        let census = self.reader.census;
        let (sizes, counts) =
            (census.people(By::Identity), census.tally(By::Identity, Tally::Count));
        self.reader.state.identities.iter().enumerate().map(move |(row, identity)| People {
            id: identity.id,
            name: &identity.name,
            colour: identity.shade(shuffle),
            capital: census.capitals[row].1,
            size: sizes[row],
            hexes: counts[row] as u32,
        })
    }

    fn settlers(self, row: usize) -> Settlers {
        let all = &self.reader.state.populations;
        Settlers {
            id: all.id[row],
            row,
            cell: all.cell[row],
            people: all.identity[row] as usize,
            size: all.values[self.reader.rules.size][row],
        }
    }

    /// Every population, in id order.
    pub fn populations(self) -> impl Iterator<Item = Settlers> + 'a {
        (0..self.reader.state.populations.rows()).map(move |row| self.settlers(row))
    }

    /// The populations of one hex, in id order.
    pub fn residents(self, cell: u32) -> impl Iterator<Item = Settlers> + 'a {
        self.reader.census.residents.of(cell).map(move |row| self.settlers(row))
    }

    /// Some of the last turn's sea journeys.
    pub fn voyages(self) -> impl Iterator<Item = Voyage> + 'a {
        self.reader.state.voyages.iter().map(|&(from, to, identity)| Voyage { from, to, identity })
    }

    /// The latest visits to have changed a population's size: the turns since, the hex and the ratio.
    pub fn aftermaths(self) -> impl Iterator<Item = (u32, u32, f64)> + 'a {
        let state = self.reader.state;
        state
            .aftermaths
            .iter()
            .map(|&(turn, cell, ratio)| (state.turn.saturating_sub(turn), cell, ratio))
    }

    /// The hexes of a short way by sea between two shores, with both ends; empty if there is none.
    pub fn lane(self, from: u32, to: u32) -> Vec<u32> {
        self.reader.coast.lane(self.globe(), from, to)
    }

    /// The hex of something that is here now; for an identity, that of its capital.
    pub fn position(self, subject: Subject) -> Option<u32> {
        let state = self.reader.state;
        match subject {
            Subject::Hex(cell) => Some(cell).filter(|&cell| (cell as usize) < state.terrain.len()),
            Subject::Population(id) => Some(state.populations.cell[state.populations.row(id)?]),
            Subject::Identity(id) => {
                Some(self.reader.census.capitals[self.reader.identity_row(id)?].1)
            }
            _ => None,
        }
    }
}
