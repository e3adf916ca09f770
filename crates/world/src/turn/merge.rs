//! Two populations in one hex become one: the dominant stays, and the other ends.
//!
//! Merges run in rounds in which no row is in two, so that each round's formulas run on columns.

use std::hint::select_unpredictable;
use std::mem::replace;

use hexfolk_formula::{LONG_BLOCK, LongMachine, Real};

use super::Turn;
use super::kindred::Kindred;
use crate::column::{keep, picked, scatter, sift};
use crate::read::Kind;
use crate::state::NONE;

impl Turn<'_> {
    /// Merges all populations that share both hex and identity. The oldest meets the next in the
    /// first round, the winner the next in the second, and so on.
    pub fn merge_kin(&mut self) {
        let Kindred { oldest: mut heirs, next } = Kindred::new(self.state);
        let (mut merger, mut found) = (LongMachine::default(), Vec::new());
        let mut seconds = picked(&next, &heirs);
        while !heirs.is_empty() {
            let thirds = picked(&next, &seconds);
            self.merge_round(&mut merger, &mut heirs, &mut seconds);
            sift(thirds.iter().map(|&row| row != NONE), &mut found);
            keep(&mut heirs, &found);
            seconds = picked(&thirds, &found);
        }
    }

    /// Merges pairs of rows in order, each with its older first, but for those of which one has
    /// ended by then. Returns whether an identity was overthrown.
    pub(super) fn merge(&mut self, mut pairs: Vec<(u32, u32)>) -> bool {
        let (mut merger, mut busy, mut overthrown) = (LongMachine::default(), Vec::new(), false);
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
            overthrown |= self.merge_round(&mut merger, &mut firsts, &mut seconds);
        }
        overthrown
    }

    /// Leaves the winners in `firsts` and the losers in `seconds`. A tie goes to the first.
    ///
    /// A pair reads no other pair's rows, so each block is finished while its rows are in cache.
    #[inline(never)]
    fn merge_round(
        &mut self,
        merger: &mut LongMachine,
        firsts: &mut [u32],
        seconds: &mut [u32],
    ) -> bool {
        let rules = self.rules;
        let (reader, machine) = self.split();
        machine.begin(&rules.dominance.1, &reader);
        merger.begin(&rules.merge, &reader);
        for (firsts, seconds) in firsts.chunks_mut(LONG_BLOCK).zip(seconds.chunks_mut(LONG_BLOCK)) {
            let ((reader, machine), lanes) = (self.split(), firsts.len());
            let [mut ours, mut theirs] = [[0.0; LONG_BLOCK]; 2];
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
                let values = ours.iter_mut().zip(merged.get(property));
                values.for_each(|(normal, value)| *normal = value.normal());
                scatter(column, firsts, &ours);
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
        let (identities, capitals) =
            (&mut state.populations.identity[..], &mut state.populations.capital[..]);
        for (winner, loser) in
            winners.iter().zip(losers).map(|(&winner, &loser)| (winner as usize, loser as usize))
        {
            let lost = replace(&mut identities[loser], NONE);
            if !capitals[loser] {
                continue;
            }
            capitals[loser] = false;
            let won = ruler(&conquerors, identities[winner]);
            if won == lost {
                capitals[winner] = true;
            } else {
                conquerors.resize(state.identities.len(), NONE);
                conquerors[lost as usize] = won;
                state.identities[lost as usize].ended =
                    Some((state.turn, Some(state.identities[won as usize].handle())));
            }
        }
        if !conquerors.is_empty() {
            identities.iter_mut().for_each(|identity| *identity = ruler(&conquerors, *identity));
        }
        !conquerors.is_empty()
    }
}
