//! What formulas can read of a world: the names, and the tables that answer to them.

mod lexicon;
mod memo;
mod rows;

use hexfolk_formula::Scope;

pub(crate) use lexicon::Lexicon;
pub(crate) use memo::Memo;

use crate::almanac::{Almanac, Fact};
use crate::census::{Census, Tally};
use crate::coast::Coast;
use crate::rules::Rules;
use crate::state::State;

/// A world as formulas see it.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub state: &'a State,
    pub rules: &'a Rules,
    pub coast: &'a Coast,
    pub almanac: &'a Almanac,
    pub census: &'a Census,
}

/// The kinds of row. The first three are collections.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Identities,
    Hexes,
    Populations,
    /// A population with the `other.` one in a join or a merge.
    Pairs,
    /// A population with a `target.` hex.
    Journeys,
}

impl Kind {
    pub fn scope(self) -> Scope {
        Scope(self as u32)
    }

    pub fn of(scope: Scope) -> Kind {
        [Kind::Identities, Kind::Hexes, Kind::Populations, Kind::Pairs, Kind::Journeys]
            [scope.0 as usize]
    }
}

/// Whose a name is: the row's own, or that of its `other.` or `target.`.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Side {
    Own,
    Other,
}

/// What one name reads.
#[derive(Clone, Copy, Debug)]
enum Field {
    Global(Global),
    Hex(Side, OfHex),
    Population(Side, OfPopulation),
    Identity(Side, OfIdentity),
    Journey(OfJourney),
    /// `has(…)`, of something that is always there.
    Yes,
}

#[derive(Clone, Copy, Debug)]
enum Global {
    Turn,
    Year,
    YearsPerTurn,
    Spacing,
}

#[derive(Clone, Copy, Debug)]
enum OfHex {
    Id,
    Property(usize),
    Tally(Tally),
    Terrain,
    Fertility,
    Land,
    Shore,
    Inland,
    Remoteness,
    Fixed(Fact),
}

#[derive(Clone, Copy, Debug)]
enum OfPopulation {
    Id,
    Property(usize),
    Age,
    Capital,
    Distance,
}

#[derive(Clone, Copy, Debug)]
enum OfIdentity {
    Id,
    Tally(Tally),
    Age,
    Parent,
    Lineage,
}

#[derive(Clone, Copy, Debug)]
enum OfJourney {
    Kin,
    Sea,
    Distance,
}
