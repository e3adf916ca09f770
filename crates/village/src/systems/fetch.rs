//! Reads what a system is about to need of some rows, with no branch on any of it.
//!
//! On a large map little of that is in the processor's cache, and this way the waits for it overlap.
//! WebAssembly has no prefetch instruction.

use std::hint::black_box;

use super::Tick;
use crate::grid::Cell;

impl Tick<'_> {
    /// For those who are entering these cells.
    pub(super) fn fetch_surroundings(&self, movers: &[(u32, u32)]) {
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
        for cell in movers.iter().map(|&(_, cell)| Cell(cell)) {
            for run in land.grid.disc(cell, &self.reader().terrain(cell).view) {
                sum ^= land.node[Cell((run.start + run.end.max(1) - 1) / 2)];
            }
        }
        black_box(sum);
    }

    /// For those who are choosing targets.
    pub(super) fn fetch_knowledge(&self, rows: &[u32]) {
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
            let node = memory.node as usize;
            sum ^= u32::from(nodes.kind[node])
                ^ nodes.cell[node].0
                ^ nodes.regrow[node].to_bits()
                ^ nodes.capacity[node].to_bits();
        }
        black_box(sum);
    }
}
