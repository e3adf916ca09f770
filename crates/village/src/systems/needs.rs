//! Stats change by their formulas, and a fatal one that runs out kills.

use std::mem::take;

use hexfolk_formula::blocks;

use super::{Flaw, Happening, Scratch, Tick};
use crate::clock::TICK;
use crate::read::{Kind, Members};
use crate::state::{Grave, NONE};

/// Graves that are kept.
const GRAVEYARD: usize = 256;

pub(super) fn change(tick: &mut Tick<'_>, scratch: &mut Scratch) {
    let stats = &tick.rules.stats;
    scratch.machine.begin(&stats.changes, &tick.reader());
    for rows in blocks(0..tick.state.people.rows()) {
        let changes = scratch.machine.run(
            &stats.changes,
            &Members::of(tick.reader(), Kind::People),
            rows.clone(),
        );
        for (output, &stat) in stats.changing.iter().enumerate() {
            tick.check(
                &mut scratch.flaws,
                Flaw::Change(stat),
                rows.clone(),
                changes.get(output),
                f32::is_finite,
            );
            let (rule, people) = (&stats.all[stat], &mut tick.state.people);
            let values = people.stats[stat][rows.clone()].iter_mut().zip(changes.get(output));
            // One that a blow has just emptied does not heal before it can kill.
            let mortal = if rule.spec.fatal.is_some() { rule.range.min } else { f32::NEG_INFINITY };
            let add = |value: &mut f32, change: f32| {
                *value = rule.range.add(*value, if *value > mortal { change * TICK } else { 0.0 })
            };
            if tick.rules.metabolism.as_ref().is_some_and(|metabolism| metabolism.need == stat) {
                // A body sets this one for itself.
                for ((value, &change), &embodied) in values.zip(&people.embodied[rows.clone()]) {
                    add(value, if embodied { 0.0 } else { change });
                }
            } else {
                values.for_each(|(value, &change)| add(value, change));
            }
        }
    }

    for (index, stat) in stats.all.iter().enumerate() {
        let Some(cause) = &stat.spec.fatal else { continue };
        for rows in blocks(0..tick.state.people.rows()) {
            let (people, min) = (&tick.state.people, stat.range.min);
            let values = people.stats[index][rows.clone()].iter().zip(&people.alive[rows.clone()]);
            if !values.fold(false, |any, (&value, &alive)| any | (alive & (value <= min))) {
                continue;
            }
            for row in rows {
                if tick.state.people.alive[row] && tick.state.people.stats[index][row] <= min {
                    tick.die(row, cause);
                }
            }
        }
    }
}

impl Tick<'_> {
    /// What she carried and what only she knew are lost. Her job and her bed fall vacant.
    fn die(&mut self, row: usize, cause: &str) {
        self.drop_errand(row);
        self.dismiss(row);
        self.mourn(row);
        self.move_in(row, NONE);
        let state = &mut *self.state;
        let people = &mut state.people;
        people.alive[row] = false;
        state.settlements[people.settlement[row] as usize]
            .roll(people.wild[row])
            .retain(|&member| member as usize != row);
        for (used, pack) in state.used.iter_mut().zip(&mut people.pack) {
            *used += f64::from(take(&mut pack[row]));
        }
        if people.wild[row] {
            people.beasts -= 1;
            return;
        }
        (people.living, state.deaths) = (people.living - 1, state.deaths + 1);
        if state.graves.len() == GRAVEYARD {
            state.graves.pop_front();
        }
        let (person, at, finds) = (people.id[row], people.at(row), people.finds[row].len() as u32);
        let age = (f64::from(state.tick) - people.born[row]) / self.rules.calendar.year;
        self.happenings.note(Happening::Died { person, age: age as f32 });
        state.graves.push_back(Grave {
            person,
            name: people.name[row],
            at,
            tick: state.tick,
            cause: cause.to_owned(),
            finds,
        });
    }
}
