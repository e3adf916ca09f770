//! Bounds on the work that formulas ask for, in operations on one row.

use hexfolk_formula::{Formula, Machine, Part, Program, Scope, Source, Table, Vocabulary};

use crate::refusal::{Path, Refusal};

const MOST_IN_A_STEP: u64 = 200_000_000;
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

/// A formula from outside, asked of one moment.
pub struct Question<'a> {
    formula: Formula,
    program: Program<f64>,
    source: &'a dyn Source<f64>,
    table: &'a dyn Table<f64>,
}

impl<'a> Question<'a> {
    /// Checks it for the rows of `table`, which are of `scope`.
    pub fn new(
        text: &str,
        vocabulary: &Vocabulary,
        source: &'a dyn Source<f64>,
        scope: Option<Scope>,
        table: &'a dyn Table<f64>,
    ) -> Result<Question<'a>, Refusal> {
        let formula = Formula::new(text, "question", scope, vocabulary)
            .map_err(|error| Refusal(error.to_string()))?;
        let program = Program::new([&formula]);
        let members = |scope| {
            let mut count = 0;
            source.collection(scope, &mut |members| count = members.rows() as u64);
            count
        };
        match program.work(table.rows() as u64, &members) {
            work @ MOST_IN_A_STEP.. => Err(Refusal(format!(
                "the formula would take {work} operations, and the limit is {MOST_IN_A_STEP}"
            ))),
            _ => Ok(Question { formula, program, source, table }),
        }
    }

    /// Its value for each row.
    pub fn values(&self) -> Vec<f64> {
        Machine::default()
            .column(&self.program, self.source, self.table)
            .into_iter()
            .map(|value| value + 0.0)
            .collect()
    }

    /// Its value for one row, opened into its parts.
    pub fn explain(&self, row: usize) -> Part {
        self.formula.explain(self.source, self.table, row)
    }
}
