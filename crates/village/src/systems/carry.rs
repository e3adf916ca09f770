//! Items on the move: cutting, collecting, fetching, delivering and storing.

use super::Tick;
use super::pick::{CRUMB, Pick, Picker};
use super::spoil::Holder;
use crate::grid::Cell;
use crate::read::Reader;
use crate::spec::Site;
use crate::state::{Obstacle, Pile, Place, Stage, State, Task, some};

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
    fn whole_room_for(self, row: usize, item: usize) -> u32 {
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
    fn spare(self, row: usize, item: usize) -> f32 {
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

impl<'a> Picker<'a> {
    /// The depot for her heaviest load that has room for half of it, and of those the nearest.
    pub fn deposit(self) -> Pick {
        let (reader, mut best, mut obstacle) = (self.reader, None, Obstacle::NothingToStore);
        for (id, store) in reader.depots(reader.state.people.settlement[self.row]) {
            let (load, place) = (
                reader.spare(self.row, store.item).max(0.0)
                    + f32::from(u8::from(self.expects(store.item))),
                Place::Building(id),
            );
            let stored = self
                .before
                .iter()
                .any(|task| task.place == place && usize::from(task.item) == store.item);
            if load < CRUMB || stored || reader.building_kind(id).recipe.is_some() {
                continue;
            }
            obstacle = Obstacle::DepotFull;
            let building = self.building(id);
            if let Some(nearness) = self
                .nearness(building.door)
                .filter(|_| store.capacity - building.stocks[store.item].amount >= load / 2.0)
            {
                let merit = (load * reader.rules.items[store.item].weight, u32::MAX - nearness);
                best = best
                    .filter(|(rival, _)| *rival >= merit)
                    .or(Some((merit, (place, store.item, 0))));
            }
        }
        best.map(|(_, pick)| pick).ok_or(obstacle)
    }

    /// Whether the depots could take so many more units of an item than she is carrying.
    fn is_wanted(self, item: usize, units: u32) -> bool {
        let (reader, people) = (self.reader, &self.reader.state.people);
        let depots = reader
            .depots(people.settlement[self.row])
            .filter(|(id, store)| store.item == item && reader.building_kind(*id).recipe.is_none());
        depots
            .map(|(id, store)| store.capacity - self.building(id).stocks[item].amount)
            .sum::<f32>()
            - people.pack[item][self.row]
            >= units as f32
    }

    /// The nearest node of a kind that is full grown and that nobody has claimed.
    pub fn cut(self, kind: Option<usize>) -> Pick {
        let (reader, nodes) = (self.reader, &self.reader.state.nodes);
        let kind = kind.map_or_else(
            || reader.building_kind(self.workplace()?).harvests.ok_or(Obstacle::NotCalledFor),
            Ok,
        )?;
        let (item, units) =
            (reader.rules.nodes[kind].item, (reader.rules.nodes[kind].spec.capacity as u32).max(1));
        if !self.is_wanted(item, units) {
            return Err(Obstacle::StoresFull);
        }
        let ripe = |&&node: &&u32| {
            usize::from(nodes.kind[node as usize]) == kind
                && nodes.claimed[node as usize] == 0
                && nodes.free(node) >= units
                && self.planned(Place::Node(node), item) == 0
                && self.knows(nodes.cell[node as usize])
        };
        let node = self.nearest(
            self.settlement()
                .nodes
                .iter()
                .filter(ripe)
                .map(|&node| (nodes.cell[node as usize], node)),
        );
        node.map(|node| (Place::Node(node), item, units)).ok_or(Obstacle::NothingRipe)
    }

    /// What she has just cut, or else the nearest pile that a depot would take.
    pub fn collect(self, item: Option<usize>) -> Pick {
        if let Some(&Task { place: Place::Node(node), item, .. }) = self.before.last() {
            return Ok((Place::Hex(self.reader.state.nodes.cell[node as usize]), item.into(), 0));
        }
        let piles = self
            .settlement()
            .piles
            .iter()
            .filter(|pile| item.is_none_or(|item| item == usize::from(pile.item)))
            .filter_map(|pile| {
                let (item, place) = (usize::from(pile.item), Place::Pile(pile.id, pile.cell));
                let units = pile
                    .free()
                    .saturating_sub(self.planned(place, item))
                    .min(self.reader.whole_room_for(self.row, item));
                (units > 0 && self.is_wanted(item, units) && self.knows(pile.cell))
                    .then_some((pile.cell, (place, item, units)))
            });
        self.nearest(piles).ok_or(Obstacle::NothingToCollect)
    }

    /// The sites, in the order in which they were ordered, or her own workplace.
    fn consumers(self, site: Site) -> Result<&'a [u32], Obstacle> {
        if site == Site::Works {
            return Ok(&self.settlement().works);
        }
        self.workplace()?;
        Ok(std::slice::from_ref(&self.reader.state.people.workplace[self.row]))
    }

    /// The first consumer that lacks something which can be had, and the nearest source of it.
    pub fn fetch(self, to: Site, most: f32) -> Result<(u32, (Place, usize, u32)), Obstacle> {
        let (reader, settlement, mut obstacle) =
            (self.reader, self.settlement(), Obstacle::NothingLacking);
        for &consumer in self
            .consumers(to)?
            .iter()
            .filter(|&&consumer| self.nearness(self.building(consumer).door).is_some())
        {
            for item in 0..reader.rules.items.len() {
                let (lack, kind) = (reader.lack(consumer, item), reader.building_kind(consumer));
                let (share, least) = match kind.store(item).filter(|_| to == Site::Workplace) {
                    // A workshop is restocked when half empty, or when it cannot make a batch.
                    Some(store) => (
                        lack,
                        kind.recipe
                            .iter()
                            .flat_map(|recipe| &recipe.inputs)
                            .filter(|input| input.0 == item)
                            .map(|input| {
                                (store.capacity as u32 + 1 - input.1).min(store.capacity as u32 / 2)
                            })
                            .sum(),
                    ),
                    // Builders split a site's cost, so that all of them have a trip to make.
                    None => (kind.cost[item].div_ceil(settlement.staff.len().max(1) as u32), 1),
                };
                if lack < least.max(1) {
                    continue;
                }
                obstacle = Obstacle::NoSource;
                let wanted =
                    lack.min(share).min(most as u32).min(reader.whole_room_for(self.row, item));
                let depots = reader
                    .depots(reader.state.people.settlement[self.row])
                    .filter(|(_, store)| store.item == item && store.offers);
                let depots = depots.map(|(id, _)| {
                    (
                        self.building(id).door,
                        Place::Building(id),
                        self.building(id).stocks[item].free(),
                    )
                });
                let piles = settlement
                    .piles
                    .iter()
                    .filter(|pile| usize::from(pile.item) == item && self.knows(pile.cell))
                    .map(|pile| (pile.cell, Place::Pile(pile.id, pile.cell), pile.free()));
                let sources = depots.chain(piles).map(|(cell, place, free)| {
                    (
                        cell,
                        (place, item, free.saturating_sub(self.planned(place, item)).min(wanted)),
                    )
                });
                if let Some(pick) = self.nearest(sources.filter(|(_, pick)| pick.2 > 0)) {
                    return Ok((consumer, pick));
                }
            }
        }
        Err(obstacle)
    }

    /// The nearest consumer that lacks something which she holds.
    pub fn deliver(self, to: Site) -> Pick {
        let (reader, packs) = (self.reader, &self.reader.state.people.pack);
        let wants = self.consumers(to)?.iter().flat_map(|&consumer| {
            packs.iter().enumerate().filter(|(_, pack)| pack[self.row] >= 1.0).map(
                move |(item, pack)| {
                    (
                        self.building(consumer).door,
                        (
                            Place::Building(consumer),
                            item,
                            reader.lack(consumer, item).min(pack[self.row] as u32),
                        ),
                    )
                },
            )
        });
        self.nearest(wants.filter(|(_, pick)| pick.2 > 0)).ok_or(Obstacle::NothingLacking)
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
