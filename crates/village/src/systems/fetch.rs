//! Reads what a system is about to need of some rows, with no branch on any of it.
//!
//! On a large map little of that is in the processor's cache, and this way the waits for it overlap.
//! WebAssembly has no prefetch instruction.

use std::hint::black_box;
use std::ops::Range;

use super::Tick;
use crate::grid::Cell;
use crate::rules::Candidates;
use crate::state::{Nodes, State, some};

/// A village of fewer people stays in the cache, and this would only cost.
const CROWD: usize = 1_000;

impl Tick<'_> {
    #[inline]
    fn is_small(&self) -> bool {
        self.state.people.rows() < CROWD
    }

    /// For those who are entering these cells.
    pub(super) fn fetch_surroundings(&self, movers: &[(u32, u32)]) {
        if self.is_small() {
            return;
        }
        let (land, people, mut sum) = (&self.state.land, &self.state.people, 0);
        for (row, cell) in movers.iter().map(|&(row, cell)| (row as usize, Cell(cell))) {
            let small = self.navigation.cost(cell) ^ land.terrain[cell] ^ land.seen[cell] as u8;
            sum ^= u32::from(small ^ land.trodden[cell.min(people.cell[row])][0])
                ^ people.memories[row].last().map_or(0, |memory| memory.node)
                ^ people.fog[row].sample() as u32;
            if self.reader().has_body(row) {
                sum ^= people.body[row].fat as u32;
            }
        }
        black_box(sum);
    }

    /// For those who are choosing targets.
    pub(super) fn fetch_knowledge(&self, rows: &[u32]) {
        if self.is_small() {
            return;
        }
        let (people, nodes, mut sum) = (&self.state.people, &self.state.nodes, 0);
        for row in rows.iter().map(|&row| row as usize) {
            sum ^= people
                .targets
                .iter()
                .fold(people.cell[row].0, |sum, targets| sum ^ targets[row])
                ^ people.memories[row].iter().step_by(4).fold(0, |sum, memory| sum ^ memory.node)
                ^ people.lessons[row].first().map_or(0, |lesson| lesson.node)
                ^ people.bonds[row].first().map_or(0, |bond| bond.person)
                ^ people.fog[row].sample() as u32;
        }
        for memory in rows.iter().flat_map(|&row| &people.memories[row as usize]) {
            sum ^= nodes.cell[memory.node as usize].0 ^ sample(nodes, memory.node);
        }
        black_box(sum);
    }

    /// For those who are scoring the targets that they chose a moment ago.
    pub(super) fn fetch_targets(&self, rows: Range<usize>) {
        if self.is_small() {
            return;
        }
        let (State { people, nodes, land, .. }, mut sum) = (&*self.state, 0);
        for &(aim, _) in &self.rules.actions.fleeting {
            let targets =
                rows.clone().filter_map(|row| Some((row, some(people.targets[aim][row])?)));
            match self.rules.actions.aims[aim].candidates {
                Candidates::Hexes { .. } => targets.for_each(|(row, cell)| {
                    let seen = people.fog[row].has(self.reader().window(row), Cell(cell));
                    sum ^= u32::from(land.terrain[Cell(cell)]) ^ u32::from(seen);
                }),
                Candidates::Sources(_) => targets.for_each(|(row, node)| {
                    sum ^= people.memories[row].iter().step_by(4).fold(0, |sum, it| sum ^ it.node)
                        ^ nodes
                            .cell
                            .get(node as usize)
                            .map_or(0, |cell| cell.0 ^ sample(nodes, node));
                }),
                _ => {}
            }
        }
        black_box(sum);
    }
}

#[inline(always)]
fn sample(nodes: &Nodes, node: u32) -> u32 {
    let node = node as usize;
    u32::from(nodes.kind[node]) ^ nodes.regrow[node].to_bits() ^ nodes.capacity[node].to_bits()
}
