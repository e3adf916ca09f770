//! What makes a town: building, jobs, production, homes and families.

mod births;
mod construction;
mod housing;
mod jobs;
mod marriage;
mod meeting;
mod production;
mod zoning;

pub(crate) use zoning::{MOST_WORKS, Unfit};

use super::{Scratch, Tick};
use crate::clock::TICKS_PER_SECOND;

/// Each settlement attends to its affairs once a second.
pub(super) fn govern(tick: &mut Tick<'_>, scratch: &mut Scratch) {
    for settlement in tick.settlements_due(TICKS_PER_SECOND).map(|settlement| settlement as u32) {
        tick.fill_vacancies(settlement, scratch);
        tick.hold_weddings(settlement);
        tick.find_homes(settlement);
        tick.deliver_children(settlement);
        if tick.rules.zones {
            tick.zone(settlement, scratch);
        }
    }
}

impl Tick<'_> {
    /// Calls `each` with the row of everyone who lives in a settlement as it begins.
    fn for_members(&mut self, settlement: u32, each: &mut dyn FnMut(&mut Self, usize)) {
        for member in 0..self.state.settlements[settlement as usize].members.len() {
            each(self, self.state.settlements[settlement as usize].members[member] as usize);
        }
    }
}
