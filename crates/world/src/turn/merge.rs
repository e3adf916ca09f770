//! Two populations in one hex become one: the dominant stays, and the other ends.

use std::hint::select_unpredictable;

use hexfolk_formula::Real;

use super::Turn;
use crate::census::Residents;
use crate::read::Kind;
use crate::state::NONE;

impl Turn<'_> {
    /// Merges all populations that share both hex and identity.
    pub fn merge_kin(&mut self) {
        let (residents, populations) = (Residents::new(self.state), &self.state.populations);
        // By identity: the latest hex that it was met in, and its first row there.
        let mut met = vec![(NONE, 0); self.state.identities.len()];
        let (mut pairs, mut count) = (vec![(0, 0); populations.rows()], 0);
        for &row in residents.by_hex() {
            let cell = populations.cell[row as usize];
            let (hex, first) = &mut met[populations.identity[row as usize] as usize];
            let again = std::mem::replace(hex, cell) == cell;
            *first = select_unpredictable(again, *first, row);
            pairs[count] = (*first, row);
            count += usize::from(again);
        }
        pairs.truncate(count);
        self.merge(pairs, true);
    }

    /// Merges pairs of rows in order, in rounds in which no row is in two, so that each round's
    /// formulas run on columns. A pair with a row that has ended goes on with that row's heir if
    /// `inherit`, and is otherwise dropped. Returns whether an identity was overthrown.
    pub(super) fn merge(&mut self, mut pairs: Vec<(u32, u32)>, inherit: bool) -> bool {
        let rows = self.state.populations.rows();
        let (mut heirs, mut busy) = (Vec::from_iter(0..rows as u32), vec![0_u32; rows]);
        let (mut firsts, mut seconds, mut overthrown) = (Vec::new(), Vec::new(), false);
        for round in 1.. {
            firsts.resize(pairs.len(), 0);
            seconds.resize(pairs.len(), 0);
            // Whether a pair waits is a matter of chance, so this takes no branch on it.
            let (mut going, mut waiting) = (0, 0);
            for index in 0..pairs.len() {
                let (first, b) = pairs[index];
                let a = heirs[first as usize];
                if heirs[b as usize] != b || !inherit && a != first {
                    continue;
                }
                let last = [busy[a as usize], busy[b as usize]];
                let waits = (last[0] == round) | (last[1] == round);
                [busy[a as usize], busy[b as usize]] = [
                    select_unpredictable(waits, last[0], round),
                    select_unpredictable(waits, last[1], round),
                ];
                (firsts[going], seconds[going], pairs[waiting]) = (a.min(b), a.max(b), (a, b));
                going += usize::from(!waits);
                waiting += usize::from(waits);
            }
            pairs.truncate(waiting);
            firsts.truncate(going);
            seconds.truncate(going);
            if firsts.is_empty() {
                break;
            }
            overthrown |= self.merge_round(&mut firsts, &mut seconds);
            firsts
                .iter()
                .zip(&seconds)
                .for_each(|(&winner, &loser)| heirs[loser as usize] = winner);
        }
        overthrown
    }

    /// Leaves the winners in `firsts` and the losers in `seconds`. A tie goes to the older.
    fn merge_round(&mut self, firsts: &mut [u32], seconds: &mut [u32]) -> bool {
        let (rules, (reader, machine)) = (self.rules, self.split());
        let [own, other] = [(&*firsts, &*seconds), (&*seconds, &*firsts)].map(|(own, other)| {
            machine.column(&rules.dominance.1, &reader, &reader.paired(Kind::Pairs, own, other))
        });
        for (pair, (first, second)) in firsts.iter_mut().zip(seconds.iter_mut()).enumerate() {
            (*first, *second) =
                select_unpredictable(other[pair] > own[pair], (*second, *first), (*first, *second));
        }
        let mut merged = vec![Vec::with_capacity(firsts.len()); rules.populations.len()];
        machine.sweep(
            &rules.merge,
            &reader,
            &reader.paired(Kind::Pairs, firsts, seconds),
            &mut |_, outputs| {
                merged
                    .iter_mut()
                    .enumerate()
                    .for_each(|(property, column)| column.extend_from_slice(outputs.get(property)));
            },
        );
        for (column, values) in self.state.populations.values.iter_mut().zip(merged) {
            firsts
                .iter()
                .zip(values)
                .for_each(|(&winner, value)| column[winner as usize] = Real::normal(value));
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
            let lost = std::mem::replace(&mut populations.identity[loser], NONE);
            if !std::mem::take(&mut populations.capital[loser]) {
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
