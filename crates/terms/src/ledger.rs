//! Bounds on the work that formulas ask for, in operations on one row.

use crate::refusal::{Path, Refusal};

pub(crate) const MOST_IN_A_STEP: u64 = 200_000_000;
const MOST_TO_SET_UP: u64 = 3_000_000_000;

/// When a rule runs.
#[derive(Clone, Copy, Debug)]
pub enum When {
    /// In every step, at worst.
    EachStep,
    /// As the run is set up.
    Once,
}

/// Adds up the work of a scenario's rules as they are compiled.
#[derive(Debug, Default)]
pub struct Ledger([u64; 2]);

impl Ledger {
    /// Refuses the rule at `path` if its work is too much on top of the others'.
    pub fn charge(&mut self, path: &Path, work: u64, when: When) -> Result<(), Refusal> {
        let (most, words) =
            [(MOST_IN_A_STEP, "in each step"), (MOST_TO_SET_UP, "to set up")][when as usize];
        self.0[when as usize] += work;
        match self.0[when as usize] {
            total if total > most => Err(path.refuse(format_args!(
                "the formulas would take {total} operations {words}, and the limit is {most}; shorten them or make the map smaller"
            ))),
            _ => Ok(()),
        }
    }
}
