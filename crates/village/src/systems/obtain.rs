//! Gets an item from its source a unit at a time, making or finding first whatever that takes.

use hexfolk_formula::draw;

use super::effort::{Link, Source};
use super::pick::{Pick, Picker};
use super::spoil::Holder;
use super::{Happening, Tick};
use crate::read::Reader;
use crate::rules::{Action, Candidates, Deed};
use crate::state::{Obstacle, Place, Task, some};

impl Reader<'_> {
    /// What she is after in an action, and the units that she means to hold by the end of a step.
    pub fn quest(self, row: usize, action: &Action, deed: Deed) -> Option<(Link, u32)> {
        let (Deed::Obtain { amount }, aim) = (deed, action.aim?) else { return None };
        let Candidates::Sources(want) = self.rules.actions.aims[aim].candidates else {
            return None;
        };
        let link =
            self.offer(row, Source::of_target(some(self.state.people.targets[aim][row])?), want)?;
        Some((link, amount.unwrap_or(self.portion(link.item, want))))
    }

    /// The next thing to do toward one more unit, if there is any and she could carry its result.
    fn next_link(self, row: usize, quest: Link) -> Result<Link, Obstacle> {
        let mut next = None;
        self.unfold(row, Link { units: 1, ..quest }, &mut |link| next.replace(link).is_some());
        let next = next.ok_or(Obstacle::NoWay)?;
        let weight = |items: &[(usize, u32)]| {
            items
                .iter()
                .map(|&(item, units)| self.rules.items[item].weight * units as f32)
                .sum::<f32>()
        };
        let more = match next.source {
            Source::Node(_) => self.rules.items[next.item].weight,
            Source::Recipe(recipe) => {
                let recipe = &self.rules.crafts[usize::from(recipe)];
                weight(&recipe.outputs) - weight(&recipe.inputs)
            }
        };
        if self.weight(row) + more > self.state.people.capacity[row] + 0.001 {
            Err(Obstacle::PackFull)
        } else {
            Ok(next)
        }
    }

    /// Ticks that one try at a task's place takes.
    pub(super) fn attempt(self, place: Place) -> u32 {
        match place {
            Place::Node(node) => self.node_kind(node).takes,
            Place::Craft(recipe) => self.rules.crafts[usize::from(recipe)].ticks,
            _ => 0,
        }
    }
}

impl Picker<'_> {
    /// The task's item is what she is after, and its place is that of the chain's next link.
    pub fn obtain(self, deed: Deed) -> Pick {
        let (quest, units) =
            self.reader.quest(self.row, self.action, deed).ok_or(Obstacle::NothingRipe)?;
        if self.reader.state.people.pack[quest.item][self.row] >= units as f32 {
            return Ok((Place::Here, quest.item, 0));
        }
        Ok((self.reader.next_link(self.row, quest)?.source.place(), quest.item, 0))
    }
}

impl Tick<'_> {
    /// Ends one try, and returns whether the step is over. After a rotten fruit, or with nothing to
    /// show for her pains, she drops the errand and thinks again.
    pub(super) fn obtain(&mut self, row: usize, task: Task) -> bool {
        let sound = match task.place {
            Place::Node(node) => self.pluck(row, node),
            Place::Craft(recipe) => self.craft(row, recipe),
            _ => true,
        };
        let (reader, action) =
            (self.reader(), &self.rules.actions.all[usize::from(self.state.people.action[row])]);
        let held = self.state.people.pack[usize::from(task.item)][row];
        let quest = reader
            .quest(row, action, self.step(row).deed)
            .filter(|(_, units)| sound && held < *units as f32);
        match quest.and_then(|(quest, _)| reader.next_link(row, quest).ok()) {
            Some(link) => {
                self.state.people.queue[row][0].place = link.source.place();
                self.resume(row);
            }
            None if sound && held >= 1.0 => return true,
            None => self.end_errand(row),
        }
        false
    }

    /// Tries for one unit of a node, and returns false if it was rotten.
    fn pluck(&mut self, row: usize, node: u32) -> bool {
        let (kind, state) = (
            &self.rules.nodes[usize::from(self.state.nodes.kind[node as usize])],
            &mut *self.state,
        );
        let luck = draw::join(draw::join(state.keys.roaming, state.tick), state.people.id[row]);
        let equipped = kind.tool.is_none_or(|tool| state.people.pack[tool][row] >= 1.0);
        let caught = equipped && state.nodes.free(node) > 0 && draw::unit(luck, 4) < kind.chance;
        let blight = kind.spec.blight.filter(|_| caught);
        let rotten = blight.is_some_and(|blight| {
            draw::unit(luck, 5)
                < if state.nodes.sick[node as usize] { blight.rots } else { blight.otherwise }
        });
        state.nodes.amount[node as usize] -= f32::from(u8::from(caught));
        if rotten {
            state.rotten[kind.item] += 1.0;
        } else if caught {
            self.change(row, 1.0);
            self.gain(row, kind.item, 1.0);
        }
        if blight.is_some() {
            self.taste(row, node, !rotten);
        }
        self.see(row, node);
        !rotten
    }

    /// The inputs are used only as the work is finished, so breaking off loses nothing but time.
    fn craft(&mut self, row: usize, index: u8) -> bool {
        let (recipe, pack) = (&self.rules.crafts[usize::from(index)], &self.state.people.pack);
        let mut needs = recipe.inputs.iter().copied().chain(recipe.tool.map(|tool| (tool, 1)));
        if needs.all(|(item, units)| pack[item][row] >= units as f32) {
            self.change(row, recipe.outputs.iter().map(|output| output.1 as f32).sum());
            for &(item, units) in &recipe.inputs {
                self.state.people.pack[item][row] -= units as f32;
                self.state.used[item] += f64::from(units);
            }
            for &(item, units) in &recipe.outputs {
                self.gain(row, item, units as f32);
                if self.rules.is_tool(item) {
                    self.happenings.note(Happening::Equipped {
                        person: self.state.people.id[row],
                        tool: item as u8,
                        aim: self.state.people.queue[row][0].item,
                    });
                }
            }
        }
        true
    }

    fn gain(&mut self, row: usize, item: usize, units: f32) {
        self.date(Holder::Pack(row), item);
        self.state.people.pack[item][row] += units;
        self.state.made[item] += f64::from(units);
        self.date(Holder::Pack(row), item);
    }
}
