//! Populations that share a hex join where the join formula is positive for either of them.

use super::Turn;
use crate::read::Kind;

/// Each population is paired with at most this many of those that came after it, which bounds the
/// work in a crowded hex.
const MOST_MET: usize = 8;

pub(super) fn join(turn: &mut Turn<'_>) {
    turn.locate();
    let (rules, residents) = (turn.rules, turn.residents.clone());
    let (mut firsts, mut seconds) = (Vec::new(), Vec::new());
    let (rows, cells) = (residents.by_hex(), &turn.state.populations.cell);
    for (index, &row) in rows.iter().enumerate() {
        let end = residents.span(cells[row as usize]).end.min(index + 1 + MOST_MET);
        for &other in &rows[index + 1..end] {
            firsts.push(row);
            seconds.push(other);
        }
    }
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
            let name = &reader.state.identities
                [reader.state.populations.identity[other[0] as usize] as usize]
                .name;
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
    if turn.merge(joining.collect(), false) {
        turn.merge_kin();
    }
    turn.state.populations.close_ranks();
}
