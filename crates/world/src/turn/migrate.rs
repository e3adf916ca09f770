//! A share of each population leaves for its best target.
//!
//! It is as if all decided before any moved: a formula sees other populations only in the census and
//! in aggregates, which are both taken first. So a batch decides and leaves while its rows are in cache.

use std::mem::take;

use hexfolk_formula::{LONG_BLOCK, LongMachine, blocks_of};

use super::survey::{Batch, Choices, Survey};
use super::{Trace, Turn};
use crate::column::{keep, pick, picked, scatter, seldom, sift};
use crate::read::{Kind, Reader};
use crate::rules::MOST_POPULATIONS;
use crate::state::NONE;

/// Sea journeys that are kept for drawing, from all over the globe.
const MOST_VOYAGES: usize = 256;

/// The journeys of one batch of populations after another.
struct Journeys {
    survey: Survey,
    /// It has begun the share formula.
    machine: LongMachine,
    choices: Choices,
    /// For each of those: how many would go, and how many stay.
    going: Vec<f64>,
    staying: Vec<f64>,
    found: Vec<u32>,
}

pub(super) fn migrate(turn: &mut Turn<'_>) {
    turn.note(explain);
    let (mut journeys, first) = (Journeys::new(turn.reader()), turn.state.populations.rows());
    turn.state.voyages.clear();
    // Hexes with near indexes lie near each other, so in this order their neighbours are in cache.
    let residents = turn.residents.clone();
    let (rows, homes) =
        (residents.by_hex(), picked(&turn.state.populations.cell, residents.by_hex()));
    let landfalls = turn.reader().sail(rows, &homes);
    for block in blocks_of(LONG_BLOCK, 0..rows.len()) {
        let [rows, homes, landfalls] = [rows, &homes, &landfalls].map(|it| &it[block.clone()]);
        journeys.choose(turn.reader(), Batch { rows, homes, landfalls });
        turn.depart(&mut journeys, first < MOST_POPULATIONS);
    }
    let voyages = &mut turn.state.voyages;
    let stride = voyages.len().div_ceil(MOST_VOYAGES).max(1);
    *voyages = voyages.iter().copied().step_by(stride).collect();
    turn.merge_kin();
    turn.state.populations.number_from(first);
    turn.state.populations.close_ranks();
}

fn explain(trace: &mut Trace, reader: Reader, row: usize) {
    let (rules, home) = (reader.rules, reader.state.populations.cell[row]);
    let landfalls = reader.sail(&[row as u32], &[home]);
    let around = rules.globe.neighbours(home).iter().chain(&landfalls).copied();
    let targets = Vec::from_iter(around.filter(|&cell| cell != NONE && reader.coast.is_land(cell)));
    let rows = vec![row as u32; targets.len()];
    let options = reader.paired(Kind::Journeys, &rows, &targets);
    trace.start = Some((home, reader.identity_of(row).name.to_string()));
    trace.candidates = targets
        .iter()
        .enumerate()
        .map(|(index, &target)| (target, rules.score.0.explain(&reader, &options, index)))
        .collect();
    let mut journeys = Journeys::new(reader);
    journeys.choose(reader, Batch { rows: &[row as u32], homes: &[home], landfalls: &landfalls });
    let Choices { rows, targets, .. } = &journeys.choices;
    let best = reader.paired(Kind::Journeys, rows, targets);
    let journey = |&target| (target, rules.share.0.explain(&reader, &best, 0), journeys.going[0]);
    trace.journey = targets.first().map(journey);
}

impl Journeys {
    fn new(reader: Reader) -> Journeys {
        let (mut machine, choices, going, staying, found): (LongMachine, _, _, _, _) =
            Default::default();
        machine.begin(&reader.rules.share.1, &reader);
        Journeys { survey: Survey::new(reader), machine, choices, going, staying, found }
    }

    /// Takes those of a batch that have somewhere to go, and works out how many of each would.
    #[inline(never)]
    fn choose(&mut self, reader: Reader, batch: Batch) {
        let Journeys { survey, machine, choices, going, staying, .. } = self;
        survey.choose(reader, batch, choices);
        let Choices { rows, targets, .. } = choices;
        let journeys = reader.paired(Kind::Journeys, rows, targets);
        let shares = machine.run(&reader.rules.share.1, &journeys, 0..rows.len()).get(0);
        going.resize(rows.len(), 0.0);
        staying.resize(rows.len(), 0.0);
        pick(&reader.state.populations.values[reader.rules.size], rows, staying);
        for ((going, staying), share) in going.iter_mut().zip(staying).zip(shares) {
            let (size, part) = (*staying, (*staying * share.clamp(0.0, 1.0)).floor());
            // Less than one person cannot be left behind.
            *going = if (part >= 1.0) & (size - part < 1.0) { size } else { part };
            *staying = if *going == size { 0.0 } else { size - part };
        }
    }
}

impl Turn<'_> {
    /// A whole population moves as it is. Part of one becomes a new one, which unless there is
    /// `room` for more must have kin to merge with.
    #[inline(never)]
    fn depart(&mut self, journeys: &mut Journeys, room: bool) {
        let (state, size) = (&mut *self.state, self.rules.size);
        let populations = &mut state.populations;
        let Journeys { choices: Choices { rows, targets, by_sea }, going, staying, found, .. } =
            journeys;
        let identity = |index: usize| populations.identity[rows[index] as usize];
        if !room {
            let mut kin = vec![0.0; rows.len()];
            self.census.kin(targets, &picked(&populations.identity, rows), &mut kin);
            for ((going, &staying), kin) in going.iter_mut().zip(&*staying).zip(kin) {
                *going = if staying == 0.0 || kin > 0.0 { *going } else { 0.0 };
            }
        }
        for index in seldom(by_sea, |by_sea| by_sea).into_iter().filter(|&it| going[it] >= 1.0) {
            let from = populations.cell[rows[index] as usize];
            state.voyages.push((
                from,
                targets[index],
                state.identities[identity(index) as usize].id,
            ));
        }
        for index in seldom(staying, |staying| staying == 0.0) {
            if take(&mut going[index]) >= 1.0 {
                populations.cell[rows[index] as usize] = targets[index];
            }
        }
        sift(going.iter().map(|&going| going >= 1.0), found);
        keep(rows, found);
        keep(targets, found);
        keep(going, found);
        keep(staying, found);
        scatter(&mut populations.values[size], rows, staying);
        populations.bud(rows, targets, (size, going), state.turn);
    }
}
