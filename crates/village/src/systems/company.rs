//! What passes between two who meet: talk, food and blows, and the liking that comes of it.

use super::pick::{Pick, Picker};
use super::spoil::Holder;
use super::{Happening, Tick};
use crate::read::Reader;
use crate::rules::Deed;
use crate::state::{Bond, MOST_BONDS, Obstacle, Place, Task};

/// Someone who is further off than this as a step ends has slipped away.
const EARSHOT: f32 = 2.5;

/// A liking beyond this, either way, is worth a line in their story.
const STRONG: f32 = 0.5;

impl Reader<'_> {
    /// From -1 to 1; 0 for a stranger.
    pub fn liking(self, row: usize, other: u32) -> f32 {
        self.state.people.bonds[row]
            .iter()
            .find(|bond| bond.person == other)
            .map_or(0.0, |bond| bond.liking)
    }
}

impl Picker<'_> {
    /// The most filling food that she has a whole unit of.
    pub fn share(self, other: Place) -> Pick {
        let (reader, packs) = (self.reader, &self.reader.state.people.pack);
        let foods = (0..packs.len())
            .filter(|&item| packs[item][self.row] >= 1.0 && reader.goodness(item) > 0.0);
        // Floats that are not negative are in the order of their bits.
        let best = foods.max_by_key(|&item| reader.goodness(item).to_bits());
        best.map(|item| (other, item, 0)).ok_or(Obstacle::NothingToShare)
    }
}

impl Tick<'_> {
    /// Ends a step that is done to someone. If she has gone, so has the errand.
    pub(super) fn encounter(&mut self, row: usize, task: Task, person: u32) -> bool {
        let (step, people) = (self.step(row), &self.state.people);
        let Some(other) = people
            .row(person)
            .filter(|&other| people.at(other).distance(people.at(row)) <= EARSHOT)
        else {
            self.end_errand(row);
            return false;
        };
        let item = usize::from(task.item);
        let moved = match step.deed {
            Deed::Share { amount } => {
                amount.min(people.pack[item][row]).min(self.reader().room_for(other, item)).floor()
            }
            _ => 0.0,
        };
        self.change(row, moved);
        match step.deed {
            Deed::Share { .. } => {
                self.hand_over(Holder::Pack(row), Holder::Pack(other), item, moved)
            }
            Deed::Talk => [[row, other], [other, row]]
                .into_iter()
                .for_each(|[listener, teller]| self.listen(listener, teller)),
            _ => {}
        }
        true
    }

    /// She learns the ground, the nodes and the lessons that another knows.
    fn listen(&mut self, row: usize, teller: usize) {
        self.take_advice(row, teller);
        let fog = self.state.people.fog[teller].clone();
        self.state.people.fog[row].hear(&fog);
        for told in self.state.people.memories.copied(teller) {
            match self.state.people.memories[row].iter_mut().find(|memory| memory.node == told.node)
            {
                Some(own) if own.tick < told.tick => *own = told,
                Some(_) => {}
                None => self.take_in(row, told),
            }
        }
    }

    /// Changes how two like each other. Each keeps only her strongest feelings.
    pub(super) fn warm(&mut self, row: usize, other: usize, change: f32) {
        let ids = [row, other].map(|row| self.state.people.id[row]);
        let was = self.reader().liking(row, ids[1]);
        let liking = (was + if change.is_nan() { 0.0 } else { change }).clamp(-1.0, 1.0);
        for (row, person) in [(row, ids[1]), (other, ids[0])] {
            let people = &mut self.state.people;
            let mut bonds = people.bonds.copied(row);
            bonds.retain(|bond| bond.person != person && people.row(bond.person).is_some());
            let place = bonds.partition_point(|bond| bond.liking.abs() > liking.abs());
            if place < MOST_BONDS {
                bonds.truncate(MOST_BONDS - 1);
                bonds.insert(place, Bond { person, liking });
            }
            people.bonds.set(row, &bonds);
        }
        if was.abs() < STRONG && liking.abs() >= STRONG {
            self.happenings.note(Happening::Bonded { people: ids, friends: liking > 0.0 });
        }
    }
}
