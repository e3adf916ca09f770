//! What a task holds from when its plan is committed until it is done or dropped.

use super::Tick;
use crate::rules::{CLAIMANTS, Deed};
use crate::state::{Place, Task};

impl Tick<'_> {
    /// Takes the claims of her whole queue, which is for `action`, or releases them.
    #[inline(always)]
    pub(super) fn book_queue(&mut self, row: usize, action: u8, take: bool) {
        // Most actions claim nothing, and their queues need not be fetched from memory to see so.
        if self.rules.actions.groups[usize::from(action)] == CLAIMANTS {
            self.book_tasks(row, take);
        }
    }

    #[inline(never)]
    fn book_tasks(&mut self, row: usize, take: bool) {
        for task in self.state.people.queue.copied(row) {
            self.book(row, task, take);
        }
    }

    pub fn book(&mut self, row: usize, task: Task, take: bool) {
        if task.claim == 0 {
            return;
        }
        let deed = self.rules.actions.all[self.state.people.action[row] as usize].steps
            [task.step as usize]
            .deed;
        let (state, item) = (&mut *self.state, usize::from(task.item));
        let settlement = &mut state.settlements[state.people.settlement[row] as usize];
        let count = |count: &mut u32| {
            *count =
                if take { *count + u32::from(task.claim) } else { *count - u32::from(task.claim) }
        };
        match (deed, task.place) {
            (Deed::Meet, _) if take => self.open_meeting(row),
            (Deed::Meet, _) => self.close_meeting(row),
            (Deed::Deliver, Place::Building(id)) => {
                count(&mut state.buildings[id as usize].stocks[item].incoming)
            }
            (Deed::Install | Deed::Produce, Place::Building(id)) => {
                count(&mut state.buildings[id as usize].hands)
            }
            (_, Place::Building(id)) => {
                count(&mut state.buildings[id as usize].stocks[item].claimed)
            }
            (_, Place::Node(node)) => count(&mut state.nodes.claimed[node as usize]),
            (_, Place::Pile(id, _)) => {
                settlement
                    .piles
                    .iter_mut()
                    .filter(|pile| pile.id == id)
                    .for_each(|pile| count(&mut pile.claimed));
                settlement.piles.retain(|pile| pile.amount > 0.0 || pile.claimed > 0);
            }
            (_, Place::Groundwork(cell, _)) => {
                settlement
                    .groundworks
                    .iter_mut()
                    .filter(|work| work.cell == cell)
                    .for_each(|work| work.claimed = take);
            }
            (_, Place::Here | Place::Hex(_) | Place::Person(_) | Place::Craft(_)) => {}
        }
    }

    /// Drops the plans of a settlement's people that lead to a place which is going.
    pub fn call_off(&mut self, settlement: u32, going: &dyn Fn(Place) -> bool) {
        for member in 0..self.state.settlements[settlement as usize].members.len() {
            let row = self.state.settlements[settlement as usize].members[member] as usize;
            if self.state.people.queue[row].iter().any(|task| going(task.place)) {
                self.drop_errand(row);
            }
        }
    }
}
