//! Each population scores the land beside it, and a share of it leaves for the best.
//!
//! All decide before any moves, and all leave before any arrives.

use std::hint::select_unpredictable;

use hexfolk_formula::{blocks, draw};

use super::Turn;
use crate::read::{Kind, Reader};
use crate::rules::MOST_POPULATIONS;

/// In hexes, whatever `seamigrate` says.
const LONGEST_VOYAGE: f64 = 200.0;

/// Sea journeys that are kept for drawing.
const MOST_VOYAGES: usize = 64;

/// Populations whose candidates are listed at once: few enough for the lists to stay in cache.
const BATCH: usize = 256;

pub(super) fn migrate(turn: &mut Turn<'_>) {
    let rules = turn.rules;
    turn.note(|trace, reader, row| {
        let (mut rows, mut targets, populations) =
            (Vec::new(), Vec::new(), &reader.state.populations);
        reader.list_candidates(row, &mut rows, &mut targets);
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
    /// The rows that have a candidate with a positive score, each with its best.
    fn best_targets(&mut self) -> (Vec<u32>, Vec<u32>) {
        let (reader, machine) = self.split();
        let (program, count, moment) =
            (&reader.rules.score.1, reader.state.populations.rows(), reader.moment_of_journeys());
        let (mut movers, mut chosen) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let (mut rows, mut targets, mut scores, mut ends) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        machine.begin(program, &reader);
        // Hexes with near indexes lie near each other, so in this order their neighbours are in cache.
        for batch in reader.census.residents.by_hex().chunks(BATCH) {
            [&mut rows, &mut targets].into_iter().for_each(Vec::clear);
            ends.clear();
            for &row in batch {
                reader.list_candidates(row as usize, &mut rows, &mut targets);
                ends.push(rows.len());
            }
            scores.clear();
            let journeys = reader.paired(Kind::Journeys, &rows, &targets);
            blocks(0..rows.len()).for_each(|block| {
                scores.extend_from_slice(machine.run(program, &journeys, block).get(0))
            });

            let mut start = 0;
            for (&row, &end) in batch.iter().zip(&ends) {
                let luck = |target: u32| {
                    draw::join(
                        draw::join(moment, reader.state.populations.id[row as usize] as u32),
                        target,
                    )
                };
                let (mut best, mut goal) = (0.0, 0);
                for (&score, &target) in scores[start..end].iter().zip(&targets[start..end]) {
                    if score == best && score > 0.0 && luck(target) > luck(goal) {
                        goal = target;
                    }
                    goal = select_unpredictable(score > best, target, goal);
                    best = if score > best { score } else { best };
                }
                if best > 0.0 {
                    movers.push(row);
                    chosen.push(goal);
                }
                start = end;
            }
        }
        (movers, chosen)
    }

    /// A whole population moves as it is. Part of one becomes a new one, which may merge at once.
    fn travel(&mut self, rows: &[u32], targets: &[u32], people: &[f64]) {
        let (state, size, globe) = (&mut *self.state, self.rules.size, &self.rules.globe);
        let (populations, mut parts) = (&mut state.populations, (Vec::new(), Vec::new()));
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
            if self.coast.inland[from as usize] == 1
                && state.voyages.len() < MOST_VOYAGES
                && !globe.neighbours(from).contains(&target)
            {
                state.voyages.push((from, target, state.identities[identity as usize].id));
            }
        }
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

impl Reader<'_> {
    fn moment_of_journeys(self) -> u32 {
        draw::join(self.state.keys.journeys, self.state.turn)
    }

    #[inline]
    fn list_candidates(self, row: usize, rows: &mut Vec<u32>, targets: &mut Vec<u32>) {
        let from = self.state.populations.cell[row];
        let neighbours = self.rules.globe.neighbours(from);
        // Most hexes are inland and six-sided, and a length that is known copies far quicker.
        if let (2.., Ok(six)) = (self.coast.inland[from as usize], <[u32; 6]>::try_from(neighbours))
        {
            targets.extend(six);
            return rows.extend([row as u32; 6]);
        }
        targets.extend(neighbours.iter().filter(|&&cell| self.coast.is_land(cell)));
        targets
            .extend(self.landfall(row).filter(|cell| *cell != from && !neighbours.contains(cell)));
        rows.resize(targets.len(), row as u32);
    }

    /// Sails from the shore on a random heading for up to `seamigrate` hexes, landfall included.
    fn landfall(self, row: usize) -> Option<u32> {
        let (populations, globe) = (&self.state.populations, &*self.rules.globe);
        let range =
            Some(populations.values[self.rules.seamigrate?][row]).filter(|&range| range >= 2.0)?;
        let (mut luck, mut cell) = (
            draw::join(self.moment_of_journeys(), populations.id[row] as u32),
            populations.cell[row],
        );
        let mut waters = globe.neighbours(cell).iter().filter(|&&next| !self.coast.is_land(next));
        let mut next = *waters.nth(draw::below(luck, waters.clone().count() as u32) as usize)?;
        for _ in 1..range.min(LONGEST_VOYAGE) as u32 {
            luck = draw::mix(luck);
            let around = globe.neighbours(next);
            let astern = (0..).zip(around).fold(0, |astern, (side, &other)| {
                select_unpredictable(other == cell, side, astern)
            });
            // Across from where they came, but one time in three a side to port or starboard.
            let ahead = astern + [3, 3, 3, 3, 2, 4][draw::below(luck, 6) as usize];
            (cell, next) = (
                next,
                around[select_unpredictable(
                    ahead < around.len(),
                    ahead,
                    ahead.wrapping_sub(around.len()),
                )],
            );
            if self.coast.is_land(next) {
                return Some(next);
            }
        }
        None
    }
}
