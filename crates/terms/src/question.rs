//! Formulas from outside the rules, such as a chart's or a script's.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use hexfolk_formula::{Alone, Formula, Machine, Part, Program, Scope, Source, Table, Vocabulary};

use crate::ledger::MOST_IN_A_STEP;
use crate::refusal::Refusal;

/// More than the charts can have lines.
const MOST_KEPT: usize = 128;

#[derive(Debug)]
struct Compiled {
    formula: Formula,
    program: Program<f64>,
}

impl Compiled {
    fn new(text: &str, scope: Option<Scope>, vocabulary: &Vocabulary) -> Result<Rc<Self>, Refusal> {
        let formula = Formula::new(text, "question", scope, vocabulary)
            .map_err(|error| Refusal(error.to_string()))?;
        Ok(Rc::new(Compiled { program: Program::new([&formula]), formula }))
    }
}

/// Those with no subject that have been asked in one vocabulary. A chart asks the same at every step.
#[derive(Debug, Default)]
pub struct Asked(RefCell<BTreeMap<String, Rc<Compiled>>>);

impl Asked {
    /// Checks a formula that has no subject, unless it has been already.
    pub fn ask<'a>(
        &self,
        text: &str,
        vocabulary: &Vocabulary,
        source: &'a dyn Source<f64>,
    ) -> Result<Question<'a>, Refusal> {
        let mut kept = self.0.borrow_mut();
        if !kept.contains_key(text) {
            if kept.len() == MOST_KEPT {
                kept.clear();
            }
            kept.insert(text.to_owned(), Compiled::new(text, None, vocabulary)?);
        }
        Question::of(kept[text].clone(), source, &Alone)
    }
}

/// A formula, asked of one moment.
pub struct Question<'a> {
    compiled: Rc<Compiled>,
    source: &'a dyn Source<f64>,
    table: &'a dyn Table<f64>,
}

impl<'a> Question<'a> {
    /// Checks it for the rows of `table`, which are of `scope`.
    pub fn new(
        text: &str,
        vocabulary: &Vocabulary,
        source: &'a dyn Source<f64>,
        scope: Scope,
        table: &'a dyn Table<f64>,
    ) -> Result<Question<'a>, Refusal> {
        Question::of(Compiled::new(text, Some(scope), vocabulary)?, source, table)
    }

    fn of(
        compiled: Rc<Compiled>,
        source: &'a dyn Source<f64>,
        table: &'a dyn Table<f64>,
    ) -> Result<Question<'a>, Refusal> {
        let members = |scope| {
            let mut count = 0;
            source.collection(scope, &mut |members| count = members.rows() as u64);
            count
        };
        match compiled.program.work(table.rows() as u64, &members) {
            work @ MOST_IN_A_STEP.. => Err(Refusal(format!(
                "the formula would take {work} operations, and the limit is {MOST_IN_A_STEP}"
            ))),
            _ => Ok(Question { compiled, source, table }),
        }
    }

    /// Its value for each row.
    pub fn values(&self) -> Vec<f64> {
        Machine::default()
            .column(&self.compiled.program, self.source, self.table)
            .into_iter()
            .map(|value| value + 0.0)
            .collect()
    }

    /// Its value for one row, opened into its parts.
    pub fn explain(&self, row: usize) -> Part {
        self.compiled.formula.explain(self.source, self.table, row)
    }
}
