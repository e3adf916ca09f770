//! Food keeps for so long, in a pack or in a store, and its age goes with it from one to the other.
//!
//! A holder's amounts are the truth, and its lots date them. What has gone is taken to have been the
//! oldest, and what has appeared is taken to be new.

use super::{Scratch, Tick};
use crate::clock::TICKS_PER_SECOND;
use crate::state::{Lot, State};

/// Units that go off within this share of their life of each other count as one lot, of the earlier date.
const GRAIN: u32 = 32;

/// Less than this is rounding.
const TRACE: f32 = 1e-3;

#[derive(Clone, Copy)]
pub(crate) enum Holder {
    Pack(usize),
    Store(u32),
}

pub(super) fn spoil(tick: &mut Tick<'_>, _: &mut Scratch) {
    for &item in &tick.rules.perishable {
        for settlement in tick.settlements_due(TICKS_PER_SECOND) {
            for member in 0..tick.state.settlements[settlement].members.len() {
                tick.cull(
                    Holder::Pack(tick.state.settlements[settlement].members[member] as usize),
                    item,
                );
            }
            for depot in 0..tick.state.settlements[settlement].depots.len() {
                tick.cull(Holder::Store(tick.state.settlements[settlement].depots[depot]), item);
            }
        }
    }
}

impl State {
    /// An amount, the units of it that are claimed, and all of the holder's lots.
    fn holding(&mut self, holder: Holder, item: usize) -> (&mut f32, u32, &mut Vec<Lot>) {
        match holder {
            Holder::Pack(row) => (&mut self.people.pack[item][row], 0, &mut self.people.lots[row]),
            Holder::Store(id) => {
                let building = &mut self.buildings[id as usize];
                let stock = &mut building.stocks[item];
                (&mut stock.amount, stock.claimed, &mut building.lots)
            }
        }
    }
}

/// Takes up to `units` from the oldest lot of an item.
fn oldest(lots: &mut Vec<Lot>, item: usize, units: f32) -> Option<Lot> {
    let index =
        lots.iter().position(|lot| usize::from(lot.item) == item).filter(|_| units > TRACE)?;
    if lots[index].units <= units + TRACE {
        return Some(lots.remove(index));
    }
    lots[index].units -= units;
    Some(Lot { units, ..lots[index] })
}

/// Keeps lots in the order of their dates.
fn shelve(lots: &mut Vec<Lot>, new: Lot, life: u32) {
    let near = |lot: &&mut Lot| {
        lot.item == new.item && lot.until <= new.until && new.until - lot.until <= life / GRAIN
    };
    match lots.iter_mut().rfind(near) {
        Some(lot) => lot.units += new.units,
        None => lots.insert(lots.partition_point(|lot| lot.until <= new.until), new),
    }
}

impl Tick<'_> {
    /// Brings a holder's lots of an item into line with its amount.
    #[inline]
    pub(super) fn date(&mut self, holder: Holder, item: usize) {
        let (Some(life), now) = (self.rules.items[item].life, self.state.tick) else { return };
        let (amount, _, lots) = self.state.holding(holder, item);
        let mut gone = lots
            .iter()
            .filter(|lot| usize::from(lot.item) == item)
            .map(|lot| lot.units)
            .sum::<f32>()
            - *amount;
        if gone < -TRACE {
            shelve(
                lots,
                Lot { item: item as u8, units: -gone, until: now.saturating_add(life) },
                life,
            );
        }
        while let Some(lot) = oldest(lots, item, gone) {
            gone -= lot.units;
        }
    }

    /// Moves units from one holder to another, oldest first.
    #[inline]
    pub(super) fn hand_over(&mut self, from: Holder, to: Holder, item: usize, units: f32) {
        if let Some(life) = self.rules.items[item].life {
            self.date(from, item);
            self.date(to, item);
            let mut left = units;
            while let Some(lot) = oldest(self.state.holding(from, item).2, item, left) {
                left -= lot.units;
                shelve(self.state.holding(to, item).2, lot, life);
            }
        }
        *self.state.holding(from, item).0 -= units;
        *self.state.holding(to, item).0 += units;
    }

    /// Throws out what has gone off. What is claimed waits, so that a claim can always be met.
    fn cull(&mut self, holder: Holder, item: usize) {
        self.date(holder, item);
        let now = self.state.tick;
        let (amount, claimed, lots) = self.state.holding(holder, item);
        let off = lots
            .iter()
            .take_while(|lot| lot.until <= now)
            .filter(|lot| usize::from(lot.item) == item);
        let units = off.map(|lot| lot.units).sum::<f32>().min(*amount - claimed as f32);
        if units > 0.0 {
            *amount -= units;
            self.state.used[item] += f64::from(units);
            self.state.spoiled[item] += f64::from(units);
            self.date(holder, item);
        }
    }
}
