//! What happens in a tick.

mod aim;
mod body;
mod carry;
mod claims;
mod company;
mod effort;
mod elders;
mod errand;
mod fetch;
mod ground;
mod grow;
mod happening;
mod learn;
mod lessons;
mod look;
mod meals;
mod nature;
mod needs;
mod news;
mod obtain;
mod pick;
mod plan;
mod spoil;
mod supply;
mod switch;
mod think;
mod titles;
mod town;
mod walk;

use std::collections::BTreeMap;
use std::mem::replace;
use std::ops::Range;
use std::rc::Rc;

use hexfolk_formula::{BLOCK, LANES, Machine, Program};
use hexfolk_terms::pause;

pub(crate) use aim::Shortlist;
pub(crate) use body::Physique;
pub(crate) use effort::{Link, Source};
pub(crate) use happening::{Happening, Happenings};
pub(crate) use look::GLANCE;
pub(crate) use plan::Unplanned;
pub(crate) use think::Trace;
pub(crate) use town::{MOST_WORKS, Unfit};

use crate::path::{Navigation, Paths};
use crate::read::Reader;
use crate::rules::Rules;
use crate::state::State;

/// The names of a tick's systems, in order.
pub const SYSTEMS: [&str; 15] = [
    "Nature", "Grow", "Spoil", "Aim", "Think", "Walk", "Work", "Look", "Lessons", "Bodies",
    "Needs", "Titles", "Elders", "Town", "Ground",
];

const ORDER: [fn(&mut Tick<'_>, &mut Scratch); SYSTEMS.len()] = [
    nature::turn,
    grow::grow,
    spoil::spoil,
    aim::aim,
    think::think,
    walk::walk,
    errand::work,
    look::look,
    lessons::fade,
    body::live,
    needs::change,
    titles::award,
    elders::call,
    town::govern,
    ground::watch,
];

/// A village while it changes.
pub(crate) struct Tick<'a> {
    pub state: &'a mut State,
    pub rules: &'a Rules,
    pub navigation: &'a mut Rc<Navigation>,
    pub paths: &'a mut Paths,
    pub machines: &'a mut Machines,
    pub happenings: &'a mut Happenings,
}

/// A machine for each program that runs for a few rows at a time, and the tick in which it last
/// began a phase.
pub(crate) type Machines = BTreeMap<Purpose, (u32, Machine<f32>)>;

/// One of an action's programs: for its targets, or for one of its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Purpose {
    Rank(u8),
    Test(u8, u8),
    Change(u8, u8),
}

/// Buffers that are kept so that a steady tick allocates nothing. No outcome depends on what they
/// held before the tick.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub trace: Option<Trace>,
    /// The rules that gave no finite number in the last tick, each with a row that it did so for.
    pub flaws: Vec<(Flaw, usize)>,
    pub machine: Machine<f32>,
    rows: Vec<u32>,
    nodes: Vec<u32>,
    switching: switch::Switching,
    pairs: Vec<(u32, u32)>,
    shortlist: Shortlist,
    values: Vec<f32>,
    callers: Vec<elders::Caller>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flaw {
    Score(usize),
    Change(usize),
    Property(usize),
}

impl Tick<'_> {
    /// Notes the first of these living rows whose value is not `sound`.
    #[inline(always)]
    fn check(
        &self,
        flaws: &mut Vec<(Flaw, usize)>,
        flaw: Flaw,
        rows: Range<usize>,
        values: &[f32],
        sound: impl Fn(f32) -> bool,
    ) {
        if !values.iter().fold(true, |all, &value| all & sound(value))
            && flaws.iter().all(|(known, _)| *known != flaw)
        {
            let row = rows
                .zip(values)
                .find(|&(row, &value)| !sound(value) && self.state.people.alive[row]);
            flaws.extend(row.map(|(row, _)| (flaw, row)));
        }
    }

    /// Runs every system once, and calls `lap` with the index of each as it ends.
    pub fn run(mut self, scratch: &mut Scratch, lap: &mut dyn FnMut(usize)) {
        self.begin(scratch);
        for (index, system) in ORDER.iter().enumerate() {
            system(&mut self, scratch);
            lap(index);
        }
    }

    /// The same, a slice at a time.
    pub async fn running(mut self, scratch: &mut Scratch) {
        self.begin(scratch);
        for (name, system) in SYSTEMS.into_iter().zip(ORDER) {
            match name {
                "Aim" => aim::aiming(&mut self, scratch).await,
                _ => system(&mut self, scratch),
            }
            pause().await;
        }
    }

    fn begin(&mut self, scratch: &mut Scratch) {
        self.state.tick += 1;
        scratch.flaws.clear();
        self.paths.budget = self.rules.path_budget;
    }

    #[inline]
    pub fn reader(&self) -> Reader<'_> {
        Reader { state: self.state, rules: self.rules }
    }

    /// The machine for a program, whose aggregates are worked out once in a tick.
    fn machine(&mut self, key: Purpose, program: &Program<f32>) -> (Reader<'_>, &mut Machine<f32>) {
        let reader = Reader { state: self.state, rules: self.rules };
        let (begun, machine) = self.machines.entry(key).or_default();
        if replace(begun, reader.state.tick) != reader.state.tick {
            machine.begin(program, &reader);
        }
        (reader, machine)
    }

    /// The settlements whose turn it is, when each has one in every `period` ticks.
    fn settlements_due(&self, period: u32) -> impl Iterator<Item = usize> + use<> {
        ((self.state.tick % period) as usize..self.state.settlements.len()).step_by(period as usize)
    }
}

/// Calls `each` with the lane of every flag that is 1, at a cost for those alone.
#[inline(always)]
fn flagged(flags: &[u8; BLOCK], count: usize, mut each: impl FnMut(usize)) {
    for (eight, lane) in flags.as_chunks::<8>().0.iter().zip((0..count).step_by(8)) {
        let mut bits = u64::from_le_bytes(*eight);
        while bits != 0 {
            each(lane + bits.trailing_zeros() as usize / 8);
            bits &= bits - 1;
        }
    }
}

/// The rows whose turn it is, when each of `rows` has one in every `period` ticks. They lie
/// together, so that formulas read them as columns, and in whole groups of [`LANES`], which cost
/// no more than one row does.
fn band(rows: usize, tick: u32, period: u32) -> Range<usize> {
    let edge = |turn: u32| {
        ((rows as u64 * u64::from(turn) / u64::from(period)) as usize)
            .next_multiple_of(LANES)
            .min(rows)
    };
    let turn = (tick - 1) % period;
    edge(turn)..edge(turn + 1)
}
