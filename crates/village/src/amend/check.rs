//! The changes that a running village cannot take.

use super::Amendment;
use crate::rules::{Refusal, Rules, root};
use crate::spec::{self, Hunger, Spec};
use crate::state::State;
use crate::village::Village;

impl Village {
    /// Whether `rules` differ from its own in something that only a new village can show.
    pub fn needs_founding_for(&self, rules: &Rules) -> bool {
        self.rules.roster.species != rules.roster.species
            || !same_set_up(&self.rules.spec, &rules.spec)
    }
}

fn same_set_up(old: &Spec, new: &Spec) -> bool {
    let stat = |a: &spec::Stat, b: &spec::Stat| a.start == b.start;
    let building = |a: &spec::Building, b: &spec::Building| {
        (a.solid, a.centre, &a.count, &a.place, &a.planned, &a.slots)
            == (b.solid, b.centre, &b.count, &b.place, &b.planned, &b.slots)
            && a.stores.agrees(&b.stores, |a, b| a.start == b.start)
    };
    (old.people, old.settlements, &old.land, &old.clock)
        == (new.people, new.settlements, &new.land, &new.clock)
        && (&old.person.age, &old.person.scatter) == (&new.person.age, &new.person.scatter)
        && old.hexes.agrees(&new.hexes, |a, b| a.start == b.start || b.follows)
        && old.needs.agrees(&new.needs, stat)
        && old.traits.agrees(&new.traits, stat)
        && old.skills.agrees(&new.skills, stat)
        && old.stats.agrees(&new.stats, stat)
        && old.nodes.agrees(&new.nodes, |a, b| {
            (&a.count, &a.place, &a.item) == (&b.count, &b.place, &b.item)
        })
        && old.buildings.agrees(&new.buildings, building)
        && new
            .buildings
            .0
            .iter()
            .all(|(name, kind)| kind.count.is_none() || old.buildings.get(name).is_some())
        && old.jobs.agrees(&new.jobs, |a, b| a.city.is_some() == b.city.is_some())
        && old.family.is_some() == new.family.is_some()
        && old.knowledge.fog == new.knowledge.fog
        && old.species.agrees(&new.species, |a, b| a.wild.is_some() == b.wild.is_some())
        && old
            .metabolism
            .iter()
            .zip(&new.metabolism)
            .all(|(a, b)| b.nutrients.starts_with(&a.nutrients))
}

impl Amendment<'_> {
    /// Refuses to remove what is in use.
    pub(super) fn check_removals(&self, state: &State) -> Result<(), Refusal> {
        let Amendment { old, new, items, nodes, buildings, jobs, parts, .. } = self;
        let (was, people) = (&old.roster, &state.people);
        check_unused("jobs", &was.jobs, jobs, &|job| people.job.contains(&(job as u8 + 1)))?;
        check_unused("items", &was.items, items, &|item| {
            people.pack[item].iter().any(|&amount| amount > 0.0)
                || state.buildings.iter().any(|building| {
                    building.stocks[item].amount > 0.0 || building.stocks[item].staged > 0
                })
                || state
                    .settlements
                    .iter()
                    .flat_map(|settlement| &settlement.piles)
                    .any(|pile| usize::from(pile.item) == item)
        })?;
        check_unused("nodes", &was.nodes, nodes, &|kind| state.nodes.kind.contains(&(kind as u8)))?;
        check_unused("buildings", &was.buildings, buildings, &|kind| {
            state.buildings.iter().any(|b| b.kind == kind as u8)
        })?;
        check_unused("metabolism.parts", &was.parts, parts, &|kind| {
            let keeps =
                |row: usize| new.species[usize::from(people.species[row])].hunger == Hunger::Body;
            people.living_rows().any(|row| {
                people.body[row].parts.iter().any(|part| usize::from(part.kind) == kind)
                    && keeps(row)
            })
        })
    }
}

fn check_unused(
    key: &str,
    names: &[String],
    moves: &[Option<usize>],
    used: &dyn Fn(usize) -> bool,
) -> Result<(), Refusal> {
    match (0..names.len()).find(|&index| moves[index].is_none() && used(index)) {
        Some(index) => Err(root()
            .at(key)
            .at(&names[index])
            .refuse("it cannot be removed while the village has some")),
        None => Ok(()),
    }
}
