//! The ground, and the nodes on it.

use serde::{Deserialize, Serialize};

use super::sparse::Sparse;
use super::{Layer, NONE};
use crate::grid::{Cell, Grid};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Land {
    pub grid: Grid,
    /// An index into the rules' terrains.
    pub terrain: Layer<u8>,
    /// By hex property.
    pub properties: Vec<Layer<f32>>,
    pub node: Sparse,
    pub building: Layer<u32>,
    pub seen: Layer<Seen>,
    /// Recent crossings to the east, south-east and south-west neighbours.
    pub trodden: Layer<[u8; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Seen {
    Never,
    FromAfar,
    /// Someone has stood here, so all that is in sight of it has been seen.
    Visited,
}

impl Land {
    pub fn bare(grid: Grid, properties: usize) -> Land {
        let cells = grid.area();
        Land {
            grid,
            terrain: Layer::filled(cells, 0),
            properties: vec![Layer::filled(cells, 0.0); properties],
            node: Layer::filled(cells, NONE).into(),
            building: Layer::filled(cells, NONE),
            seen: Layer::filled(cells, Seen::Never),
            trodden: Layer::filled(cells, [0; 3]),
        }
    }

    pub fn weight(&self) -> usize {
        let fixed = self.terrain.weight()
            + self.properties.iter().map(Layer::weight).sum::<usize>()
            + self.node.ids().weight()
            + self.building.weight();
        fixed + self.seen.weight() + self.trodden.weight()
    }
}

/// The places where items grow, in columns.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Nodes {
    pub kind: Vec<u8>,
    pub cell: Vec<Cell>,
    pub amount: Vec<f32>,
    /// What it gains in a tick, and holds at most. One that has been cleared away holds nothing.
    pub regrow: Vec<f32>,
    pub capacity: Vec<f32>,
    pub claimed: Vec<u32>,
    pub settlement: Vec<u32>,
    /// Nobody can see this; it shows only in the fruit.
    pub sick: Vec<bool>,
}

impl Nodes {
    /// Whole units that nobody has claimed.
    pub fn free(&self, node: u32) -> u32 {
        (self.amount[node as usize] as u32).saturating_sub(self.claimed[node as usize])
    }
}
