//! A person's plan and what she knows. All of it is bounded.

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::grid::Cell;

pub(crate) const LONGEST_WORKFLOW: usize = 8;
pub(crate) const MOST_MEMORIES: usize = 16;
pub(crate) const MOST_FINDS: usize = 8;
pub(crate) const MOST_LESSONS: usize = 16;
pub(crate) const MOST_BONDS: usize = 8;
pub(crate) const MOST_SETBACKS: usize = 4;

/// The tasks left in a plan, next first.
pub(crate) type Queue = ArrayVec<[Task; LONGEST_WORKFLOW]>;

/// One step of a workflow, with its place settled.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Task {
    /// An index into her action's steps.
    pub step: u8,
    /// What it moves or eats, if anything.
    pub item: u8,
    /// What is held for her: units of the item there or on their way, or else 1 for a turn at the work.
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
    /// Its id, and where it lies.
    Pile(u32, Cell),
    /// The hex to be changed, and the one beside it to work from.
    Groundwork(Cell, Cell),
    /// Wherever she or he is by now.
    Person(u32),
    /// Where she stands, at one of the rules' `crafts`.
    Craft(u8),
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
    NotCalledFor,
    NoWorkplace,
    NoWorks,
    NothingLacking,
    NothingToCollect,
    NothingRipe,
    StoresFull,
    NoSource,
    NoInputs,
    NoPartner,
    NoSharedHome,
    Expecting,
    NoRoomForChild,
    NoWay,
    NothingToShare,
    NoSuchBuilding,
}

impl Obstacle {
    /// Whether it says more than that there was nothing of that kind to do.
    pub fn is_telling(self) -> bool {
        use Obstacle::{NoWorks, NotCalledFor, NothingLacking, NothingToCollect, NothingToStore};
        !matches!(self, NotCalledFor | NoWorks | NothingLacking | NothingToCollect | NothingToStore)
    }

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
            Obstacle::NotCalledFor => "it is not called for",
            Obstacle::NoWorkplace => "{she} has no workplace",
            Obstacle::NoWorks => "no work has been ordered",
            Obstacle::NothingLacking => "nothing is lacking",
            Obstacle::NothingToCollect => "there is nothing to pick up",
            Obstacle::NothingRipe => "nothing is ready to cut",
            Obstacle::StoresFull => "the stores are full",
            Obstacle::NoSource => "the stores have none of what is needed",
            Obstacle::NoInputs => "the workshop lacks its inputs",
            Obstacle::NoPartner => "{she} has no partner to have a child with",
            Obstacle::NoSharedHome => "they share no home",
            Obstacle::Expecting => "a child is on the way",
            Obstacle::NoRoomForChild => "their home has no room for a birth",
            Obstacle::NoWay => "{she} knows of no way to get what it takes",
            Obstacle::NothingToShare => "{she} has no food to give",
            Obstacle::NoSuchBuilding => "there is no building for it",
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

/// What a node's fruit has taught her. It outlasts her memory of where the node is.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Lesson {
    pub node: u32,
    pub score: f32,
    /// Whether it has turned her against the node, and no fruit has won her back since.
    pub shunned: bool,
    /// The tick of her latest bite, and whether it was sweet. It is only drawn, so it is neither saved nor hashed.
    #[serde(skip)]
    pub bite: Option<(u32, bool)>,
}

/// How she likes someone, from -1 to 1.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Bond {
    pub person: u32,
    pub liking: f32,
}
