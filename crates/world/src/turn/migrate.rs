//! A share of each population leaves for its best target.
//!
//! It is as if all decided before any moved: a formula sees other populations only in the census and
//! in aggregates, which are both taken first. So a batch decides and leaves while its rows are in cache.

use hexfolk_formula::{BLOCK, Machine};

use super::survey::Survey;
use super::{Trace, Turn};
use crate::column::{keep, sift};
use crate::read::{Kind, Reader};
use crate::rules::MOST_POPULATIONS;

/// Sea journeys that are kept for drawing, from all over the globe.
const MOST_VOYAGES: usize = 256;

/// The journeys of one batch of populations after another.
struct Journeys {
    survey: Survey,
    /// It has begun the share formula.
    machine: Machine<f64>,
    rows: Vec<u32>,
    targets: Vec<u32>,
    people: Vec<f64>,
    found: Vec<u32>,
}

pub(super) fn migrate(turn: &mut Turn<'_>) {
    turn.note(explain);
    let (mut journeys, first) = (Journeys::new(turn.reader()), turn.state.populations.rows());
    turn.state.voyages.clear();
    // Hexes with near indexes lie near each other, so in this order their neighbours are in cache.
    for batch in turn.residents.clone().by_hex().chunks(BLOCK) {
        journeys.choose(turn.reader(), batch);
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
    let (rules, targets) = (reader.rules, reader.candidates(row));
    let rows = vec![row as u32; targets.len()];
    let options = reader.paired(Kind::Journeys, &rows, &targets);
    trace.start =
        Some((reader.state.populations.cell[row], reader.identity_of(row).name.to_string()));
    trace.candidates = targets
        .iter()
        .enumerate()
        .map(|(index, &target)| (target, rules.score.0.explain(&reader, &options, index)))
        .collect();
    let mut journeys = Journeys::new(reader);
    journeys.choose(reader, &[row as u32]);
    let best = reader.paired(Kind::Journeys, &journeys.rows, &journeys.targets);
    let journey = |&target| (target, rules.share.0.explain(&reader, &best, 0), journeys.people[0]);
    trace.journey = journeys.targets.first().map(journey);
}

impl Journeys {
    fn new(reader: Reader) -> Journeys {
        let mut machine = Machine::default();
        machine.begin(&reader.rules.share.1, &reader);
        let [rows, targets, found] = Default::default();
        Journeys { survey: Survey::new(reader), machine, rows, targets, people: Vec::new(), found }
    }

    /// Takes those of a batch that have somewhere to go, and works out how many of each would.
    fn choose(&mut self, reader: Reader, batch: &[u32]) {
        let Journeys { survey, machine, rows, targets, people, .. } = self;
        survey.best_targets(reader, batch, rows, targets);
        let journeys = reader.paired(Kind::Journeys, rows, targets);
        let shares = machine.run(&reader.rules.share.1, &journeys, 0..rows.len()).get(0);
        let sizes = &reader.state.populations.values[reader.rules.size];
        people.clear();
        people.extend(rows.iter().map(|&row| sizes[row as usize]));
        for (people, share) in people.iter_mut().zip(shares) {
            let (size, going) = (*people, (*people * share.clamp(0.0, 1.0)).floor());
            // Less than one person cannot be left behind.
            *people = if (going >= 1.0) & (size - going < 1.0) { size } else { going };
        }
    }
}

impl Turn<'_> {
    /// A whole population moves as it is. Part of one becomes a new one, which unless there is
    /// `room` for more must have kin to merge with.
    #[inline(never)]
    fn depart(&mut self, journeys: &mut Journeys, room: bool) {
        let Journeys { rows, targets, people, found, .. } = journeys;
        let (state, size, globe) = (&mut *self.state, self.rules.size, &*self.rules.globe);
        let populations = &mut state.populations;
        let (cells, sizes) = (&mut populations.cell[..], &mut populations.values[size][..]);
        let (identities, mut parts) = (&populations.identity[..], 0);
        let (from_rows, to, going) = (&rows[..], &targets[..], &people[..]);
        sift(0..going.len(), found, |index| going[index] >= 1.0);
        let leaving = &mut found[..];
        for place in 0..leaving.len() {
            let index = leaving[place] as usize;
            let (row, target) = (from_rows[index] as usize, to[index]);
            let from = cells[row];
            if going[index] == sizes[row] {
                cells[row] = target;
            } else if room || self.census.kin().of(target, identities[row]) > 0.0 {
                sizes[row] -= going[index];
                (leaving[parts], parts) = (index as u32, parts + 1);
            } else {
                continue;
            }
            if !globe.touches(from, target) {
                state.voyages.push((from, target, state.identities[identities[row] as usize].id));
            }
        }
        found.truncate(parts);
        keep(rows, found, 0);
        keep(targets, found, 0);
        keep(people, found, 0);
        let first = populations.rows();
        populations.bud(rows, state.turn);
        populations.cell[first..].copy_from_slice(targets);
        populations.values[size][first..].copy_from_slice(people);
    }
}
