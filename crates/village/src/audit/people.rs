//! The indexes of people, of their plans and of their families.

use hexx::Vec2;

use super::{Audit, MOST, ensure, is_below, is_none_or_below};
use crate::grid::Cell;
use crate::names::Name;
use crate::read::Reader;
use crate::rules::Candidates;
use crate::spec::Pose;
use crate::state::{IDLE, NEVER, NONE, ONE, Place, Task};
use crate::systems::Source;

fn is_name(name: u16) -> bool {
    is_below(name, Name::all().len())
}

impl Reader<'_> {
    pub(super) fn audit_columns(self) -> Audit {
        let (people, rules) = (&self.state.people, self.rules);
        let sound = people.is_even()
            && [people.stats.len(), people.innate.len()] == [rules.stats.all.len(); 2]
            && [people.pack.len(), people.news.len(), people.knows.len()] == [rules.items.len(); 3]
            && people.targets.len() == rules.actions.aims.len()
            && people.id.iter().chain([&people.next_id, &MOST]).is_sorted_by(|a, b| a < b)
            && people.round as usize <= people.rows()
            && people.pondering.iter().all(|&row| is_below(row, people.rows()));
        ensure(sound, "columns")
    }

    pub(super) fn audit_people(self) -> Audit {
        (0..self.state.people.rows()).try_for_each(|row| {
            ensure(self.is_someone(row), "people")?;
            ensure(self.has_sound_mind(row), "memories")?;
            ensure(self.has_sound_plan(row), "plans")?;
            ensure(self.has_sound_body(row), "bodies")
        })
    }

    fn is_someone(self, row: usize) -> bool {
        let (state, rules, people) = (self.state, self.rules, &self.state.people);
        let grid = state.land.grid;
        let corner = Vec2::new(grid.width as f32, grid.height as f32);
        let on_map = |point: Vec2| point.cmpge(-Vec2::ONE).all() && point.cmple(corner + 1.0).all();
        let species = rules.species.get(usize::from(people.species[row]));
        is_below(people.settlement[row], state.settlements.len())
            && is_none_or_below(people.home[row], state.buildings.len())
            && is_none_or_below(people.workplace[row], state.buildings.len())
            && is_name(people.name[row])
            && is_below(people.species[row], rules.roster.species.len())
            && people.wild[row] == species.is_some_and(|species| species.wild.is_some())
            && usize::from(people.job[row].max(people.fired[row])) <= rules.jobs.len()
            && usize::from(people.title[row]) <= rules.titles.len()
            && (on_map(people.at(row)) && on_map(people.heading(row)) && people.pace[row] >= 0.0)
            && self.has_cell(people.cell[row])
            && people.heard[row].max(people.decided[row]) <= state.tick
            && people.pack.iter().all(|pack| pack[row].is_finite())
            && self.has_lots(&people.lots[row])
    }

    fn has_node(self, node: u32) -> bool {
        is_below(node, self.state.nodes.kind.len())
    }

    fn has_sound_mind(self, row: usize) -> bool {
        let (people, memories) = (&self.state.people, &self.state.people.memories[row]);
        let of_item = |item: usize| {
            memories.iter().filter(|memory| self.node_kind(memory.node).item == item).count()
        };
        memories.iter().all(|memory| self.has_node(memory.node) && memory.tick <= self.state.tick)
            && (0..)
                .zip(&people.knows)
                .all(|(item, known)| usize::from(known[row]) == of_item(item))
            && people.finds[row].iter().all(|&node| self.has_node(node))
            && people.lessons[row].iter().all(|lesson| self.has_node(lesson.node))
            && people.fog[row].fits(self.window(row))
            && self.rules.actions.aims.iter().zip(&people.targets).all(|(aim, targets)| {
                targets[row] == NONE
                    || self.has_place(match aim.candidates {
                        Candidates::Memories { .. } => Place::Node(targets[row]),
                        Candidates::Hexes { .. } => Place::Hex(Cell(targets[row])),
                        Candidates::Sources(_) => Source::of_target(targets[row]).place(),
                        Candidates::Company { .. } => Place::Person(targets[row]),
                    })
            })
    }

    fn has_place(self, place: Place) -> bool {
        match place {
            Place::Here | Place::Person(_) => true,
            Place::Hex(cell) | Place::Pile(_, cell) => self.has_cell(cell),
            Place::Groundwork(cell, beside) => self.has_cell(cell) && self.has_cell(beside),
            Place::Node(node) => self.has_node(node),
            Place::Building(id) => is_below(id, self.state.buildings.len()),
            Place::Craft(recipe) => is_below(recipe, self.rules.crafts.len()),
        }
    }

    fn has_sound_plan(self, row: usize) -> bool {
        let (people, actions) = (&self.state.people, &self.rules.actions.all);
        let (action, queue) = (people.action[row], &people.queue[row]);
        let sound = |task: &Task, steps: usize| {
            is_below(task.step, steps)
                && is_below(task.item, self.rules.items.len().max(1))
                && self.has_place(task.place)
        };
        let walks = people.pose[row] == Pose::Walking;
        people.setbacks[row].iter().all(|setback| is_below(setback.action, actions.len()))
            && match actions.get(usize::from(action)) {
                None => action == IDLE && queue.is_empty() && !walks && people.wake[row] == NEVER,
                Some(action) => {
                    people.alive[row]
                        && !queue.is_empty()
                        && queue.iter().all(|task| sound(task, action.steps.len()))
                }
            }
    }

    fn has_sound_body(self, row: usize) -> bool {
        let (people, body) = (&self.state.people, &self.state.people.body[row]);
        let pools = body.stomach.into_iter().chain(body.blood);
        let total: u128 = pools.chain([body.fat, body.burnt, body.lost]).map(u128::from).sum();
        people.embodied[row] == self.body(row).is_some()
            && total == body.taken.into()
            && body.parts.iter().all(|part| {
                is_below(part.kind, self.rules.roster.parts.len()) && u64::from(part.damage) <= ONE
            })
    }

    pub(super) fn audit_families(self) -> Audit {
        let (state, families) = (self.state, &self.state.families);
        let houses = state.buildings.len();
        let sound = state
            .graves
            .iter()
            .all(|grave| is_name(grave.name) && grave.tick <= state.tick && grave.at.is_finite())
            && families.tree.values().all(|kin| is_name(kin.name))
            && families.meetings.values().all(|it| is_below(it.home, houses) && it.clock < MOST)
            && families.pregnancies().all(|unborn| {
                is_none_or_below(unborn.home, houses)
                    && is_name(unborn.surname)
                    && unborn.children > 0
            });
        ensure(sound, "families")
    }
}
