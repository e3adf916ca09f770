//! Two populations in one hex become one: the dominant stays, and the other ends.
//!
//! Merges run in rounds in which no row is in two, so that each round's formulas run on columns.

use std::hint::select_unpredictable;
use std::mem::{replace, take};

use hexfolk_formula::{BLOCK, Machine, Real};

use super::Turn;
use crate::census::Residents;
use crate::column::{keep, pick, sift};
use crate::read::Kind;
use crate::state::{NONE, State};

/// The oldest row of each identity in each hex, and for every row the next oldest or [`NONE`].
#[inline(never)]
fn kin(state: &State) -> (Vec<u32>, Vec<u32>) {
    let (residents, populations) = (Residents::new(state), &state.populations);
    let (cells, identities) = (&populations.cell[..], &populations.identity[..]);
    let (mut oldest, mut next, mut count) = (vec![0; cells.len()], vec![NONE; cells.len()], 0);
    // By identity: the latest hex that it was met in, and its latest row there.
    let mut met = vec![(NONE, 0); state.identities.len()];
    for &row in residents.by_hex() {
        let cell = cells[row as usize];
        let (hex, latest) = replace(&mut met[identities[row as usize] as usize], (cell, row));
        let (before, after) = select_unpredictable(hex == cell, (latest, row), (row, NONE));
        (next[before as usize], oldest[count]) = (after, row);
        count += usize::from(hex != cell);
    }
    oldest.truncate(count);
    (oldest, next)
}

impl Turn<'_> {
    /// Merges all populations that share both hex and identity. The oldest meets the next in the
    /// first round, the winner the next in the second, and so on.
    pub fn merge_kin(&mut self) {
        let (mut heirs, next) = kin(self.state);
        let (mut latest, mut seconds, mut found) = (heirs.clone(), Vec::new(), Vec::new());
        loop {
            seconds.resize(latest.len(), 0);
            pick(&next, &latest, &mut seconds);
            let rows = &seconds[..];
            sift(0..rows.len(), &mut found, |group| rows[group] != NONE);
            if found.is_empty() {
                return;
            }
            keep(&mut heirs, &found, 0);
            keep(&mut seconds, &found, 0);
            latest.clone_from(&seconds);
            self.merge_round(&mut heirs, &mut seconds);
        }
    }

    /// Merges pairs of rows in order, each with its older first, but for those of which one has
    /// ended by then. Returns whether an identity was overthrown.
    pub(super) fn merge(&mut self, mut pairs: Vec<(u32, u32)>) -> bool {
        let (mut busy, mut overthrown) = (Vec::new(), false);
        while !pairs.is_empty() {
            let identities = &self.state.populations.identity;
            let (mut firsts, mut seconds) = (Vec::new(), Vec::new());
            busy.clear();
            busy.resize(identities.len(), false);
            pairs.retain(|&(first, second)| {
                let rows = [first as usize, second as usize];
                if rows.iter().any(|&row| identities[row] == NONE) {
                    return false;
                }
                let waits = rows.iter().any(|&row| busy[row]);
                if !waits {
                    rows.iter().for_each(|&row| busy[row] = true);
                    firsts.push(first);
                    seconds.push(second);
                }
                waits
            });
            overthrown |= self.merge_round(&mut firsts, &mut seconds);
        }
        overthrown
    }

    /// Leaves the winners in `firsts` and the losers in `seconds`. A tie goes to the first.
    ///
    /// A pair reads no other pair's rows, so each block is finished while its rows are in cache.
    #[inline(never)]
    fn merge_round(&mut self, firsts: &mut [u32], seconds: &mut [u32]) -> bool {
        let (rules, mut merger) = (self.rules, Machine::default());
        let (reader, machine) = self.split();
        machine.begin(&rules.dominance.1, &reader);
        merger.begin(&rules.merge, &reader);
        for (firsts, seconds) in firsts.chunks_mut(BLOCK).zip(seconds.chunks_mut(BLOCK)) {
            let ((reader, machine), lanes) = (self.split(), firsts.len());
            let [mut ours, mut theirs] = [[0.0; BLOCK]; 2];
            for (own, other, out) in
                [(&*firsts, &*seconds, &mut ours), (seconds, firsts, &mut theirs)]
            {
                let pairs = reader.paired(Kind::Pairs, own, other);
                out[..lanes]
                    .copy_from_slice(machine.run(&rules.dominance.1, &pairs, 0..lanes).get(0));
            }
            let pairs = firsts.iter_mut().zip(seconds.iter_mut());
            for ((first, second), (ours, theirs)) in pairs.zip(ours.iter().zip(&theirs)) {
                (*first, *second) =
                    select_unpredictable(theirs > ours, (*second, *first), (*first, *second));
            }
            let pairs = reader.paired(Kind::Pairs, firsts, seconds);
            let merged = merger.run(&rules.merge, &pairs, 0..lanes);
            for (property, column) in self.state.populations.values.iter_mut().enumerate() {
                let column = &mut column[..];
                for (&winner, value) in firsts.iter().zip(merged.get(property)) {
                    column[winner as usize] = value.normal();
                }
            }
        }
        self.end(firsts, seconds)
    }

    /// Ends the losers. One that was a capital takes its whole identity over to the winner's.
    fn end(&mut self, winners: &[u32], losers: &[u32]) -> bool {
        let (state, mut conquerors) = (&mut *self.state, Vec::new());
        let ruler = |conquerors: &[u32], mut identity: u32| {
            while let Some(&conqueror) =
                conquerors.get(identity as usize).filter(|&&conqueror| conqueror != NONE)
            {
                identity = conqueror;
            }
            identity
        };
        let populations = &mut state.populations;
        for (winner, loser) in
            winners.iter().zip(losers).map(|(&winner, &loser)| (winner as usize, loser as usize))
        {
            let lost = replace(&mut populations.identity[loser], NONE);
            if !take(&mut populations.capital[loser]) {
                continue;
            }
            let won = ruler(&conquerors, populations.identity[winner]);
            if won == lost {
                populations.capital[winner] = true;
            } else {
                conquerors.resize(state.identities.len(), NONE);
                conquerors[lost as usize] = won;
                state.identities[lost as usize].ended =
                    Some((state.turn, Some(state.identities[won as usize].handle())));
            }
        }
        if !conquerors.is_empty() {
            populations
                .identity
                .iter_mut()
                .for_each(|identity| *identity = ruler(&conquerors, *identity));
        }
        !conquerors.is_empty()
    }
}
