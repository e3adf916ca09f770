//! Picks each action's target, for those whose knowledge or whereabouts have changed.
//!
//! Targets are kept between decisions, so a score can read its target without ranking anew.

use std::mem::swap;

use hexfolk_formula::{blocks, draw};

use super::{Scratch, Tick};
use crate::read::{Candidacies, Reader};
use crate::rules::{Aim, Candidates};
use crate::state::NONE;

pub(super) fn aim(tick: &mut Tick<'_>, scratch: &mut Scratch) {
    if tick.state.people.pondering.is_empty() {
        return;
    }
    let Scratch { rows, pairs, values, machine, .. } = scratch;
    rows.clear();
    swap(rows, &mut tick.state.people.pondering);
    rows.retain(|&row| tick.state.people.alive[row as usize]);
    rows.sort_unstable();
    rows.dedup();

    let rules = tick.rules;
    for (index, aim) in rules.actions.aims.iter().enumerate() {
        pairs.clear();
        for &row in rows.iter() {
            tick.list_candidates(row, index, aim, pairs);
        }
        values.clear();
        if let Some(rank) = aim.rank.as_ref().filter(|_| !pairs.is_empty()) {
            let candidacies = Candidacies { reader: tick.reader(), pairs };
            machine.begin(rank, &candidacies.reader);
            for block in blocks(0..pairs.len()) {
                values.extend(machine.run(rank, &candidacies, block).get(0));
            }
        }
        values.resize(pairs.len(), 0.0);
        // A tie goes to the candidate that was listed first.
        let mut best = (NONE, 0.0_f32);
        for (&(row, candidate), &value) in pairs.iter().zip(values.iter()) {
            if row != best.0 || value > best.1 || best.1.is_nan() {
                best = (row, value);
                tick.state.people.targets[index][row as usize] = candidate;
            }
        }
    }
}

impl Tick<'_> {
    fn list_candidates(&mut self, row: u32, index: usize, aim: &Aim, pairs: &mut Vec<(u32, u32)>) {
        let (people, person) = (&self.state.people, row as usize);
        // She keeps the target that she is on her way to, and a hex until she has been there.
        let settled = people.action[person] == aim.action
            || matches!(aim.candidates, Candidates::Hexes { .. });
        if settled && people.targets[index][person] != NONE {
            return;
        }
        let reachable = |cell| self.navigation.connects(people.cell[person], cell);
        match aim.candidates {
            Candidates::Memories { item } => {
                let reader = Reader { state: self.state, rules: self.rules };
                let nodes = people.memories[person].iter().map(|memory| memory.node);
                pairs.extend(
                    nodes
                        .filter(|&node| {
                            reader.node_kind(node).item == item
                                && reachable(self.state.nodes.cell[node as usize])
                        })
                        .map(|node| (row, node)),
                );
            }
            Candidates::Hexes { tries } => {
                let (layout, listed) = (&self.rules.layout, pairs.len());
                let moment = draw::join(
                    self.state.keys.roaming ^ self.rules.actions.all[aim.action as usize].key,
                    self.state.tick,
                );
                let luck = draw::join(moment, people.id[person]);
                let cells = (0..tries).map(|attempt| {
                    let place = [0, 1].map(|axis| {
                        draw::below(
                            draw::join(luck, 2 * attempt + axis),
                            layout.territory[axis as usize],
                        )
                    });
                    layout.cell(people.settlement[person], place)
                });
                pairs.extend(cells.filter(|&cell| reachable(cell)).map(|cell| (row, cell.0)));
                if pairs.len() == listed {
                    self.state.people.pondering.push(row);
                }
            }
        }
    }
}
