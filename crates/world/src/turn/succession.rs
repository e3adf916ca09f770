//! An identity that has lost its capital takes its largest population for one, and with none left it ends.

use crate::column::seldom;
use crate::state::{NONE, State};

/// Fallen identities that are kept.
const REMEMBERED: usize = 256;

/// Also drops the rows of populations that have ended. `size` is the index of that property.
pub(super) fn settle(state: &mut State, size: usize) {
    let populations = &mut state.populations;
    populations.close_ranks();
    let (sizes, mut capitals) = (&populations.values[size], vec![NONE; state.identities.len()]);
    for row in seldom(&populations.capital, |capital| capital) {
        capitals[populations.identity[row] as usize] = row as u32;
    }
    if !capitals.contains(&NONE) {
        return;
    }
    for (row, &identity) in populations.identity.iter().enumerate() {
        let capital = &mut capitals[identity as usize];
        if *capital == NONE
            || !populations.capital[*capital as usize] && sizes[row] > sizes[*capital as usize]
        {
            *capital = row as u32;
        }
    }
    capitals
        .iter()
        .filter(|&&row| row != NONE)
        .for_each(|&row| populations.capital[row as usize] = true);
    if !capitals.contains(&NONE) {
        return;
    }

    let mut rows = Vec::with_capacity(capitals.len());
    for (mut identity, capital) in std::mem::take(&mut state.identities).into_iter().zip(capitals) {
        rows.push(state.identities.len() as u32);
        if capital == NONE {
            identity.ended.get_or_insert((state.turn, None));
            state.fallen.push_back(identity);
        } else {
            state.identities.push(identity);
        }
    }
    state.fallen.drain(..state.fallen.len().saturating_sub(REMEMBERED));
    populations.identity.iter_mut().for_each(|identity| *identity = rows[*identity as usize]);
}
