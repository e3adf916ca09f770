//! What passes at the centre: finds are reported there, and news is heard.

use super::{Happening, Tick};
use crate::state::Entry;

impl Tick<'_> {
    pub(super) fn report(&mut self, row: usize) {
        self.change(row, self.state.people.finds[row].len() as f32);
        let people = &mut self.state.people;
        let entries = &mut self.state.settlements[people.settlement[row] as usize].entries;
        for node in people.finds[row].drain(..) {
            let kinds = &self.state.nodes.kind;
            if entries.iter().all(|entry| kinds[entry.node as usize] != kinds[node as usize]) {
                self.happenings.note(Happening::Reported { person: people.id[row], node });
            }
            // Entries are in the order of their last report, so the first is the faintest.
            entries.retain(|entry| entry.node != node);
            entries.drain(
                ..(entries.len() + 1).saturating_sub(self.rules.spec.knowledge.entries as usize),
            );
            entries.push(Entry { node, confidence: 1.0 });
        }
    }

    /// She learns what the stores lack, and of the nearest reported nodes that she has a mind for.
    pub fn consult(&mut self, row: usize) {
        let settlement = self.state.people.settlement[row];
        self.state.people.heard[row] = self.state.tick;
        for item in 0..self.rules.items.len() {
            let (held, room) = self.reader().stock(settlement, item);
            self.state.people.news[item][row] = if held < room { 1.0 - held / room } else { 0.0 };
            while self.reader().has_mind_for(row, item)
                && let Some(node) = self.nearest_entry(row, item)
            {
                self.remember(row, node);
            }
        }
    }

    fn nearest_entry(&self, row: usize, item: usize) -> Option<u32> {
        let (state, reader) = (&*self.state, self.reader());
        let settlement = &state.settlements[state.people.settlement[row] as usize];
        let plaza = state.land.grid.centre(state.buildings[settlement.centre as usize].door);
        let nodes = settlement.entries.iter().map(|entry| entry.node).filter(|&node| {
            reader.node_kind(node).item == item
                && state.nodes.amount[node as usize] >= self.rules.spec.knowledge.worth
                && state.people.memories[row].iter().all(|memory| memory.node != node)
        });
        // Floats that are not negative are in the order of their bits.
        nodes.min_by_key(|&node| {
            (
                state
                    .land
                    .grid
                    .centre(state.nodes.cell[node as usize])
                    .distance_squared(plaza)
                    .to_bits(),
                node,
            )
        })
    }
}
