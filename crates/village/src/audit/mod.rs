//! Whether a state is one that the rules could have led to. The systems index and subtract without
//! looking, so a state from outside must pass this before it runs.

mod accounts;
mod links;
mod people;
mod places;

use crate::grid::Cell;
use crate::read::Reader;
use crate::rules::Refusal;
use crate::state::{Lot, NONE};
use crate::village::Village;

/// What is wrong, as the subject of "do not hold together".
type Audit = Result<(), &'static str>;

/// No count in a run gets this far, and anything under it can still be added to.
const MOST: u32 = 1 << 31;

fn ensure(holds: bool, what: &'static str) -> Audit {
    if holds { Ok(()) } else { Err(what) }
}

fn is_below(index: impl Into<u64>, count: usize) -> bool {
    index.into() < count as u64
}

fn is_none_or_below(index: u32, count: usize) -> bool {
    index == NONE || is_below(index, count)
}

fn refusal(what: &str) -> Refusal {
    Refusal(format!("its village's {what} do not hold together"))
}

impl Reader<'_> {
    fn has_cell(self, cell: Cell) -> bool {
        is_below(cell.0, self.state.land.grid.area())
    }

    fn has_lots(self, lots: &[Lot]) -> bool {
        lots.iter().all(|lot| is_below(lot.item, self.rules.items.len()) && lot.units.is_finite())
    }

    /// That every column has its length, and that every index leads somewhere.
    pub(crate) fn audit_indexes(self) -> Result<(), Refusal> {
        self.audit_columns()
            .and_then(|()| self.audit_land())
            .and_then(|()| self.audit_buildings())
            .and_then(|()| self.audit_settlements())
            .and_then(|()| self.audit_people())
            .and_then(|()| self.audit_families())
            .map_err(refusal)
    }
}

impl Village {
    /// Refuses unless every index leads somewhere, and every claim, bed, job and crumb of nutrient
    /// is accounted for.
    pub fn audit(&self) -> Result<(), Refusal> {
        self.reader().audit_indexes()?;
        self.audit_accounts()
    }

    pub(crate) fn audit_accounts(&self) -> Result<(), Refusal> {
        let mut copy = self.clone();
        self.reader()
            .audit_rolls()
            .and_then(|()| self.reader().audit_beds())
            .and_then(|()| self.reader().audit_sites())
            .and_then(|()| self.reader().audit_couples())
            .and_then(|()| self.audit_lists(&mut copy))
            .and_then(|()| self.audit_claims(&mut copy))
            .map_err(refusal)
    }
}
