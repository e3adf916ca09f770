//! What passes at the centre: finds are reported there, and news is heard.

use super::{Happening, Tick};
use crate::state::{Entry, Petition};

/// Petitions that a settlement keeps.
const PETITIONS: usize = 8;

impl Tick<'_> {
    pub(super) fn report(&mut self, row: usize) {
        self.change(row, self.state.people.finds[row].len() as f32);
        let (settlement, people) = (self.state.people.settlement[row], &mut self.state.people);
        self.state.settlements[settlement as usize].fog.hear(&people.fog[row]);
        let finds = people.finds.copied(row);
        people.finds.clear(row);
        for node in finds {
            let (kinds, entries) =
                (&self.state.nodes.kind, &self.state.settlements[settlement as usize].entries);
            if entries.iter().all(|entry| kinds[entry.node as usize] != kinds[node as usize]) {
                self.happenings
                    .note(Happening::Reported { person: self.state.people.id[row], node });
            }
            self.enter_node(settlement, node);
        }
    }

    /// Enters a node at a centre, at full confidence.
    pub fn enter_node(&mut self, settlement: u32, node: u32) {
        let entries = &mut self.state.settlements[settlement as usize].entries;
        // Entries are in the order of their last report, so the first is the faintest.
        entries.retain(|entry| entry.node != node);
        entries.drain(
            ..(entries.len() + 1).saturating_sub(self.rules.spec.knowledge.entries as usize),
        );
        entries.push(Entry { node, confidence: 1.0 });
    }

    /// She learns what the stores lack, and of the nearest reported nodes that she has a mind for.
    pub fn consult(&mut self, row: usize) {
        let settlement = self.state.people.settlement[row];
        self.state.people.heard[row] = self.state.tick;
        self.state.people.fog[row].hear(&self.state.settlements[settlement as usize].fog);
        for item in 0..self.rules.items.len() {
            let (held, room) = self.reader().stock(settlement, item);
            self.state.people.news[item][row] = if held < room { 1.0 - held / room } else { 0.0 };
            while self.reader().has_mind_for(row, item)
                && let Some(node) = self.nearest_entry(row, item)
            {
                self.remember(row, self.reader().sighting(node));
            }
        }
    }

    /// Each person has one, her latest.
    pub(super) fn petition(&mut self, row: usize, wish: &str) {
        let (person, tick) = (self.state.people.id[row], self.state.tick);
        let petitions =
            &mut self.state.settlements[self.state.people.settlement[row] as usize].petitions;
        petitions.retain(|petition| petition.person != person);
        petitions.drain(..(petitions.len() + 1).saturating_sub(PETITIONS));
        petitions.push(Petition { person, tick, wish: wish.to_owned() });
    }

    fn nearest_entry(&self, row: usize, item: usize) -> Option<u32> {
        let (state, reader) = (&*self.state, self.reader());
        let settlement = &state.settlements[state.people.settlement[row] as usize];
        let plaza = state.land.grid.centre(reader.plaza(state.people.settlement[row]));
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
