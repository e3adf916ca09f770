//! What each workflow verb does.

use super::{Scratch, Tick};
use crate::read::{Doer, Reader};
use crate::rules::Deed;
use crate::state::{Entry, Place};

impl Reader<'_> {
    /// Units of an item that she could eat before all that it restores is full.
    #[inline]
    pub(super) fn appetite(self, row: usize, item: usize) -> f32 {
        let room = |&(stat, gain): &(usize, f32)| {
            (self.rules.stats.all[stat].range.max - self.state.people.stats[stat][row]) / gain
        };
        self.rules.items[item].restores.iter().map(room).fold(0.0, f32::max)
    }

    /// Units of an item that still fit in her pack.
    #[inline]
    pub(super) fn room_for(self, row: usize, item: usize) -> f32 {
        let packs = self.state.people.pack.iter().zip(&self.rules.items);
        let weight: f32 = packs.map(|(pack, item)| pack[row] * item.weight).sum();
        (self.rules.spec.person.pack - weight).max(0.0) / self.rules.items[item].weight
    }

    /// The first item in her pack that would do her good.
    pub(super) fn packed_food(self, row: usize) -> Option<usize> {
        (0..self.rules.items.len())
            .find(|&item| self.state.people.pack[item][row] > 0.0 && self.appetite(row, item) > 0.0)
    }
}

impl Tick<'_> {
    /// Does her next task, or one tick of it, and returns whether it is over.
    pub(super) fn perform(&mut self, row: usize, scratch: &mut Scratch) -> bool {
        let task = self.state.people.queue[row][0];
        match (self.step(row).deed, task.place) {
            (Deed::Harvest { eat, pack }, Place::Node(node)) => {
                return self.harvest(row, node, eat, pack, scratch);
            }
            (Deed::Deposit, Place::Building(depot)) => self.deposit(row, depot, scratch),
            (Deed::Eat { .. }, Place::Building(depot)) if task.claim > 0 => {
                self.draw(row, depot, task.claim, scratch)
            }
            (Deed::Eat { amount }, _) => self.eat_from_pack(row, amount, scratch),
            (Deed::Report, _) => self.report(row, scratch),
            (Deed::Consult, _) => {
                self.change(row, 0.0, scratch);
                self.consult(row);
            }
            (Deed::Wait | Deed::Harvest { .. } | Deed::Deposit, _) => {
                self.change(row, 0.0, scratch)
            }
        }
        true
    }

    /// Applies the step's `change` formulas. They see her as she was before it moved anything.
    #[inline]
    fn change(&mut self, row: usize, moved: f32, scratch: &mut Scratch) {
        let Some((stats, program)) = &self.step(row).change else { return };
        let people = &self.state.people;
        let (begun, machine) =
            scratch.deeds.entry((people.action[row], people.queue[row][0].step)).or_default();
        if *begun != self.state.tick {
            *begun = self.state.tick;
            machine.begin(program, &self.reader());
        }
        let outputs = machine.run(program, &Doer { reader: self.reader(), row, moved }, 0..1);
        for (output, &stat) in stats.iter().enumerate() {
            self.add_to_stat(row, stat, outputs.get(output)[0]);
        }
    }

    #[inline]
    fn add_to_stat(&mut self, row: usize, stat: usize, change: f32) {
        let value = &mut self.state.people.stats[stat][row];
        *value = self.rules.stats.all[stat].range.add(*value, change);
    }

    #[inline]
    fn feed(&mut self, row: usize, item: usize, units: f32) {
        for &(stat, gain) in &self.rules.items[item].restores {
            self.add_to_stat(row, stat, units * gain);
        }
    }

    fn harvest(
        &mut self,
        row: usize,
        node: u32,
        eat: f32,
        pack: f32,
        scratch: &mut Scratch,
    ) -> bool {
        let reader = self.reader();
        let (item, held) = (reader.node_kind(node).item, self.state.nodes.amount[node as usize]);
        let eaten = eat.min(reader.appetite(row, item)).min(held);
        let packed = pack.min(reader.room_for(row, item)).min(held - eaten);
        self.change(row, eaten + packed, scratch);
        self.feed(row, item, eaten);
        self.state.people.pack[item][row] += packed;
        let left = held - eaten - packed;
        self.state.nodes.amount[node as usize] = left;
        if left < self.rules.spec.knowledge.spent {
            self.forget(row, node);
            return true;
        }
        let wants_more = eat > 0.0 && eaten == eat || pack > 0.0 && packed == pack;
        !wants_more || self.state.tick >= self.state.people.until[row]
    }

    /// What the depot has no room for stays in her pack.
    fn deposit(&mut self, row: usize, depot: u32, scratch: &mut Scratch) {
        let Some(store) = self.reader().building_kind(depot).store else { return };
        let room = (store.capacity - self.state.buildings[depot as usize].stock).max(0.0);
        let moved = self.state.people.pack[store.item][row].min(room);
        self.change(row, moved, scratch);
        self.state.people.pack[store.item][row] -= moved;
        self.state.buildings[depot as usize].stock += moved;
    }

    fn draw(&mut self, row: usize, depot: u32, claim: u16, scratch: &mut Scratch) {
        let Some(store) = self.reader().building_kind(depot).store else { return };
        let moved = f32::from(claim).min(self.reader().appetite(row, store.item));
        self.change(row, moved, scratch);
        self.feed(row, store.item, moved);
        let depot = &mut self.state.buildings[depot as usize];
        depot.stock -= moved;
        depot.claimed -= u32::from(claim);
    }

    fn eat_from_pack(&mut self, row: usize, amount: f32, scratch: &mut Scratch) {
        let Some(item) = self.reader().packed_food(row) else { return };
        let moved =
            amount.min(self.state.people.pack[item][row]).min(self.reader().appetite(row, item));
        self.change(row, moved, scratch);
        self.feed(row, item, moved);
        self.state.people.pack[item][row] -= moved;
    }

    fn report(&mut self, row: usize, scratch: &mut Scratch) {
        self.change(row, self.state.people.finds[row].len() as f32, scratch);
        let people = &mut self.state.people;
        let entries = &mut self.state.settlements[people.settlement[row] as usize].entries;
        for node in people.finds[row].drain(..) {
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
