//! What only a god can do to a village, and what its people ask of one.

use hexfolk_terms::{Path, Refusal};

use crate::grid::{Cell, Disc};
use crate::rules::HUGE;
use crate::state::{Seen, some};
use crate::village::Village;

/// What someone has prayed for.
#[derive(Clone, Debug, PartialEq)]
pub struct Prayer {
    /// Her id.
    pub person: u32,
    /// Her full name.
    pub name: String,
    /// The tick in which she finished.
    pub tick: u32,
    /// As in "food", or "her child's health".
    pub wish: String,
}

impl Village {
    /// What the living have asked for in the last two days, oldest first in each settlement.
    pub fn petitions(&self) -> Vec<Prayer> {
        let (state, reader) = (&self.state, self.reader());
        let all = state.settlements.iter().flat_map(|settlement| &settlement.petitions);
        let recent =
            all.filter(|petition| state.tick - petition.tick < 2 * self.rules.calendar.day);
        Vec::from_iter(recent.filter_map(|petition| {
            let name = reader.name_at(state.people.row(petition.person)?);
            Some(Prayer {
                person: petition.person,
                name: name.full(),
                tick: petition.tick,
                wish: name.fill(&petition.wish),
            })
        }))
    }

    pub(crate) fn set_condition(&mut self, name: &str, value: f64) -> Result<(), Refusal> {
        let path = Path::new("set_condition");
        let index = path.at("name").find("condition", name, &self.rules.roster.conditions)?;
        let value = path.number("value", value as f32, -HUGE..=HUGE)?;
        self.state
            .settlements
            .iter_mut()
            .for_each(|settlement| settlement.conditions[index] = value);
        let (mut tick, scratch) = self.split();
        tick.set_growth(&mut scratch.machine);
        Ok(())
    }

    pub(crate) fn reveal(&mut self, at: [i32; 2], radius: u32) -> Result<(), Refusal> {
        let (cell, disc) = (
            self.inner_cell(at)?,
            Disc::new(Path::new("reveal").whole("radius", radius, 0..=30)? as f32),
        );
        let (settlement, grid) = (self.nearest_settlement(cell), self.state.land.grid);
        let (mut tick, _) = self.split();
        let window = tick.rules.layout.window(settlement);
        if tick.rules.spec.knowledge.fog {
            tick.state.settlements[settlement as usize].fog.lift(window, cell, &disc);
        }
        for cell in grid.disc(cell, &disc).flatten().map(Cell) {
            if tick.state.land.seen[cell] == Seen::Never {
                tick.state.land.seen.set(cell, Seen::FromAfar);
            }
            some(tick.state.land.node[cell])
                .into_iter()
                .for_each(|node| tick.enter_node(settlement, node));
        }
        for row in tick.state.settlements[settlement as usize].members.clone() {
            tick.consult(row as usize);
        }
        Ok(())
    }

    pub(crate) fn omen(&mut self, at: Option<[i32; 2]>) -> Result<(), Refusal> {
        let spot = at
            .map(|at| self.inner_cell(at))
            .transpose()?
            .map(|cell| self.state.land.grid.centre(cell));
        let (mut tick, _) = self.split();
        for row in Vec::from_iter(tick.state.people.living_rows()) {
            let (people, sight) =
                (&tick.state.people, tick.reader().terrain(tick.state.people.cell[row]).sight);
            if !people.wild[row] && spot.is_none_or(|spot| spot.distance(people.at(row)) <= sight) {
                tick.rules
                    .witness
                    .iter()
                    .for_each(|&(stat, gain)| tick.add_to_stat(row, stat, gain));
            }
        }
        Ok(())
    }
}
