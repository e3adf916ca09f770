//! The value behind each name.

use hexfolk_formula::Real;

use super::{Fact, Global, Personal, Reader, Via};
use crate::clock::TICKS_PER_SECOND;
use crate::grid::Cell;
use crate::names::Name;
use crate::rules::{BuildingKind, Candidates, NodeKind, Store};
use crate::state::{IDLE, NONE, Pile, Stage, some};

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
        shared: bool,
    },
}

#[inline(always)]
fn copy<S: Copy, T>(column: &[S], first: usize, out: &mut [T], convert: impl Fn(S) -> T) {
    let values = &column[first..first + out.len()];
    for (out, &value) in out.iter_mut().zip(values) {
        *out = convert(value);
    }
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
            Global::Deaths => self.state.deaths.into(),
        }
    }

    pub(super) fn personal<T: Real>(self, field: Personal, first: usize, out: &mut [T]) {
        let (people, tick) = (&self.state.people, self.state.tick);
        let small = |value: u8| T::from(f32::from(value));
        let (families, person) =
            (&self.state.families, |id: u32| T::of(some(id).map_or(-1.0, f64::from)));
        match field {
            Personal::Stat(stat) => copy(&people.stats[stat], first, out, T::from),
            Personal::Pack(item) => copy(&people.pack[item], first, out, T::from),
            Personal::News(item) => copy(&people.news[item], first, out, T::from),
            Personal::Knows(item) => copy(&people.knows[item], first, out, small),
            Personal::X => copy(&people.x, first, out, T::from),
            Personal::Y => copy(&people.y, first, out, T::from),
            Personal::Id => copy(&people.id, first, out, |id| T::of(id.into())),
            Personal::Alive => copy(&people.alive, first, out, T::test),
            Personal::HasHome => copy(&people.home, first, out, |home| T::test(home != NONE)),
            Personal::HasTarget(aim) => {
                copy(&people.targets[aim], first, out, |target| T::test(target != NONE))
            }
            Personal::Finds => copy(&people.finds, first, out, |finds| small(finds.len() as u8)),
            Personal::Title => copy(&people.title, first, out, small),
            Personal::Pose => copy(&people.pose, first, out, |pose| small(pose as u8)),
            Personal::Action => {
                let nothing = self.rules.actions.all.len() as u8;
                copy(&people.action, first, out, |action| {
                    small(if action == IDLE { nothing } else { action })
                });
            }
            Personal::NewsAge => copy(&people.heard, first, out, |heard| {
                T::from((tick - heard) as i32 as f32) / T::from(TICKS_PER_SECOND as f32)
            }),
            Personal::Age => copy(&people.born, first, out, |born| {
                T::of((f64::from(tick) - born) / self.rules.calendar.year)
            }),
            Personal::Name => copy(&people.name, first, out, |name| T::from(name.into())),
            Personal::Sex => {
                copy(&people.name, first, out, |name| small(Name(name.into()).sex() as u8))
            }
            Personal::Job => copy(&people.job, first, out, small),
            Personal::Species => copy(&people.species, first, out, small),
            Personal::MaxWeight => copy(&people.capacity, first, out, T::from),
            Personal::Family => copy(&people.family, first, out, person),
            Personal::Partner => copy(&people.partner, first, out, person),
            Personal::HasPartner => {
                copy(&people.partner, first, out, |partner| T::test(partner != NONE))
            }
            Personal::Parent(which) => copy(&people.id, first, out, |id| {
                person(families.tree.get(&id).map_or(NONE, |kin| kin.parents[which]))
            }),
            Personal::Pregnant => copy(&people.id, first, out, |id| {
                T::of(families.pregnancy(id).map_or(0, |unborn| unborn.children).into())
            }),
            Personal::Adult => out
                .iter_mut()
                .zip(first..)
                .for_each(|(out, row)| *out = T::test(self.is_adult(row))),
            Personal::Summoned => out.iter_mut().zip(first..).for_each(|(out, row)| {
                *out = T::test(families.meetings.contains_key(&self.wife(row)))
            }),
            Personal::Weight | Personal::FreeWeight | Personal::Load => {
                out.fill(T::ZERO);
                for (pack, item) in people.pack.iter().zip(&self.rules.items) {
                    out.iter_mut().zip(&pack[first..]).for_each(|(sum, &amount)| {
                        *sum = *sum + T::from(amount) * T::from(item.weight)
                    });
                }
                let both = out.iter_mut().zip(&people.capacity[first..]);
                match field {
                    Personal::Load => {
                        both.for_each(|(weight, &most)| *weight = *weight / T::from(most))
                    }
                    Personal::FreeWeight => {
                        both.for_each(|(weight, &most)| *weight = T::from(most) - *weight)
                    }
                    _ => {}
                }
            }
        }
    }

    /// A fact of what `via` leads to from `thing`, or 0 if it leads nowhere.
    pub(super) fn through(self, thing: Thing, via: Via, fact: Fact) -> f64 {
        let people = &self.state.people;
        let reached = match (via, thing) {
            (Via::Own, _) => Some(thing),
            (Via::Hex, _) => Some(Thing::Hex(self.cell(thing))),
            (Via::Target(aim), Thing::Person(row)) => {
                return some(people.targets[aim][row])
                    .map_or(0.0, |target| self.of_target(row, aim, target, fact));
            }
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
            (Via::Settlement, Thing::Memory { settlement, .. }) => {
                Some(Thing::Settlement(settlement))
            }
            _ => None,
        };
        reached.map_or(0.0, |thing| self.fact(thing, fact))
    }

    /// A fact of a target as she believes it to be.
    pub(super) fn of_target(self, row: usize, aim: usize, target: u32, fact: Fact) -> f64 {
        let thing = match self.rules.actions.aims[aim].candidates {
            Candidates::Memories { .. } => Thing::Node(target),
            Candidates::Hexes { .. } => Thing::Hex(Cell(target)),
        };
        let people = &self.state.people;
        let memory = || people.memories[row].iter().find(|memory| memory.node == target);
        match fact {
            Fact::Distance => {
                people.at(row).distance(self.state.land.grid.centre(self.cell(thing))).into()
            }
            Fact::Amount => memory().map_or(0.0, |memory| memory.amount.into()),
            Fact::Age => memory().map_or(0.0, |memory| {
                f64::from(self.state.tick - memory.tick) / f64::from(TICKS_PER_SECOND)
            }),
            _ => self.fact(thing, fact),
        }
    }

    pub(super) fn cell(self, thing: Thing) -> Cell {
        let state = self.state;
        match thing {
            Thing::Person(row) => state.land.grid.nearest(state.people.at(row)),
            Thing::Hex(cell) | Thing::Pile(Pile { cell, .. }) => cell,
            Thing::Node(node) | Thing::Memory { node, .. } => state.nodes.cell[node as usize],
            Thing::Building(id) => state.buildings[id as usize].cell,
            Thing::Settlement(id) => {
                self.cell(Thing::Building(state.settlements[id as usize].centre))
            }
        }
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

    fn fact(self, thing: Thing, fact: Fact) -> f64 {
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
            (Thing::Settlement(id), Fact::Kingdom) => self.kingdom(id).into(),
            (_, Fact::Exists) => 1.0,
            (_, Fact::Ground(ground)) => self.ground(self.cell(thing), ground).into(),
            (
                Thing::Hex(Cell(id))
                | Thing::Node(id)
                | Thing::Settlement(id)
                | Thing::Memory { id, .. },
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
            (Thing::Memory { shared, .. }, Fact::Shared) => f64::test(shared),
            (Thing::Settlement(id), Fact::Residents) => {
                state.settlements[id as usize].members.len() as f64
            }
            (Thing::Settlement(id), Fact::Entries) => {
                state.settlements[id as usize].entries.len() as f64
            }
            (Thing::Settlement(id), Fact::Stock(item)) => self.stock(id, item).0.into(),
            _ => unreachable!("the lexicon has no name for that fact of that thing"),
        }
    }
}
