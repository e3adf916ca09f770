//! Populations that share a hex join where the join formula is positive for either of them.

use super::Turn;
use crate::census::Residents;
use crate::column::{pick, sift};
use crate::read::Kind;
use crate::state::NONE;

/// Each population is paired with at most this many of those that came after it, which bounds the
/// work in a crowded hex.
const MOST_MET: usize = 8;

/// The older and the younger of each pair, hex by hex.
#[inline(never)]
fn meetings(residents: &Residents, cells: &[u32]) -> (Vec<u32>, Vec<u32>) {
    let rows = residents.by_hex();
    let (mut homes, mut sharing) = (vec![NONE; rows.len() + 1], Vec::new());
    pick(cells, rows, &mut homes[..rows.len()]);
    sift(homes.iter().zip(&homes[1..]).map(|(home, next)| home == next), &mut sharing);
    let (mut firsts, mut seconds) =
        (Vec::with_capacity(sharing.len()), Vec::with_capacity(sharing.len()));
    for place in sharing.into_iter().map(|place| place as usize) {
        for other in (place + 1..place + 1 + MOST_MET).take_while(|&it| homes[it] == homes[place]) {
            firsts.push(rows[place]);
            seconds.push(rows[other]);
        }
    }
    (firsts, seconds)
}

pub(super) fn join(turn: &mut Turn<'_>) {
    turn.locate();
    let (rules, (firsts, seconds)) =
        (turn.rules, meetings(&turn.residents, &turn.state.populations.cell));
    turn.note(|trace, reader, row| {
        for (&a, &b) in
            firsts.iter().zip(&seconds).filter(|(a, b)| [**a, **b].contains(&(row as u32)))
        {
            let (own, other) = if a == row as u32 { ([a], [b]) } else { ([b], [a]) };
            let [ours, theirs] = [
                reader.paired(Kind::Pairs, &own, &other),
                reader.paired(Kind::Pairs, &other, &own),
            ];
            let [we, they] = [&ours, &theirs].map(|pair| rules.join.0.explain(&reader, pair, 0));
            let name = &reader.identity_of(other[0] as usize).name;
            let dominance =
                [&ours, &theirs].map(|pair| rules.dominance.0.explain(&reader, pair, 0));
            trace.meetings.push((
                name.to_string(),
                if they.value > 0.0 && we.value <= 0.0 { they } else { we },
                dominance,
            ));
        }
    });
    let (reader, machine) = turn.split();
    let [we, they] = [(&firsts, &seconds), (&seconds, &firsts)].map(|(own, other)| {
        machine.column(&rules.join.1, &reader, &reader.paired(Kind::Pairs, own, other))
    });
    let joining = (0..firsts.len())
        .filter(|&pair| we[pair] > 0.0 || they[pair] > 0.0)
        .map(|pair| (firsts[pair], seconds[pair]));
    if turn.merge(joining.collect()) {
        turn.merge_kin();
    }
    turn.state.populations.close_ranks();
}
