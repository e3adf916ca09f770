//! The value behind each name.

use hexfolk_formula::Real;

use super::{Fact, Global, Reader, Via};
use crate::clock::TICK;
use crate::grid::Cell;
use crate::names::{self, Name};
use crate::rules::{BuildingKind, NodeKind, Store};
use crate::state::{Bond, NONE, Pile, Stage, some};

/// Anything that has facts.
#[derive(Clone, Copy, Debug)]
pub(super) enum Thing {
    Person(usize),
    Hex(Cell),
    Node(u32),
    Building(u32),
    Settlement(u32),
    Pile(Pile),
    /// A person's memory or a centre's entry.
    Memory {
        id: u32,
        node: u32,
        settlement: u32,
        amount: f32,
        confidence: f32,
        /// The row of whoever holds it, unless it is a centre's.
        knower: Option<usize>,
    },
    /// What the person in `row` feels for another.
    Bond {
        id: u32,
        row: usize,
        bond: Bond,
    },
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn node_kind(self, node: u32) -> &'a NodeKind {
        &self.rules.nodes[self.state.nodes.kind[node as usize] as usize]
    }

    #[inline]
    pub fn building_kind(self, building: u32) -> &'a BuildingKind {
        &self.rules.buildings[self.state.buildings[building as usize].kind as usize]
    }

    /// A settlement's depots, each with what it stores.
    #[inline]
    pub fn depots(self, settlement: u32) -> impl Iterator<Item = (u32, &'a Store)> + 'a {
        let depots = self.state.settlements[settlement as usize].depots.iter();
        depots.flat_map(move |&depot| {
            self.building_kind(depot).stores.iter().map(move |store| (depot, store))
        })
    }

    /// What a settlement's depots hold of an item, and what they could.
    pub fn stock(self, settlement: u32, item: usize) -> (f32, f32) {
        let depots = self.depots(settlement).filter(|(_, store)| store.item == item);
        depots.fold((0.0, 0.0), |(held, room), (depot, store)| {
            (held + self.state.buildings[depot as usize].stocks[item].amount, room + store.capacity)
        })
    }

    #[inline]
    pub fn name_at(self, row: usize) -> Name {
        Name(self.state.people.name[row].into())
    }

    pub fn settlement_name(self, settlement: u32) -> String {
        let given = self.rules.spec.name.clone().filter(|_| settlement == 0);
        given.unwrap_or_else(|| names::settlement(self.state.keys.names, settlement))
    }

    /// Of anyone who lives, has a grave or is in a family tree.
    pub fn name(self, person: u32) -> Option<Name> {
        let state = self.state;
        let dead =
            || {
                state.families.tree.get(&person).map(|kin| kin.name).or_else(|| {
                    Some(state.graves.iter().find(|grave| grave.person == person)?.name)
                })
            };
        state
            .people
            .row(person)
            .map(|row| state.people.name[row])
            .or_else(dead)
            .map(|name| Name(name.into()))
    }

    pub fn kingdom(self, settlement: u32) -> u32 {
        settlement / self.rules.spec.cities_per_kingdom.unwrap_or(1)
    }

    pub(super) fn global_value(self, global: Global) -> f64 {
        let (tick, calendar, spec) = (self.state.tick, self.rules.calendar, &self.rules.spec);
        match global {
            Global::Step => tick.into(),
            Global::Day => calendar.day(tick),
            Global::Hour => calendar.hour(tick),
            Global::Sun => calendar.sun(tick),
            Global::Moonlight => calendar.moonlight(tick),
            Global::Noise => spec.noise.into(),
            Global::Founders => spec.people.into(),
            Global::Births => self.state.births.into(),
            Global::Made(item) => self.state.made[item],
            Global::Used(item) => self.state.used[item],
            Global::Eaten(item) => self.state.eaten[item],
            Global::Spoiled(item) => self.state.spoiled[item],
            Global::Rotten(item) => self.state.rotten[item],
            Global::Season => calendar.season(tick) as f64,
            Global::Deaths => self.state.deaths.into(),
        }
    }

    /// A fact of what `via` leads to from `thing`, or 0 if it leads nowhere.
    #[inline(always)]
    pub(super) fn through(self, thing: Thing, via: Via, fact: Fact) -> f64 {
        let people = &self.state.people;
        let reached = match (via, thing) {
            (Via::Own, _) => Some(thing),
            (Via::Hex, _) => Some(Thing::Hex(self.cell(thing))),
            (Via::Home, Thing::Person(row)) => some(people.home[row]).map(Thing::Building),
            (Via::Workplace, Thing::Person(row)) => {
                some(people.workplace[row]).map(Thing::Building)
            }
            (Via::Settlement, Thing::Person(row)) => {
                Some(Thing::Settlement(people.settlement[row]))
            }
            (Via::Settlement, Thing::Building(id)) => {
                Some(Thing::Settlement(self.state.buildings[id as usize].settlement))
            }
            (Via::Settlement, Thing::Node(id)) => {
                Some(Thing::Settlement(self.state.nodes.settlement[id as usize]))
            }
            (Via::Settlement, Thing::Memory { settlement, .. }) => {
                Some(Thing::Settlement(settlement))
            }
            _ => None,
        };
        reached.map_or(0.0, |thing| self.fact(thing, fact))
    }

    pub(super) fn cell(self, thing: Thing) -> Cell {
        let state = self.state;
        match thing {
            Thing::Person(row) | Thing::Bond { row, .. } => {
                state.land.grid.nearest(state.people.at(row))
            }
            Thing::Hex(cell) | Thing::Pile(Pile { cell, .. }) => cell,
            Thing::Node(node) | Thing::Memory { node, .. } => state.nodes.cell[node as usize],
            Thing::Building(id) => state.buildings[id as usize].cell,
            Thing::Settlement(id) => {
                self.cell(Thing::Building(state.settlements[id as usize].centre))
            }
        }
    }

    /// The units that a building's stores lose in a second.
    pub fn spoiling(self, id: u32) -> f32 {
        let stocks = &self.state.buildings[id as usize].stocks;
        let stores = self.building_kind(id).stores.iter();
        stores.map(|store| stocks[store.item].amount * store.decay / TICK).sum()
    }

    /// `item` is that of its first store, and `amount`, `capacity` and `claimed` are over them all.
    fn of_building(self, id: u32, fact: Fact) -> f64 {
        let (building, kind) = (&self.state.buildings[id as usize], self.building_kind(id));
        match fact {
            Fact::Exists => f64::test(building.stage != Stage::Gone),
            Fact::Id => id.into(),
            Fact::Kind => building.kind.into(),
            Fact::Stage => (building.stage as u8).into(),
            Fact::Condemned => f64::test(building.condemned),
            Fact::Item => {
                kind.stores.first().map_or(self.rules.items.len(), |store| store.item) as f64
            }
            Fact::Amount => building.stocks.iter().map(|stock| f64::from(stock.amount)).sum(),
            Fact::Capacity => kind.stores.iter().map(|store| f64::from(store.capacity)).sum(),
            Fact::Claimed => building.stocks.iter().map(|stock| f64::from(stock.claimed)).sum(),
            Fact::Stock(item) => building.stocks[item].amount.into(),
            Fact::Staged(item) => building.stocks[item].staged.into(),
            Fact::Installed(item) => building.stocks[item].installed.into(),
            Fact::Incoming(item) => building.stocks[item].incoming.into(),
            Fact::Progress if building.stage != Stage::Site => 1.0,
            Fact::Progress => f64::from(building.labour) / f64::from(kind.work.max(1)),
            Fact::Spoiling => self.spoiling(id).into(),
            Fact::Residents => building.residents.into(),
            Fact::Beds => kind.spec.beds.into(),
            Fact::Reserved => building.reserved.into(),
            Fact::Workers => {
                building.workers.iter().filter(|&&worker| worker != NONE).count() as f64
            }
            Fact::Crafts => f64::test(kind.recipe.is_some()),
            _ => unreachable!("the lexicon has no name for that fact of a building"),
        }
    }

    fn census(self, id: u32, fact: Fact) -> f64 {
        let (state, settlement) = (self.state, &self.state.settlements[id as usize]);
        let adults =
            || settlement.members.iter().map(|&row| row as usize).filter(|&row| self.is_adult(row));
        match fact {
            Fact::Kingdom => self.kingdom(id).into(),
            Fact::Residents => settlement.members.len() as f64,
            Fact::Entries => settlement.entries.len() as f64,
            Fact::Stock(item) => self.stock(id, item).0.into(),
            Fact::Room(item) => self.stock(id, item).1.into(),
            Fact::Condition(index) => settlement.conditions[index].into(),
            Fact::Rations => self
                .depots(id)
                .map(|(depot, store)| {
                    f64::from(
                        state.buildings[depot as usize].stocks[store.item].amount
                            * self.goodness(store.item),
                    )
                })
                .sum(),
            Fact::Adults => adults().count() as f64,
            Fact::Jobless => adults().filter(|&row| state.people.job[row] == 0).count() as f64,
            Fact::Beds => settlement
                .houses
                .iter()
                .map(|&house| f64::from(self.building_kind(house).spec.beds))
                .sum(),
            Fact::Works => settlement.works.len() as f64,
            Fact::Beasts => settlement.beasts.len() as f64,
            Fact::Built(kind) => settlement
                .buildings
                .iter()
                .filter(|&&id| usize::from(state.buildings[id as usize].kind) == kind)
                .count() as f64,
            _ => unreachable!("the lexicon has no name for that fact of a settlement"),
        }
    }

    pub(super) fn fact(self, thing: Thing, fact: Fact) -> f64 {
        let state = self.state;
        match (thing, fact) {
            (Thing::Building(id), fact) => self.of_building(id, fact),
            (Thing::Node(node), Fact::Exists) => {
                f64::test(state.nodes.capacity[node as usize] > 0.0)
            }
            (Thing::Node(node), Fact::Claimed) => state.nodes.claimed[node as usize].into(),
            (Thing::Pile(pile), Fact::Id) => pile.id.into(),
            (Thing::Pile(pile), Fact::Item) => pile.item.into(),
            (Thing::Pile(pile), Fact::Amount) => pile.amount.into(),
            (Thing::Pile(pile), Fact::Claimed) => pile.claimed.into(),
            (Thing::Node(node), Fact::Sick) => f64::test(state.nodes.sick[node as usize]),
            (Thing::Node(node), Fact::Regrowth) => {
                (state.nodes.regrow[node as usize] / TICK).into()
            }
            (Thing::Bond { row, .. }, Fact::Knower) => state.people.id[row].into(),
            (Thing::Bond { bond, .. }, Fact::Other) => bond.person.into(),
            (Thing::Bond { bond, .. }, Fact::Liking) => bond.liking.into(),
            (_, Fact::Exists) => 1.0,
            (_, Fact::Ground(ground)) => self.ground(self.cell(thing), ground).into(),
            (
                Thing::Hex(Cell(id))
                | Thing::Node(id)
                | Thing::Settlement(id)
                | Thing::Memory { id, .. }
                | Thing::Bond { id, .. },
                Fact::Id,
            ) => id.into(),
            (Thing::Node(node) | Thing::Memory { node, .. }, Fact::Kind) => {
                state.nodes.kind[node as usize].into()
            }
            (Thing::Node(node) | Thing::Memory { node, .. }, Fact::Item) => {
                self.node_kind(node).item as f64
            }
            (Thing::Node(node), Fact::Amount) => state.nodes.amount[node as usize].into(),
            (Thing::Node(node), Fact::Capacity) => self.node_kind(node).spec.capacity.into(),
            (Thing::Memory { node, .. }, Fact::Node) => node.into(),
            (Thing::Memory { amount, .. }, Fact::Amount) => amount.into(),
            (Thing::Memory { confidence, .. }, Fact::Confidence) => confidence.into(),
            (Thing::Memory { knower, .. }, Fact::Shared) => f64::test(knower.is_none()),
            (Thing::Memory { knower, .. }, Fact::Knower) => {
                knower.map_or(-1.0, |row| state.people.id[row].into())
            }
            (Thing::Memory { knower, node, .. }, Fact::Score) => {
                knower.map_or(self.untried(), |row| self.score(row, node)).into()
            }
            (Thing::Settlement(id), fact) => self.census(id, fact),
            _ => unreachable!("the lexicon has no name for that fact of that thing"),
        }
    }
}
