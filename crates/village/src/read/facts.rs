//! The value behind each name.

use hexfolk_formula::Real;

use super::{Fact, Global, Personal, Reader, Via};
use crate::clock::TICKS_PER_SECOND;
use crate::grid::Cell;
use crate::names::Name;
use crate::rules::{BuildingKind, Candidates, NodeKind, Store};
use crate::state::{IDLE, NONE, some};

/// Anything that has facts.
#[derive(Clone, Copy, Debug)]
pub(super) enum Thing {
    Person(usize),
    Hex(Cell),
    Node(u32),
    Building(u32),
    Settlement(u32),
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
    pub fn depots(self, settlement: u32) -> impl Iterator<Item = (u32, Store)> + 'a {
        let depots = self.state.settlements[settlement as usize].depots.iter();
        depots.filter_map(move |&depot| Some((depot, self.building_kind(depot).store?)))
    }

    /// What a settlement's depots hold of an item, and what they could.
    pub fn stock(self, settlement: u32, item: usize) -> (f32, f32) {
        let depots = self.depots(settlement).filter(|(_, store)| store.item == item);
        depots.fold((0.0, 0.0), |(held, room), (depot, store)| {
            (held + self.state.buildings[depot as usize].stock, room + store.capacity)
        })
    }

    pub fn name(self, person: u32) -> Name {
        Name::of(self.state.keys.names, person)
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
            // People are founded or placed: no workflow verb bears a child.
            Global::Births => 0.0,
            Global::Deaths => self.state.deaths.into(),
        }
    }

    pub(super) fn personal<T: Real>(self, field: Personal, first: usize, out: &mut [T]) {
        let (people, tick) = (&self.state.people, self.state.tick);
        let small = |value: u8| T::from(f32::from(value));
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
            Personal::Name => copy(&people.id, first, out, |id| T::from(self.name(id).0 as f32)),
            Personal::Sex => copy(&people.id, first, out, |id| small(self.name(id).sex() as u8)),
            Personal::Load => {
                out.fill(T::ZERO);
                for (pack, item) in people.pack.iter().zip(&self.rules.items) {
                    let share = T::from(item.weight) / T::from(self.rules.spec.person.pack);
                    for (load, &amount) in out.iter_mut().zip(&pack[first..]) {
                        *load = *load + T::from(amount) * share;
                    }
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

    fn cell(self, thing: Thing) -> Cell {
        let state = self.state;
        match thing {
            Thing::Person(row) => state.land.grid.nearest(state.people.at(row)),
            Thing::Hex(cell) => cell,
            Thing::Node(node) | Thing::Memory { node, .. } => state.nodes.cell[node as usize],
            Thing::Building(id) => state.buildings[id as usize].cell,
            Thing::Settlement(id) => {
                self.cell(Thing::Building(state.settlements[id as usize].centre))
            }
        }
    }

    fn fact(self, thing: Thing, fact: Fact) -> f64 {
        let state = self.state;
        match (thing, fact) {
            (_, Fact::Exists) => 1.0,
            (_, Fact::Ground(ground)) => self.ground(self.cell(thing), ground).into(),
            (
                Thing::Hex(Cell(id))
                | Thing::Node(id)
                | Thing::Building(id)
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
            (Thing::Building(id), Fact::Kind) => state.buildings[id as usize].kind.into(),
            (Thing::Building(id), Fact::Amount) => state.buildings[id as usize].stock.into(),
            (Thing::Building(id), Fact::Residents) => state.buildings[id as usize].residents.into(),
            (Thing::Building(id), Fact::Item) => {
                self.building_kind(id).store.map_or(self.rules.items.len(), |store| store.item)
                    as f64
            }
            (Thing::Building(id), Fact::Capacity) => {
                self.building_kind(id).store.map_or(0.0, |store| store.capacity.into())
            }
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
