//! Births, and what a death does to a family.

use hexx::Vec2;

use crate::names::Name;
use crate::rules::MOST_PEOPLE;
use crate::state::{Kin, NONE, Pregnancy, State};
use crate::systems::{Happening, Tick};

impl Tick<'_> {
    /// One child at a time, and only into a home that holds both parents and every child to come.
    pub(super) fn deliver_children(&mut self, settlement: u32) {
        if self.rules.family.is_none() {
            return;
        }
        self.for_members(settlement, &mut |tick, mother| {
            let (state, people) = (&*tick.state, &tick.state.people);
            let Some(&pregnancy) = state
                .families
                .pregnancy(people.id[mother])
                .filter(|pregnancy| pregnancy.due <= state.tick)
            else {
                return;
            };
            let housed = [mother]
                .into_iter()
                .chain(people.row(pregnancy.father))
                .all(|parent| people.home[parent] == pregnancy.home);
            if housed
                && pregnancy.home != NONE
                && tick.reader().free_beds(pregnancy.home) >= 0
                && people.living < MOST_PEOPLE
            {
                tick.bear(mother, pregnancy);
            }
        });
    }

    /// The child and the change to the pregnancy are made in one go, so no retry can double a birth.
    fn bear(&mut self, mother: usize, pregnancy: Pregnancy) {
        let (id, cell, settlement) = (
            self.state.people.id[mother],
            self.state.people.cell[mother],
            self.state.people.settlement[mother],
        );
        self.set_pregnancy(
            id,
            (pregnancy.children > 1)
                .then_some(Pregnancy { children: pregnancy.children - 1, ..pregnancy }),
        );
        let child = self.admit(settlement, cell, Vec2::ZERO, false);
        let people = &mut self.state.people;
        (people.born[child], people.species[child]) =
            (self.state.tick.into(), people.species[mother]);
        self.state.adopt(child, mother, (pregnancy.father, Name(pregnancy.surname.into())));
        self.move_in(child, pregnancy.home);
        self.awaken(child..child + 1);
        self.inherit(child, [Some(mother), self.state.people.row(pregnancy.father)]);
        self.state.births += 1;
        let child = self.state.people.id[child];
        self.happenings.note(Happening::Born { child, mother: id, father: pregnancy.father });
    }

    /// Moves each stat of a newborn toward her living parents' mean, by its share to `inherit`.
    fn inherit(&mut self, child: usize, parents: [Option<usize>; 2]) {
        let (people, parents) = (&mut self.state.people, || parents.into_iter().flatten());
        for (index, stat) in
            self.rules.stats.all.iter().enumerate().filter(|(_, stat)| stat.spec.inherit > 0.0)
        {
            let values = &mut people.stats[index];
            let mean = parents().map(|row| values[row]).sum::<f32>() / parents().count() as f32;
            values[child] =
                stat.range.add(values[child], (mean - values[child]) * stat.spec.inherit);
            people.innate[index][child] = values[child];
        }
    }

    /// Her partner is widowed, her unborn are lost, and the tree forgets whoever no living person needs.
    pub(in crate::systems) fn mourn(&mut self, row: usize) {
        let id = self.state.people.id[row];
        self.close_meeting(row);
        self.set_pregnancy(id, None);
        if let Some(partner) = self.reader().partner(row) {
            self.state.people.partner[partner] = NONE;
        }
        let (people, tree) = (&self.state.people, &mut self.state.families.tree);
        let lives = |kin: &u32| *kin != id && people.row(*kin).is_some();
        let near = |kin: &Kin| Vec::from_iter(kin.parents.iter().chain(&kin.children).copied());
        for relative in tree.get(&id).map(near).unwrap_or_default().into_iter().chain([id]) {
            if !lives(&relative)
                && tree.get(&relative).is_some_and(|kin| !near(kin).iter().any(lives))
            {
                tree.remove(&relative);
            }
        }
    }
}

impl State {
    /// Links a child to her mother and to her father, who may be dead, and gives her their family.
    pub fn adopt(&mut self, child: usize, mother: usize, (father, surname): (u32, Name)) {
        let (id, people) = (self.people.id[child], &mut self.people);
        people.family[child] = people.family[mother];
        people.name[child] = Name(people.name[child].into()).of_family(surname).0 as u16;
        let orphan = |name: u16| Kin { name, parents: [NONE; 2], children: Vec::new() };
        for (parent, name) in [(people.id[mother], people.name[mother]), (father, surname.0 as u16)]
        {
            self.families.tree.entry(parent).or_insert_with(|| orphan(name)).children.push(id);
        }
        self.families
            .tree
            .insert(id, Kin { parents: [people.id[mother], father], ..orphan(people.name[child]) });
    }

    pub fn rename(&mut self, row: usize, name: Name) {
        self.people.name[row] = name.0 as u16;
        self.families.tree.entry(self.people.id[row]).and_modify(|kin| kin.name = name.0 as u16);
    }
}
