//! Items on the move: what a pack and a consumer have room for, and the moves themselves.

use super::Tick;
use super::spoil::Holder;
use crate::grid::Cell;
use crate::read::Reader;
use crate::state::{Pile, Place, Stage, State, Task, some};

impl Reader<'_> {
    /// The weight that she carries.
    #[inline]
    pub fn weight(self, row: usize) -> f32 {
        self.state
            .people
            .pack
            .iter()
            .zip(&self.rules.items)
            .map(|(pack, item)| pack[row] * item.weight)
            .sum()
    }

    /// Units of an item that still fit in her pack.
    #[inline]
    pub(super) fn room_for(self, row: usize, item: usize) -> f32 {
        (self.state.people.capacity[row] - self.weight(row)).max(0.0)
            / self.rules.items[item].weight
    }

    /// The same in whole units. Weights such as 0.8 are inexact, and 25 of them must fit in 20.
    pub(super) fn whole_room_for(self, row: usize, item: usize) -> u32 {
        (self.room_for(row, item) + 0.001) as u32
    }

    /// Units of an item that a site or a workshop still wants, beyond those on their way.
    pub(super) fn lack(self, consumer: u32, item: usize) -> u32 {
        let (building, kind) =
            (&self.state.buildings[consumer as usize], self.building_kind(consumer));
        let stock = &building.stocks[item];
        let wanted = match (building.stage, kind.store(item)) {
            (Stage::Site, _) => kind.cost[item].saturating_sub(stock.staged + stock.installed),
            (Stage::Standing, Some(store)) if !store.offers && !building.condemned => {
                (store.capacity - stock.amount) as u32
            }
            _ => 0,
        };
        wanted.saturating_sub(stock.incoming)
    }

    /// What she would unload of an item: not the food that she keeps, nor what her job has use for.
    #[inline]
    pub(super) fn spare(self, row: usize, item: usize) -> f32 {
        let people = &self.state.people;
        let mut kept = self.rules.items[item].keep;
        if people.job[row] > 0 {
            let (works, workplace) = (
                &self.state.settlements[people.settlement[row] as usize].works,
                some(people.workplace[row]),
            );
            let consumers = if workplace.is_some() { workplace.as_slice() } else { works };
            kept += consumers.iter().map(|&consumer| self.lack(consumer, item)).sum::<u32>() as f32;
        }
        people.pack[item][row] - kept
    }
}

impl State {
    /// Puts items on the ground, on any pile of their kind that is there.
    pub fn drop_items(&mut self, settlement: u32, cell: Cell, item: usize, amount: f32) {
        let piles = &mut self.settlements[settlement as usize].piles;
        match piles.iter_mut().find(|pile| pile.cell == cell && usize::from(pile.item) == item) {
            Some(pile) => pile.amount += amount,
            None if amount > 0.0 => {
                piles.push(Pile { id: self.next_pile, cell, item: item as u8, amount, claimed: 0 });
                self.next_pile += 1;
            }
            None => {}
        }
    }
}

impl Tick<'_> {
    /// Removes up to `units` of a task's item from its place, and returns how many it really did.
    pub(super) fn take_from(&mut self, row: usize, task: Task, units: f32) -> f32 {
        let (state, item) = (&mut *self.state, usize::from(task.item));
        let piles = &mut state.settlements[state.people.settlement[row] as usize].piles;
        let (amount, kept) = match task.place {
            Place::Building(id) => (&mut state.buildings[id as usize].stocks[item].amount, 0),
            Place::Node(node) => (&mut state.nodes.amount[node as usize], 0),
            Place::Pile(_, cell) | Place::Hex(cell) => {
                match piles.iter_mut().find(|pile| pile.cell == cell && pile.item == task.item) {
                    Some(pile) => (&mut pile.amount, pile.claimed - u32::from(task.claim)),
                    None => return 0.0,
                }
            }
            Place::Here | Place::Groundwork(..) | Place::Person(_) | Place::Craft(_) => {
                (&mut state.people.pack[item][row], 0)
            }
        };
        let moved = units.min(*amount - kept as f32).max(0.0);
        *amount -= moved;
        piles.retain(|pile| pile.amount > 0.0 || pile.claimed > 0);
        if matches!(task.place, Place::Node(_)) {
            state.made[item] += f64::from(moved);
        }
        moved
    }

    /// Leaves all that a node holds in a pile, and it grows again from nothing.
    pub(super) fn cut(&mut self, row: usize, node: u32) {
        let (item, cell) =
            (self.reader().node_kind(node).item, self.state.nodes.cell[node as usize]);
        let units = self.state.nodes.amount[node as usize].floor();
        self.change(row, units);
        self.state.nodes.amount[node as usize] = 0.0;
        self.state.made[item] += f64::from(units);
        self.state.drop_items(self.state.people.settlement[row], cell, item, units);
    }

    /// Takes what she claimed, or with no claim whatever is free, as far as her pack allows.
    pub(super) fn pick_up(&mut self, row: usize, task: Task) {
        let room = self.reader().whole_room_for(row, task.item.into());
        let wanted = if task.claim > 0 { room.min(task.claim.into()) } else { room };
        if let Place::Building(depot) = task.place {
            let moved = self.state.buildings[depot as usize].stocks[usize::from(task.item)]
                .amount
                .min(wanted as f32);
            self.change(row, moved);
            return self.hand_over(
                Holder::Store(depot),
                Holder::Pack(row),
                task.item.into(),
                moved,
            );
        }
        let moved = self.take_from(row, task, wanted as f32);
        self.change(row, moved);
        self.state.people.pack[usize::from(task.item)][row] += moved;
    }

    pub(super) fn deliver(&mut self, row: usize, consumer: u32, task: Task) {
        let (item, building) = (usize::from(task.item), &self.state.buildings[consumer as usize]);
        let room = match (building.stage, self.reader().building_kind(consumer).store(item)) {
            (Stage::Site, _) => u32::MAX,
            (_, store) => {
                store.map_or(0, |store| (store.capacity - building.stocks[item].amount) as u32)
            }
        };
        let moved = u32::from(task.claim).min(self.state.people.pack[item][row] as u32).min(room);
        self.change(row, moved as f32);
        let building = &mut self.state.buildings[consumer as usize];
        if building.stage == Stage::Site {
            building.stocks[item].staged += moved;
            self.state.people.pack[item][row] -= moved as f32;
        } else {
            self.hand_over(Holder::Pack(row), Holder::Store(consumer), item, moved as f32);
        }
    }

    /// What the depot has no room for stays in her pack.
    pub(super) fn deposit(&mut self, row: usize, depot: u32, item: usize) {
        let Some(store) = self.reader().building_kind(depot).store(item).copied() else { return };
        let moved = self
            .reader()
            .spare(row, item)
            .min(store.capacity - self.state.buildings[depot as usize].stocks[item].amount)
            .max(0.0);
        self.change(row, moved);
        self.hand_over(Holder::Pack(row), Holder::Store(depot), item, moved);
    }
}
