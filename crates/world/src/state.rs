//! Everything that changes in a run, as plain data. The hash covers all of it.

use std::collections::VecDeque;
use std::rc::Rc;

use hexfolk_formula::LONG_BLOCK;
use serde::{Deserialize, Serialize};

use crate::column::{keep, repeat, sift};

/// No row.
pub(crate) const NONE: u32 = u32::MAX;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub turn: u32,
    pub keys: Keys,
    /// By hex: an index into the rules' terrains. Copies share a column until one of them writes.
    pub terrain: Rc<Vec<u8>>,
    /// By hex property, then by hex.
    pub hexes: Vec<Rc<Vec<f32>>>,
    pub populations: Populations,
    /// In id order. One that has lost its last population stays until the phase ends.
    pub identities: Vec<Identity>,
    pub next_identity: u64,
    /// The latest to have ended, oldest first.
    pub fallen: VecDeque<Identity>,
    /// Where the first population was placed.
    pub origin: Option<u32>,
    /// The sea journeys made in the last turn: from where, to where, and the identity's id.
    pub voyages: Vec<(u32, u32, u64)>,
    /// The latest visits to have changed a population's size: the turn, the hex and the ratio.
    #[serde(default)]
    pub aftermaths: Vec<(u32, u32, f64)>,
}

/// What the seed gave each system, so that one's draws never follow another's.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Keys {
    pub land: u32,
    pub names: u32,
    pub formulas: u32,
    pub journeys: u32,
}

/// Populations in columns, in id order. A hex has at most one of each identity between phases.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Populations {
    pub id: Vec<u64>,
    pub cell: Vec<u32>,
    /// A row of `identities`, or [`NONE`] once it has ended.
    pub identity: Vec<u32>,
    pub capital: Vec<bool>,
    /// The turn in which it began.
    pub founded: Vec<u32>,
    /// The population that it came from, or its own id.
    pub parent: Vec<u64>,
    /// By property.
    pub values: Vec<Vec<f64>>,
    pub next_id: u64,
}

/// An identity's id and name, which outlast it.
pub type Handle = (u64, Rc<str>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub id: u64,
    pub name: Rc<str>,
    pub colour: u32,
    pub founded: u32,
    /// The id and name of the one that it split from.
    pub parent: Option<Handle>,
    /// The same of the first in its line.
    pub lineage: Handle,
    /// The turn in which it ended, and who took its capital if anyone did.
    pub ended: Option<(u32, Option<Handle>)>,
}

impl Identity {
    pub fn handle(&self) -> Handle {
        (self.id, self.name.clone())
    }
}

impl Populations {
    pub fn rows(&self) -> usize {
        self.id.len()
    }

    pub fn row(&self, id: u64) -> Option<usize> {
        self.id.binary_search(&id).ok()
    }

    /// Adds one with every property at 0, and returns its row.
    pub fn add(&mut self, cell: u32, identity: u32, turn: u32) -> usize {
        self.id.push(self.next_id);
        self.parent.push(self.next_id);
        self.next_id += 1;
        self.cell.push(cell);
        self.identity.push(identity);
        self.capital.push(false);
        self.founded.push(turn);
        self.values.iter_mut().for_each(|column| column.push(0.0));
        self.rows() - 1
    }

    /// Adds a copy of each of up to a block of different rows, but for its hex and its value of the
    /// property `size`. Until [`Self::number_from`], each has its parent's id.
    pub fn bud(&mut self, rows: &[u32], cells: &[u32], (size, sizes): (usize, &[f64]), turn: u32) {
        let (first, count) = (self.rows(), self.rows() + rows.len());
        repeat(&mut self.id, rows);
        repeat(&mut self.identity, rows);
        for (property, column) in self.values.iter_mut().enumerate() {
            if property == size { column.extend_from_slice(sizes) } else { repeat(column, rows) }
        }
        self.cell.extend_from_slice(cells);
        self.parent.extend_from_slice(&self.id[first..]);
        self.capital.extend_from_slice(&[false; LONG_BLOCK][..count - first]);
        self.founded.extend_from_slice(&[turn; LONG_BLOCK][..count - first]);
    }

    /// Gives ids to the rows from `first` on that have not ended.
    pub fn number_from(&mut self, first: usize) {
        let mut next = self.next_id;
        for (id, &identity) in self.id[first..].iter_mut().zip(&self.identity[first..]) {
            *id = next;
            next += u64::from(identity != NONE);
        }
        self.next_id = next;
    }

    /// Drops the rows that have ended.
    pub fn close_ranks(&mut self) {
        if !self.identity.contains(&NONE) {
            return;
        }
        let mut kept = Vec::new();
        sift(self.identity.iter().map(|&identity| identity != NONE), &mut kept);
        keep(&mut self.id, &kept);
        keep(&mut self.cell, &kept);
        keep(&mut self.identity, &kept);
        keep(&mut self.capital, &kept);
        keep(&mut self.founded, &kept);
        keep(&mut self.parent, &kept);
        self.values.iter_mut().for_each(|column| keep(column, &kept));
    }
}
