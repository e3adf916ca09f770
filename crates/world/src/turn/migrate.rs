//! A share of each population leaves for its best target.
//!
//! All decide before any moves, and all leave before any arrives.

use super::Turn;
use crate::read::Kind;
use crate::rules::MOST_POPULATIONS;

/// Sea journeys that are kept for drawing, from all over the globe.
const MOST_VOYAGES: usize = 256;

pub(super) fn migrate(turn: &mut Turn<'_>) {
    let rules = turn.rules;
    turn.note(|trace, reader, row| {
        let (targets, populations) = (reader.candidates(row), &reader.state.populations);
        let rows = vec![row as u32; targets.len()];
        let journeys = reader.paired(Kind::Journeys, &rows, &targets);
        trace.start = Some((
            populations.cell[row],
            reader.state.identities[populations.identity[row] as usize].name.to_string(),
        ));
        trace.candidates = targets
            .iter()
            .enumerate()
            .map(|(index, &target)| (target, rules.score.0.explain(&reader, &journeys, index)))
            .collect();
    });
    let (rows, targets) = turn.best_targets();
    let (reader, machine) = turn.split();
    let mut people =
        machine.column(&rules.share.1, &reader, &reader.paired(Kind::Journeys, &rows, &targets));
    for (people, &row) in people.iter_mut().zip(&rows) {
        let size = reader.state.populations.values[rules.size][row as usize];
        let going = (size * people.clamp(0.0, 1.0)).floor();
        // Less than one person cannot be left behind.
        *people = if going >= 1.0 && size - going < 1.0 { size } else { going };
    }
    turn.note(|trace, reader, row| {
        let journeys = reader.paired(Kind::Journeys, &rows, &targets);
        let journey = |index: usize| {
            (targets[index], rules.share.0.explain(&reader, &journeys, index), people[index])
        };
        trace.journey = rows.iter().position(|&mover| mover as usize == row).map(journey);
    });
    turn.travel(&rows, &targets, &people);
}

impl Turn<'_> {
    /// A whole population moves as it is. Part of one becomes a new one, which may merge at once.
    fn travel(&mut self, rows: &[u32], targets: &[u32], people: &[f64]) {
        let (state, size, globe) = (&mut *self.state, self.rules.size, &self.rules.globe);
        let (populations, mut parts) = (
            &mut state.populations,
            (Vec::with_capacity(rows.len()), Vec::with_capacity(rows.len())),
        );
        state.voyages.clear();
        for ((&row, &target), &people) in
            rows.iter().zip(targets).zip(people).filter(|(_, people)| **people >= 1.0)
        {
            let (from, identity) =
                (populations.cell[row as usize], populations.identity[row as usize]);
            let left = &mut populations.values[size][row as usize];
            if people == *left {
                populations.cell[row as usize] = target;
            } else if populations.id.len() < MOST_POPULATIONS
                || self.census.kin().of(target, identity) > 0.0
            {
                *left -= people;
                parts.0.push(row);
                parts.1.push((target, people));
            } else {
                continue;
            }
            if !globe.touches(from, target) {
                state.voyages.push((from, target, state.identities[identity as usize].id));
            }
        }
        let stride = state.voyages.len().div_ceil(MOST_VOYAGES).max(1);
        state.voyages = state.voyages.iter().copied().step_by(stride).collect();
        let first = populations.rows();
        populations.bud(&parts.0, state.turn);
        for (row, (target, people)) in (first..).zip(parts.1) {
            (populations.cell[row], populations.values[size][row]) = (target, people);
        }
        self.merge_kin();
        self.state.populations.number_from(first);
        self.state.populations.close_ranks();
    }
}
