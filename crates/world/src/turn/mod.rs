//! What happens in a turn.

mod grow;
mod join;
mod kindred;
mod merge;
mod migrate;
mod sail;
mod split;
mod succession;
mod survey;

use std::rc::Rc;

use hexfolk_formula::{LONG_BLOCK, LongMachine, Part, Program, Real, blocks_of};

use crate::almanac::Almanac;
use crate::census::{Census, Residents};
use crate::coast::Coast;
use crate::read::{Kind, Reader};
use crate::rules::Rules;
use crate::state::State;

/// The names of a turn's phases, in order.
pub const PHASES: [&str; 6] =
    ["Properties", "Totals", "Migrations", "Joins", "Splits", "Totals again"];

const ORDER: [fn(&mut Turn<'_>); PHASES.len()] =
    [grow::grow, count, migrate::migrate, join::join, split::split, count];

/// A world while it changes.
pub(crate) struct Turn<'a> {
    pub state: &'a mut State,
    pub rules: &'a Rules,
    pub coast: &'a Coast,
    pub almanac: &'a Almanac,
    pub census: &'a mut Census,
    /// The latest to have been worked out, which may be newer than the census's.
    pub residents: Rc<Residents>,
    pub machine: &'a mut LongMachine,
    pub trace: Option<&'a mut Trace>,
}

/// One population's turn, written down as it is taken.
#[derive(Debug, Default)]
pub(crate) struct Trace {
    pub id: u64,
    /// Its hex and its identity's name as it migrated; none if it had died out by then.
    pub start: Option<(u32, String)>,
    /// Each property that has a formula, with its new value.
    pub properties: Vec<(usize, Part)>,
    /// Each hex that it could have gone to, with its score.
    pub candidates: Vec<(u32, Part)>,
    /// The best of them, the share that would go, and the people who did.
    pub journey: Option<(u32, Part, f64)>,
    /// Each identity that it met: its name, the join formula, and its dominance and theirs.
    pub meetings: Vec<(String, Part, [Part; 2])>,
    pub split: Option<Part>,
}

fn count(turn: &mut Turn<'_>) {
    turn.recount();
}

impl Turn<'_> {
    /// Runs every phase once, and calls `lap` with the index of each as it ends.
    pub fn run(mut self, lap: &mut dyn FnMut(usize)) {
        self.state.turn += 1;
        for (index, phase) in ORDER.iter().enumerate() {
            phase(&mut self);
            lap(index);
        }
    }

    /// Settles who is left and who rules them, and takes a new census.
    pub fn recount(&mut self) {
        succession::settle(self.state, self.rules.size);
        self.locate();
        self.census.retake(self.state, self.residents.clone());
    }

    /// Brings `residents` up to date. Most phases move nobody.
    fn locate(&mut self) {
        if !self.residents.describes(self.state) {
            self.residents = Rc::new(Residents::new(self.state));
        }
    }

    /// The world to read, and the machine to read it with.
    pub fn split(&mut self) -> (Reader<'_>, &mut LongMachine) {
        let Turn { state, rules, coast, almanac, census, machine, .. } = self;
        (Reader { state, rules, coast, almanac, census }, machine)
    }

    fn reader(&mut self) -> Reader<'_> {
        self.split().0
    }

    /// Calls `write` with the traced population's row, if there is one.
    fn note(&mut self, write: impl FnOnce(&mut Trace, Reader<'_>, usize)) {
        let Some(trace) = self.trace.take() else { return };
        if let Some(row) = self.state.populations.row(trace.id) {
            write(trace, self.reader(), row);
        }
        self.trace = Some(trace);
    }

    /// Gives a property of every population a program's value. A row reads no other, so each block
    /// is written as it is worked out.
    pub fn assign(&mut self, property: usize, program: &Program<f64>) {
        let (reader, machine) = self.split();
        machine.begin(program, &reader);
        let Turn { state, rules, coast, almanac, census, machine, .. } = self;
        for rows in blocks_of(LONG_BLOCK, 0..state.populations.rows()) {
            let reader = Reader { state, rules, coast, almanac, census };
            let values = machine.run(program, &reader.all(Kind::Populations), rows.clone()).get(0);
            let column = &mut state.populations.values[property][rows];
            column.iter_mut().zip(values).for_each(|(old, new)| *old = new.normal());
        }
    }
}
