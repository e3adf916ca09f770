//! Everyone takes one step toward the end of her leg.

use hexfolk_formula::{BLOCK, blocks};

use super::{Scratch, Tick, flagged};
use crate::path::{Goal, Leg, Walker};
use crate::read::Reader;
use crate::state::Place;

/// How far from the middle of someone's hex another stands to be with her.
const BESIDE: f32 = 0.8;

/// Also lists the rows that stand still with a task due, so that the rest cost nothing more.
pub(super) fn walk(tick: &mut Tick<'_>, scratch: &mut Scratch) {
    let (now, people) = (tick.state.tick, &mut tick.state.people);
    scratch.rows.clear();
    for rows in blocks(0..people.rows()) {
        let (first, count) = (rows.start, rows.len().min(BLOCK));
        let (x, y) = (&mut people.x[first..][..count], &mut people.y[first..][..count]);
        let (to_x, to_y) = (&people.to_x[first..][..count], &people.to_y[first..][..count]);
        let (pace, wake) = (&people.pace[first..][..count], &people.wake[first..][..count]);
        let mut due = [0_u8; BLOCK];
        for lane in 0..count {
            let (dx, dy) = (to_x[lane] - x[lane], to_y[lane] - y[lane]);
            let distance = (dx * dx + dy * dy).sqrt();
            let (there, share) = (distance <= pace[lane], pace[lane] / distance);
            x[lane] = if there { to_x[lane] } else { x[lane] + dx * share };
            y[lane] = if there { to_y[lane] } else { y[lane] + dy * share };
            due[lane] = u8::from(there & (wake[lane] <= now));
        }
        flagged(&due, count, |lane| scratch.rows.push((first + lane) as u32));
    }
}

impl Reader<'_> {
    /// Where to stand for a task; anywhere will do for one that is done here.
    #[inline(always)]
    pub fn goal(self, place: Place) -> Option<Goal> {
        let reach = self.rules.spec.person.reach;
        let (cell, radius) = match place {
            Place::Here | Place::Craft(_) => return None,
            Place::Person(id) => (self.state.people.cell[self.state.people.row(id)?], BESIDE),
            Place::Hex(cell) | Place::Pile(_, cell) | Place::Groundwork(_, cell) => (cell, reach),
            Place::Node(node) => (self.state.nodes.cell[node as usize], reach),
            Place::Building(id) => {
                (self.state.buildings[id as usize].door, self.building_kind(id).yard)
            }
        };
        Some(Goal { cell, middle: self.state.land.grid.centre(cell), radius, reach })
    }

    #[inline(always)]
    pub fn walker(self, row: usize) -> Walker {
        let people = &self.state.people;
        Walker { at: people.at(row), cell: people.cell[row], id: people.id[row] }
    }
}

impl Tick<'_> {
    #[inline(never)]
    pub(super) fn leg(&mut self, row: usize, place: Place) -> Leg {
        let reader = Reader { state: self.state, rules: self.rules };
        let Some(goal) = reader.goal(place) else { return Leg::Arrived };
        self.paths.leg(self.navigation, reader.walker(row), goal)
    }
}
