//! Changing the rules of a running village. Columns follow their names.

mod check;
mod errands;
mod renumber;

use std::rc::Rc;

use hexfolk_terms::moves;

use crate::generate::survey;
use crate::rules::{Refusal, Rules};
use crate::state::Layer;
use crate::systems::{Machines, Scratch};
use crate::village::Village;

/// For each old index, the new one of the same name, unless it has gone.
type Moved = Vec<Option<usize>>;

/// From one set of rules to the next.
struct Amendment<'a> {
    old: &'a Rules,
    new: &'a Rules,
    items: Moved,
    nodes: Moved,
    buildings: Moved,
    jobs: Moved,
    parts: Moved,
    stats: Moved,
}

impl<'a> Amendment<'a> {
    fn new(old: &'a Rules, new: &'a Rules) -> Amendment<'a> {
        let (was, now) = (&old.roster, &new.roster);
        Amendment {
            old,
            new,
            items: moves(&was.items, &now.items),
            nodes: moves(&was.nodes, &now.nodes),
            buildings: moves(&was.buildings, &now.buildings),
            jobs: moves(&was.jobs, &now.jobs),
            parts: moves(&was.parts, &now.parts),
            stats: moves(&was.stats, &now.stats),
        }
    }
}

impl Village {
    /// Goes on under new rules with the same set-up. Additions take their start values and plans
    /// whose workflow changed are dropped. Removing something in use is refused, and changes nothing.
    pub fn amend(&mut self, new: Rc<Rules>) -> Result<(), Refusal> {
        let old = self.rules.clone();
        let amendment = Amendment::new(&old, &new);
        amendment.check_removals(&self.state)?;
        self.carry_errands(&old, &new);
        amendment.renumber_places(&mut self.state);
        amendment.renumber_people(&mut self.state);

        // They hold indexes into the old rules.
        self.happenings.0.clear();
        (self.rules, self.scratch, self.machines) =
            (new.clone(), Scratch::default(), Machines::new());
        self.start_additions(&amendment);
        Ok(())
    }

    /// Works out what is new or has a new `start`, and all that follows from the rules.
    fn start_additions(&mut self, Amendment { old, new, stats, .. }: &Amendment<'_>) {
        let (rows, state) = (self.state.people.rows(), &mut self.state);
        for (property, rule) in new.hexes.iter().enumerate() {
            if old
                .spec
                .hexes
                .get(&rule.legend.name)
                .is_none_or(|before| before.start != rule.spec.start)
            {
                state.land.properties[property] = Layer::of(&survey(state, new, &rule.start.1));
            }
        }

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
    }
}
