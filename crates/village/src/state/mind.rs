//! A person's plan and what she knows. All of it is inline, so thinking allocates nothing.

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::grid::Cell;

pub(crate) const LONGEST_WORKFLOW: usize = 8;
pub(crate) const MOST_MEMORIES: usize = 16;
pub(crate) const MOST_FINDS: usize = 8;

/// The tasks left in a plan, next first.
pub(crate) type Queue = ArrayVec<[Task; LONGEST_WORKFLOW]>;

/// One step of a workflow, with its place settled.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Task {
    /// An index into her action's steps.
    pub step: u8,
    /// Units of the place's stock that are held for her.
    pub claim: u16,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Place {
    #[default]
    Here,
    Hex(Cell),
    Node(u32),
    Building(u32),
}

/// An action that proved impossible, and is not planned again until `retry`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Setback {
    pub action: u8,
    pub obstacle: Obstacle,
    pub retry: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Obstacle {
    #[default]
    NoRoute,
    NoHome,
    NoDepot,
    NothingToStore,
    DepotFull,
    NothingToEat,
    PackFull,
    NothingToReport,
}

impl Obstacle {
    pub fn phrase(self) -> &'static str {
        match self {
            Obstacle::NoRoute => "there is no way there",
            Obstacle::NoHome => "{she} has no house",
            Obstacle::NoDepot => "there is no depot",
            Obstacle::NothingToStore => "{she} has nothing to store",
            Obstacle::DepotFull => "no depot has room for {her} load",
            Obstacle::NothingToEat => "there is no food to be had",
            Obstacle::PackFull => "{her} pack is full",
            Obstacle::NothingToReport => "{she} has nothing to report",
        }
    }
}

/// A node as she last saw it or heard of it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub node: u32,
    pub amount: f32,
    pub tick: u32,
}
