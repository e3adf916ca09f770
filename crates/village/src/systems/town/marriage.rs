//! Single adults of a settlement marry, unless they are close kin or of species that do not.

use std::cmp::Reverse;

use hexfolk_formula::draw;

use crate::clock::TICKS_PER_SECOND;
use crate::read::Reader;
use crate::state::NONE;
use crate::systems::{Happening, Tick};

impl Reader<'_> {
    pub(super) fn are_compatible(self, a: usize, b: usize) -> bool {
        let [a, b] = [a, b].map(|row| usize::from(self.state.people.species[row]));
        a == b
            || self.rules.species[a].marries.contains(&b)
                && self.rules.species[b].marries.contains(&a)
    }

    /// Whether one is the other's parent, or they share one.
    fn are_kin(self, a: usize, b: usize) -> bool {
        let line = |row: usize| {
            let id = self.state.people.id[row];
            let [mother, father] =
                self.state.families.tree.get(&id).map_or([NONE; 2], |kin| kin.parents);
            [id, mother, father]
        };
        line(a).iter().any(|id| *id != NONE && line(b).contains(id))
    }

    fn is_single(self, row: usize, sex: usize) -> bool {
        let (people, families) = (&self.state.people, &self.state.families);
        people.partner[row] == NONE
            && self.name_at(row).sex() == sex
            && self.is_adult(row)
            && families.pregnancy(people.id[row]).is_none()
    }
}

impl Tick<'_> {
    pub(super) fn hold_weddings(&mut self, settlement: u32) {
        let Some(family) = &self.rules.family else { return };
        self.match_make(
            settlement,
            family.spec.weddings_per_day * TICKS_PER_SECOND as f32 / self.rules.calendar.day as f32,
        );
    }

    /// Each single woman marries with this chance, and takes the man whom she likes best, and then
    /// the nearest to her in age. She takes none that she dislikes.
    pub fn match_make(&mut self, settlement: u32, chance: f32) {
        let moment = draw::join(self.state.keys.family, self.state.tick);
        self.for_members(settlement, &mut |tick, bride| {
            let (reader, people) = (tick.reader(), &tick.state.people);
            if draw::unit(draw::join(moment, people.id[bride]), 1) >= chance
                || !reader.is_single(bride, 0)
            {
                return;
            }
            let men =
                tick.state.settlements[settlement as usize].members.iter().map(|&row| row as usize);
            let men = men.filter(|&man| {
                reader.is_single(man, 1)
                    && reader.are_compatible(bride, man)
                    && !reader.are_kin(bride, man)
                    && reader.liking(bride, people.id[man]) >= 0.0
            });
            let Some(groom) = men.min_by_key(|&man| {
                (
                    Reverse(reader.liking(bride, people.id[man]).abs().to_bits()),
                    (people.born[man] - people.born[bride]).abs().to_bits(),
                )
            }) else {
                return;
            };
            let name = reader.name_at(bride).of_family(reader.name_at(groom));
            let people = &mut tick.state.people;
            (people.partner[bride], people.partner[groom]) = (people.id[groom], people.id[bride]);
            people.family[bride] = people.family[groom];
            tick.happenings
                .note(Happening::Wed { bride: people.id[bride], groom: people.id[groom] });
            tick.state.rename(bride, name);
        });
    }
}
