//! Where an item is to come from and to go: the picks of cutting, collecting, fetching, delivering and storing.

use super::pick::{CRUMB, Pick, Picker};
use crate::spec::Site;
use crate::state::{Obstacle, Place, Task};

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
