//! Finds the populations that share both hex and identity, without sorting them.

use std::mem::replace;

use hexfolk_formula::draw;

use crate::column::{picked, sift};
use crate::state::{NONE, State};

/// Groups of two or more populations, each a chain from its oldest to its youngest.
pub(super) struct Kindred {
    /// The oldest row of each, in the order of their second oldest. Migrants are added hex by hex,
    /// so groups that are near in this list are near on the globe and in memory.
    pub oldest: Vec<u32>,
    /// By row: the next oldest of its group, or [`NONE`].
    pub next: Vec<u32>,
}

impl Kindred {
    #[inline(never)]
    pub fn new(state: &State) -> Kindred {
        let (cells, identities) = (&state.populations.cell[..], &state.populations.identity[..]);
        let mut claims = vec![0; state.terrain.len() + cells.len()];
        let elders = first_alike(cells, identities, &mut claims, 0);
        let (mut younger, mut next) = (Vec::new(), vec![NONE; cells.len()]);
        let rows = elders.iter().zip(identities).enumerate();
        sift(rows.map(|(row, (&elder, &it))| (elder != row as u32) & (it != NONE)), &mut younger);
        let (elders, links) = (&picked(&elders, &younger)[..], &mut next[..]);
        for (&row, &elder) in younger.iter().zip(elders).rev() {
            links[row as usize] = replace(&mut links[elder as usize], row);
        }
        let (seconds, mut found) = (picked(links, elders), Vec::new());
        sift(seconds.iter().zip(&younger).map(|(second, row)| second == row), &mut found);
        Kindred { oldest: picked(elders, &found), next }
    }
}

/// For each index, the first that has the same hex and identity.
///
/// Each identity lays its hexes over `claims` from an offset of its own, and the first to fall on a
/// place has it. The few that lose their place to another identity try again with other offsets.
#[inline(never)]
fn first_alike(cells: &[u32], identities: &[u32], claims: &mut [u32], attempt: u32) -> Vec<u32> {
    let offsets = cells.len().next_power_of_two().saturating_sub(1) as u32 / 2;
    let place = |(&cell, &identity): (&u32, &u32)| cell + (draw::join(attempt, identity) & offsets);
    let places = Vec::from_iter(cells.iter().zip(identities).map(place));
    for (index, &place) in places.iter().enumerate().rev() {
        claims[place as usize] = index as u32;
    }
    let (mut firsts, mut ousted) = (picked(claims, &places), Vec::new());
    let holders = picked(identities, &firsts);
    sift(holders.iter().zip(identities).map(|(holder, identity)| holder != identity), &mut ousted);
    if !ousted.is_empty() {
        let (cells, identities) = (picked(cells, &ousted), picked(identities, &ousted));
        for (&index, first) in
            ousted.iter().zip(first_alike(&cells, &identities, claims, attempt + 1))
        {
            firsts[index as usize] = ousted[first as usize];
        }
    }
    firsts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kin_are_found_however_many_identities_crowd_into_a_few_hexes() {
        for (rows, hexes, peoples) in [(0, 1, 1), (2, 1, 9), (900, 1, 300), (900, 40, 7)] {
            let drawn =
                |key, count| Vec::from_iter((0..rows).map(|row| draw::join(key, row) % count));
            let (cells, identities) = (drawn(1, hexes), drawn(2, peoples));
            let keys = Vec::from_iter(cells.iter().zip(&identities));
            let first = |key| keys.iter().position(|it| it == key).unwrap() as u32;
            assert_eq!(
                first_alike(&cells, &identities, &mut vec![0; (hexes + rows) as usize], 0),
                Vec::from_iter(keys.iter().map(first))
            );
        }
    }
}
