//! Who sleeps where. A household moves together or not at all, with the beds held for its unborn.

use crate::read::Reader;
use crate::state::{NONE, Place, Pregnancy, Stage, some};
use crate::systems::Tick;

impl Reader<'_> {
    /// Beds that are neither slept in nor held; below 0 if the house has shrunk.
    pub fn free_beds(self, house: u32) -> i64 {
        let building = &self.state.buildings[house as usize];
        let beds =
            if building.stage == Stage::Standing { self.building_kind(house).spec.beds } else { 0 };
        i64::from(beds) - i64::from(building.residents) - i64::from(building.reserved)
    }

    pub fn partner(self, row: usize) -> Option<usize> {
        self.state.people.row(some(self.state.people.partner[row])?)
    }

    /// The mother of a pregnancy that she or he is a parent of.
    fn expectant(self, row: usize) -> Option<usize> {
        let (families, id) = (&self.state.families, self.state.people.id[row]);
        families
            .pregnancy(id)
            .map(|_| row)
            .or_else(|| self.state.people.row(families.expecting(id).next()?))
    }

    /// The two adults who move together: an unborn child's parents, or a couple.
    fn couple(self, row: usize) -> [Option<usize>; 2] {
        match self.expectant(row) {
            Some(mother) => [
                Some(mother),
                self.state
                    .families
                    .pregnancy(self.state.people.id[mother])
                    .and_then(|child| self.state.people.row(child.father)),
            ],
            None => [Some(row), self.partner(row)],
        }
    }

    /// Her children who are not yet grown.
    fn dependants(self, row: usize) -> impl Iterator<Item = usize> {
        let children = self
            .state
            .families
            .tree
            .get(&self.state.people.id[row])
            .into_iter()
            .flat_map(|kin| &kin.children);
        children
            .filter_map(move |&child| self.state.people.row(child))
            .filter(move |&child| !self.is_adult(child))
    }
}

impl Tick<'_> {
    pub(super) fn find_homes(&mut self, settlement: u32) {
        let houses = self.state.settlements[settlement as usize].houses.iter();
        let (least, most) = houses
            .map(|&house| self.reader().free_beds(house))
            .fold((0, 0), |(least, most), free| (free.min(least), free.max(most)));
        if least >= 0 && most == 0 {
            return;
        }
        self.for_members(settlement, &mut |tick, row| {
            let (reader, home) = (tick.reader(), some(tick.state.people.home[row]));
            let [Some(first), second] = reader.couple(row) else { return };
            let unborn = tick.state.families.pregnancy(tick.state.people.id[first]);
            let apart = second.is_some_and(|second| {
                tick.state.people.home[second] != tick.state.people.home[first]
            });
            if home.is_none_or(|home| reader.free_beds(home) < 0)
                || apart
                || unborn.is_some_and(|unborn| unborn.home != tick.state.people.home[first])
            {
                tick.rehouse(row, 0);
            } else if let (Some(family), Some(home), Some(_), None) =
                (&tick.rules.family, home, second, unborn)
            {
                // A couple with no room for a birth takes an empty house, if there is one.
                let meeting = [first].into_iter().chain(second).any(|row| {
                    tick.state.families.meetings.contains_key(&tick.state.people.id[row])
                });
                if !meeting
                    && reader.free_beds(home) < family.spec.largest_birth.into()
                    && most >= (2 + family.spec.largest_birth).into()
                {
                    tick.rehouse(row, family.spec.largest_birth);
                }
            }
        });
    }

    /// Moves her household to the emptiest house that holds it with `spare` beds over, if any does.
    pub fn rehouse(&mut self, row: usize, spare: u32) {
        let (reader, people) = (self.reader(), &self.state.people);
        let couple @ [Some(first), _] = reader.couple(row) else { return };
        let (mother, pregnancy) =
            (people.id[first], self.state.families.pregnancy(people.id[first]).copied());
        let adults = || couple.into_iter().flatten();
        let young = || reader.dependants(first);
        let room = |house: u32, movers: &mut dyn Iterator<Item = usize>| {
            let unborn = pregnancy
                .filter(|pregnancy| pregnancy.home != house)
                .map_or(0, |pregnancy| pregnancy.children);
            reader.free_beds(house)
                - movers.filter(|&row| people.home[row] != house).count() as i64
                - i64::from(unborn + spare)
        };
        let houses =
            || self.state.settlements[people.settlement[row] as usize].houses.iter().rev().copied();
        let with_young = houses()
            .map(|house| (room(house, &mut adults().chain(young())), house))
            .max_by_key(|choice| choice.0);
        // Children who have to go separately then find beds of their own.
        let without = || {
            houses()
                .map(|house| (room(house, &mut adults()), house))
                .max_by_key(|choice| choice.0)
                .filter(|_| spare == 0)
        };
        let (house, movers) = match (with_young, without) {
            (Some((0.., house)), _) => (house, Vec::from_iter(adults().chain(young()))),
            (_, without) => match without() {
                Some((0.., house)) => (house, Vec::from_iter(adults())),
                _ => return,
            },
        };
        movers.into_iter().for_each(|row| self.move_in(row, house));
        if let Some(pregnancy) = pregnancy {
            self.set_pregnancy(mother, Some(Pregnancy { home: house, ..pregnancy }));
        }
    }

    /// Gives her a bed in a house, or with [`NONE`] takes hers away.
    pub fn move_in(&mut self, row: usize, house: u32) {
        let old = self.state.people.home[row];
        if old == house {
            return;
        }
        self.close_meeting(row);
        if self.state.people.queue[row].iter().any(|task| task.place == Place::Building(old)) {
            self.drop_errand(row);
        }
        self.state.people.home[row] = house;
        some(old).into_iter().for_each(|old| self.state.buildings[old as usize].residents -= 1);
        some(house)
            .into_iter()
            .for_each(|house| self.state.buildings[house as usize].residents += 1);
    }

    /// Changes a pregnancy, and the beds that it holds with it.
    pub(super) fn set_pregnancy(&mut self, mother: u32, pregnancy: Option<Pregnancy>) {
        let state = &mut *self.state;
        if let Some(old) = state.families.pregnancy(mother).filter(|old| old.home != NONE) {
            state.buildings[old.home as usize].reserved -= old.children;
        }
        if let Some(new) = pregnancy.filter(|new| new.home != NONE) {
            state.buildings[new.home as usize].reserved += new.children;
        }
        state.families.set_pregnancy(mother, pregnancy);
    }

    /// Turns everyone out of a house that has gone. Those who are expecting look for another first.
    pub(super) fn evict(&mut self, house: u32) {
        let settlement = self.state.buildings[house as usize].settlement;
        self.for_members(settlement, &mut |tick, row| {
            let id = tick.state.people.id[row];
            if let Some(&pregnancy) =
                tick.state.families.pregnancy(id).filter(|pregnancy| pregnancy.home == house)
            {
                tick.set_pregnancy(id, Some(Pregnancy { home: NONE, ..pregnancy }));
                tick.rehouse(row, 0);
            }
        });
        self.for_members(settlement, &mut |tick, row| {
            if tick.state.people.home[row] == house {
                tick.move_in(row, NONE);
            }
        });
        self.find_homes(settlement);
    }
}
