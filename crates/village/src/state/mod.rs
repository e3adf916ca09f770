//! Everything that changes in a run, as plain data. The hash covers all of it.

mod bits;
mod body;
mod building;
mod column;
mod family;
mod fog;
mod hash;
mod land;
mod layer;
mod lists;
mod mind;
mod people;
mod settlement;
mod sparse;

use std::collections::VecDeque;

use hexx::Vec2;
use serde::{Deserialize, Serialize};

pub(crate) use bits::Bits;
pub(crate) use body::{Body, MOST_NUTRIENTS, MOST_PARTS, Nourishment, ONE, Organ, fixed, real};
pub(crate) use building::{Building, Groundwork, Lot, Pile, Stage, Stock};
pub(crate) use family::{Families, Kin, Meeting, Pregnancy};
pub(crate) use fog::{Fog, Window};
pub(crate) use land::{Land, Nodes, Seen};
pub(crate) use layer::Layer;
pub(crate) use mind::{
    Bond, LONGEST_WORKFLOW, Lesson, MOST_BONDS, MOST_FINDS, MOST_LESSONS, MOST_MEMORIES,
    MOST_SETBACKS, Memory, Obstacle, Place, Queue, Setback, Task,
};
pub(crate) use people::{IDLE, NEVER, People};
pub(crate) use settlement::{Entry, Petition, Settlement};

/// No node, building, cell or target.
pub(crate) const NONE: u32 = u32::MAX;

/// `id`, unless it is [`NONE`].
#[inline]
pub(crate) fn some(id: u32) -> Option<u32> {
    (id != NONE).then_some(id)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub tick: u32,
    pub keys: Keys,
    pub land: Land,
    /// A node's id is its index, and so are a building's and a settlement's.
    pub nodes: Nodes,
    pub buildings: Vec<Building>,
    pub settlements: Vec<Settlement>,
    pub people: People,
    /// The latest deaths, oldest first.
    pub graves: VecDeque<Grave>,
    pub deaths: u32,
    pub births: u32,
    pub families: Families,
    pub next_pile: u32,
    /// By item: all that has come into packs, stores and piles, and all that has gone from them.
    pub made: Vec<f64>,
    pub used: Vec<f64>,
    /// By item: what was eaten at meals, what went off after it was picked, and what proved rotten as it was.
    pub eaten: Vec<f64>,
    pub spoiled: Vec<f64>,
    pub rotten: Vec<f64>,
    /// Whether ground has changed in a way that the regions have yet to take in.
    pub rebuilding: bool,
    /// The ids of those who stand where nobody can, with no safe ground in reach.
    pub stranded: Vec<u32>,
}

/// What the seed gave each system, so that one's draws never follow another's.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Keys {
    pub land: u32,
    pub names: u32,
    pub formulas: u32,
    pub noise: u32,
    pub roaming: u32,
    pub family: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Grave {
    pub person: u32,
    pub name: u16,
    pub at: Vec2,
    pub tick: u32,
    pub cause: String,
    /// The finds that were lost with her.
    pub finds: u32,
}
