//! Two populations in one hex become one: the dominant stays, and the other ends.

use hexfolk_formula::Real;

use super::Turn;
use crate::census::Residents;
use crate::read::Kind;
use crate::state::NONE;

impl Turn<'_> {
    /// Merges all populations that share both hex and identity.
    pub fn merge_kin(&mut self) {
        let (residents, populations) = (Residents::new(self.state), &self.state.populations);
        // By identity: the latest hex that it was met in, by that hex's first row, and its own first row there.
        let (mut met, mut pairs) =
            (vec![(NONE, 0); self.state.identities.len()], Vec::with_capacity(populations.rows()));
        for rows in residents.shared() {
            for &row in rows {
                match &mut met[populations.identity[row as usize] as usize] {
                    (hex, first) if *hex == rows[0] => pairs.push((*first, row)),
                    elsewhere => *elsewhere = (rows[0], row),
                }
            }
        }
        self.merge(pairs, true);
    }

    /// Merges pairs of rows in order, in rounds in which no row is in two, so that each round's
    /// formulas run on columns. A pair with a row that has ended goes on with that row's heir if
    /// `inherit`, and is otherwise dropped. Returns whether an identity was overthrown.
    pub(super) fn merge(&mut self, mut pairs: Vec<(u32, u32)>, inherit: bool) -> bool {
        let rows = self.state.populations.rows();
        let (mut heirs, mut busy, mut overthrown) =
            ((0..rows as u32).collect::<Vec<_>>(), vec![0; rows], false);
        for round in 1.. {
            let (mut firsts, mut seconds) = (Vec::new(), Vec::new());
            pairs.retain_mut(|(a, b)| {
                let heir = heirs[*a as usize];
                if heirs[*b as usize] != *b || heir != *a && !inherit {
                    return false;
                }
                *a = heir;
                let waits = busy[*a as usize] == round || busy[*b as usize] == round;
                if !waits {
                    (busy[*a as usize], busy[*b as usize]) = (round, round);
                    firsts.push(*a.min(b));
                    seconds.push(*a.max(b));
                }
                waits
            });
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
            (*first, *second) = std::hint::select_unpredictable(
                other[pair] > own[pair],
                (*second, *first),
                (*first, *second),
            );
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
