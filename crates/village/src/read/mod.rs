//! What formulas can read of a village: the names, and the tables that answer to them.

mod facts;
mod lexicon;
mod names;
mod person;
mod survey;
mod tables;
mod targets;
mod vitals;

use hexfolk_formula::Scope;

pub(crate) use lexicon::Lexicon;
pub(crate) use tables::{Candidacies, Doer, Members};

use vitals::Vital;

use crate::rules::Rules;
use crate::state::State;

/// A village as formulas see it.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub state: &'a State,
    pub rules: &'a Rules,
}

/// The collections.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Piles,
    Settlements,
    Memories,
    Hexes,
    Buildings,
    Nodes,
    People,
    Beasts,
    Bonds,
}

impl Kind {
    const ALL: [(Kind, &str); 9] = [
        (Kind::Piles, "piles"),
        (Kind::Settlements, "settlements"),
        (Kind::Memories, "memories"),
        (Kind::Hexes, "hexes"),
        (Kind::Buildings, "buildings"),
        (Kind::Nodes, "nodes"),
        (Kind::People, "people"),
        (Kind::Beasts, "beasts"),
        (Kind::Bonds, "bonds"),
    ];

    pub fn scope(self) -> Scope {
        Scope(self as u32)
    }

    pub fn of(collection: Scope) -> Kind {
        Kind::ALL[collection.0 as usize].0
    }
}

/// A person as a step takes effect, who also has `moved`. The scopes after it are the aims'.
pub(crate) const DEED: Scope = Scope(Kind::ALL.len() as u32);

/// What one name reads.
#[derive(Clone, Copy, Debug)]
enum Field {
    Global(Global),
    /// Read a column at a time, because scores use these in every tick.
    Person(Personal),
    Fact(Via, Fact),
    Moved,
}

#[derive(Clone, Copy, Debug)]
enum Global {
    Step,
    Day,
    Hour,
    Sun,
    Moonlight,
    Noise,
    Founders,
    Births,
    Deaths,
    Made(usize),
    Used(usize),
    Eaten(usize),
    Spoiled(usize),
    Rotten(usize),
    Season,
}

#[derive(Clone, Copy, Debug)]
enum Personal {
    Id,
    /// Whether she lives and is one of the `people`, or of the `beasts`.
    Alive {
        wild: bool,
    },
    Stat(usize),
    Pack(usize),
    News(usize),
    Knows(usize),
    NewsAge,
    Load,
    Finds,
    Title,
    Action,
    Pose,
    Age,
    Name,
    Sex,
    X,
    Y,
    Weight,
    MaxWeight,
    FreeWeight,
    Job,
    Species,
    Adult,
    Family,
    Partner,
    Parent(usize),
    Pregnant,
    Summoned,
    HasPartner,
    HasTarget(usize),
    Rations,
    Indoors,
    Seen,
    Friends,
    Speed,
    Body(Vital),
}

/// The part of a name before its dot.
#[derive(Clone, Copy, Debug)]
enum Via {
    Own,
    Hex,
    Home,
    Workplace,
    Settlement,
    Target(usize),
}

#[derive(Clone, Copy, Debug)]
enum Fact {
    Exists,
    Id,
    Kind,
    Item,
    Amount,
    Capacity,
    Residents,
    Stock(usize),
    Staged(usize),
    Installed(usize),
    Incoming(usize),
    Progress,
    Spoiling,
    Regrowth,
    Claimed,
    Stage,
    Condemned,
    Beds,
    Reserved,
    Workers,
    Crafts,
    Kingdom,
    Entries,
    Confidence,
    Shared,
    Node,
    Age,
    Distance,
    Score,
    Knower,
    Sick,
    Unknown,
    Liking,
    Other,
    Effort,
    Gain,
    Lasts,
    Rations,
    Adults,
    Jobless,
    Beasts,
    Works,
    Room(usize),
    Built(usize),
    Condition(usize),
    Personal(Personal),
    Ground(Ground),
}

/// What a hex has.
#[derive(Clone, Copy, Debug)]
enum Ground {
    Column,
    Row,
    Land,
    Terrain,
    Property(usize),
    Fertility,
    Shore,
    Latitude,
    Longitude,
    Explored,
    Sight,
    Remoteness,
    East,
    South,
    Inland,
    Slope,
    Relief,
    Detail,
    Moisture,
}
