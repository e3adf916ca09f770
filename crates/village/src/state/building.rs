//! Buildings, from site to ruin, and what lies about on the ground.

use serde::{Deserialize, Serialize};

use crate::grid::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Stage {
    /// It reserves its ground and blocks nobody.
    Site,
    Standing,
    /// It keeps its id, and is nowhere on the map.
    Gone,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Building {
    pub kind: u8,
    pub stage: Stage,
    /// Whether it is to be torn down.
    pub condemned: bool,
    pub cell: Cell,
    /// Where people stand to use it.
    pub door: Cell,
    pub settlement: u32,
    pub residents: u32,
    /// Beds that are held for children to come.
    pub reserved: u32,
    /// Ticks of labour spent on raising it, or on tearing it down.
    pub labour: u32,
    /// People who have claimed a turn at installing or producing.
    pub hands: u32,
    /// By slot: a person's id.
    pub workers: Vec<u32>,
    /// By item.
    pub stocks: Vec<Stock>,
    pub lots: Vec<Lot>,
}

/// Units of a perishable item in a pack or a store, and the tick at which they go off.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Lot {
    pub item: u8,
    pub units: f32,
    pub until: u32,
}

/// A building's holding of one item. Claims are whole units, so that their sums are exact.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stock {
    /// In its own inventory.
    pub amount: f32,
    /// Of that, held for those who are coming for it.
    pub claimed: u32,
    /// On its way here.
    pub incoming: u32,
    /// Stacked beside it while it is a site, and built into it.
    pub staged: u32,
    pub installed: u32,
}

impl Stock {
    /// Whole units that nobody has claimed.
    #[inline]
    pub fn free(&self) -> u32 {
        (self.amount as u32).saturating_sub(self.claimed)
    }
}

/// Items on the ground.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Pile {
    pub id: u32,
    pub cell: Cell,
    pub item: u8,
    pub amount: f32,
    pub claimed: u32,
}

impl Pile {
    pub fn free(&self) -> u32 {
        (self.amount as u32).saturating_sub(self.claimed)
    }
}

/// An order to change a hex's terrain.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Groundwork {
    pub cell: Cell,
    pub terrain: u8,
    pub claimed: bool,
}
