//! Changing the rules of a running village. Columns follow their names.

use crate::rules::root;
use std::mem::take;
use std::rc::Rc;

use hexfolk_terms::{moves, rearrange};

use crate::generate::survey;
use crate::rules::{Action, Candidates, Refusal, Rules};
use crate::spec::{self, Hunger, Spec};
use crate::state::{IDLE, Layer, NONE, Organ, Stock};
use crate::systems::{Machines, Scratch};
use crate::village::Village;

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

fn renumber(index: &mut u8, moves: &[Option<usize>]) {
    *index = moves[usize::from(*index)].unwrap_or(0) as u8;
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

fn same_errand(old: &Action, new: &Action) -> bool {
    let (old, new) = (&old.spec, &new.spec);
    (&old.target, &old.workflow, &old.otherwise) == (&new.target, &new.workflow, &new.otherwise)
}

impl Village {
    /// Whether `rules` differ from its own in something that only a new village can show.
    pub fn needs_founding_for(&self, rules: &Rules) -> bool {
        self.rules.roster.species != rules.roster.species
            || !same_set_up(&self.rules.spec, &rules.spec)
    }

    /// Goes on under new rules with the same set-up. Additions take their start values and plans
    /// whose workflow changed are dropped. Removing something in use is refused, and changes nothing.
    pub fn amend(&mut self, new: Rc<Rules>) -> Result<(), Refusal> {
        let old = self.rules.clone();
        let (was, now) = (&old.roster, &new.roster);
        let (items, nodes, buildings) = (
            moves(&was.items, &now.items),
            moves(&was.nodes, &now.nodes),
            moves(&was.buildings, &now.buildings),
        );
        let (state, people) = (&self.state, &self.state.people);
        let jobs = moves(&was.jobs, &now.jobs);
        check_unused("jobs", &was.jobs, &jobs, &|job| people.job.contains(&(job as u8 + 1)))?;
        check_unused("items", &was.items, &items, &|item| {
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
        check_unused("nodes", &was.nodes, &nodes, &|kind| {
            state.nodes.kind.contains(&(kind as u8))
        })?;
        check_unused("buildings", &was.buildings, &buildings, &|kind| {
            state.buildings.iter().any(|b| b.kind == kind as u8)
        })?;

        let parts = moves(&was.parts, &now.parts);
        check_unused("metabolism.parts", &was.parts, &parts, &|kind| {
            let keeps =
                |row: usize| new.species[usize::from(people.species[row])].hunger == Hunger::Body;
            people.living_rows().any(|row| {
                people.body[row].parts.iter().any(|part| usize::from(part.kind) == kind)
                    && keeps(row)
            })
        })?;

        self.carry_errands(&old, &new);
        let state = &mut self.state;
        state.nodes.kind.iter_mut().for_each(|kind| renumber(kind, &nodes));
        for building in &mut state.buildings {
            renumber(&mut building.kind, &buildings);
            rearrange(&mut building.stocks, &items, now.items.len(), Stock::default());
        }
        let nodes = &mut state.nodes;
        for ((&kind, regrow), capacity) in nodes
            .kind
            .iter()
            .zip(&mut nodes.regrow)
            .zip(&mut nodes.capacity)
            .filter(|(_, capacity)| **capacity > 0.0)
        {
            (*regrow, *capacity) =
                (new.nodes[usize::from(kind)].regrow, new.nodes[usize::from(kind)].spec.capacity);
        }
        for settlement in 0..state.settlements.len() {
            state.settlements[settlement]
                .piles
                .iter_mut()
                .for_each(|pile| renumber(&mut pile.item, &items));
            state.index_buildings(settlement as u32, &new);
        }
        for account in [
            &mut state.made,
            &mut state.used,
            &mut state.eaten,
            &mut state.spoiled,
            &mut state.rotten,
        ] {
            rearrange(account, &items, now.items.len(), 0.0);
        }
        for lots in state
            .people
            .lots
            .iter_mut()
            .chain(state.buildings.iter_mut().map(|building| &mut building.lots))
        {
            lots.retain(|lot| {
                items[usize::from(lot.item)].is_some_and(|item| new.items[item].life.is_some())
            });
            lots.iter_mut().for_each(|lot| renumber(&mut lot.item, &items));
        }
        for body in &mut state.people.body {
            body.parts.retain(|part| parts[usize::from(part.kind)].is_some());
            for part in take(&mut body.parts) {
                let kind = parts[usize::from(part.kind)].unwrap_or(0) as u8;
                body.add(Organ { kind, ..part });
            }
        }
        let (conditions, notices) = (moves(&was.conditions, &now.conditions), |rules: &Rules| {
            Vec::from_iter(
                rules.spec.notices.ordered(|_| None).into_iter().map(|(name, _)| name.to_owned()),
            )
        });
        let notices = moves(&notices(&old), &notices(&new));
        for settlement in &mut state.settlements {
            rearrange(&mut settlement.conditions, &conditions, now.conditions.len(), 0.0);
            let given =
                notices.iter().enumerate().filter(|(old, _)| settlement.noticed >> old & 1 == 1);
            settlement.noticed = given.filter_map(|(_, new)| Some(1 << (*new)?)).sum();
        }
        for job in
            state.people.job.iter_mut().chain(&mut state.people.fired).filter(|job| **job > 0)
        {
            *job = jobs[usize::from(*job) - 1].map_or(0, |place| place as u8 + 1);
        }
        let tasks = state.people.queue.items_mut(0..state.people.id.len());
        tasks.for_each(|task| {
            task.item = items.get(usize::from(task.item)).copied().flatten().unwrap_or(0) as u8
        });
        let (people, stats, titles) =
            (&mut state.people, moves(&was.stats, &now.stats), moves(&was.titles, &now.titles));
        people.title.iter_mut().for_each(|title| renumber(title, &titles));
        let (rows, zeros) = (people.rows(), vec![0.0; people.rows()]);
        rearrange(&mut people.pack, &items, now.items.len(), zeros.clone());
        rearrange(&mut people.news, &items, now.items.len(), zeros.clone());
        rearrange(&mut people.knows, &items, now.items.len(), vec![0; rows]);
        rearrange(&mut people.stats, &stats, now.stats.len(), zeros.clone());
        rearrange(&mut people.innate, &stats, now.stats.len(), zeros);

        let blank = Layer::filled(state.land.grid.area(), 0.0);
        rearrange(
            &mut state.land.properties,
            &moves(&was.hexes, &now.hexes),
            now.hexes.len(),
            blank,
        );
        for (property, rule) in new.hexes.iter().enumerate() {
            if old
                .spec
                .hexes
                .get(&rule.legend.name)
                .is_none_or(|before| before.start != rule.spec.start)
            {
                state.land.properties[property] = Layer::of(&survey(state, &new, &rule.start.1));
            }
        }

        // They hold indexes into the old rules.
        self.happenings.0.clear();
        (self.rules, self.scratch, self.machines) = (new, Scratch::default(), Machines::new());
        let (mut tick, scratch) = self.split();
        // First, since any formula that follows may read a body.
        tick.embody(0..rows, false);
        for (index, rule) in tick.rules.conditions.iter().enumerate() {
            if old
                .spec
                .conditions
                .get(&rule.legend.name)
                .is_none_or(|before| before.start != rule.spec.start)
            {
                tick.set_condition(index, &rule.start.1, &mut scratch.machine);
            }
        }
        tick.set_growth(&mut scratch.machine);
        for (index, stat) in tick.rules.stats.all.iter().enumerate() {
            if !stats.contains(&Some(index)) {
                tick.start_stat(index, 0..rows);
            }
            tick.state.people.stats[index]
                .iter_mut()
                .for_each(|value| *value = stat.range.clamp(*value));
        }
        if old.spec.person.pack != tick.rules.spec.person.pack {
            tick.size_packs(0..rows);
        }
        (0..rows).for_each(|row| tick.set_pace(row));
        Ok(())
    }

    /// Keeps the plans, setbacks and targets of the actions that are still done the same way.
    fn carry_errands(&mut self, old: &Rules, new: &Rules) {
        let mut actions = moves(&old.roster.actions, &new.roster.actions);
        for (place, action) in actions.iter_mut().zip(&old.actions.all) {
            // A task may be after an item that is going.
            let items_stay = old.roster.items.iter().all(|item| new.roster.items.contains(item));
            // And one that obtains an item names a recipe by its index.
            let obtains = action.aim.is_some_and(|aim| {
                matches!(old.actions.aims[aim].candidates, Candidates::Sources(_))
            });
            let items_stay = items_stay && (!obtains || old.crafts == new.crafts);
            *place =
                place.filter(|&place| items_stay && same_errand(action, &new.actions.all[place]));
        }
        let (mut tick, _) = self.split();
        let rows = tick.state.people.rows();
        // All are dropped before any is renumbered, since dropping one plan can call off another.
        for row in 0..rows {
            if actions.get(tick.state.people.action[row] as usize) == Some(&None) {
                tick.drop_errand(row);
            }
        }
        for row in 0..rows {
            let action = &mut tick.state.people.action[row];
            *action =
                actions.get(*action as usize).copied().flatten().map_or(IDLE, |place| place as u8);
            let mut setbacks = tick.state.people.setbacks.copied(row);
            setbacks.retain(|setback| actions[usize::from(setback.action)].is_some());
            setbacks.iter_mut().for_each(|setback| renumber(&mut setback.action, &actions));
            tick.state.people.setbacks.set(row, &setbacks);
        }
        let aims: Vec<_> = old
            .actions
            .aims
            .iter()
            .map(|aim| new.actions.all[actions[aim.action as usize]?].aim)
            .collect();
        let people = &mut tick.state.people;
        rearrange(&mut people.targets, &aims, new.actions.aims.len(), vec![NONE; rows]);
        if aims.iter().flatten().count() < new.actions.aims.len() {
            people.pondering = (0..rows as u32).collect();
        }
    }
}
