//! What a change of ground does to those who walk on it, and the watchdog that frees the stuck.

use std::rc::Rc;

use hexfolk_formula::{BLOCK, Machine, Real, blocks};
use hexx::Vec2;

use super::{Scratch, Tick, flagged};
use crate::clock::{TICKS_PER_SECOND, ticks};
use crate::grid::{Cell, Disc};
use crate::read::{Kind, Members, Reader};
use crate::rules::Candidates;
use crate::state::{NONE, some};

/// Others whose spots are tried for someone who is stranded, which caps that search.
const NEIGHBOURS_TRIED: usize = 16;

/// Once a second, rebuilds the regions if ground has changed, and looks after the stranded.
pub(super) fn watch(tick: &mut Tick<'_>, _: &mut Scratch) {
    if !tick.state.tick.is_multiple_of(TICKS_PER_SECOND) {
        return;
    }
    if tick.state.rebuilding {
        tick.finish_rebuilding();
    }
    for person in std::mem::take(&mut tick.state.stranded) {
        tick.state.people.row(person).into_iter().for_each(|row| tick.check_footing(row));
    }
}

impl Reader<'_> {
    /// Whether a building, its door, the plaza or a node needs this ground to stay walkable.
    pub fn is_needed(self, cell: Cell) -> bool {
        let (state, land) = (self.state, &self.state.land);
        let opens_here = |next: Cell| {
            state
                .buildings
                .get(land.building[next] as usize)
                .is_some_and(|building| building.door == cell)
        };
        land.building[cell] != NONE
            || land.node[cell] != NONE
            || land.grid.neighbours(cell).any(opens_here)
    }
}

impl Tick<'_> {
    /// Starts anew, in some cells, the properties that follow terrain or the property that was edited.
    pub fn follow_terrain(&mut self, edited: Option<usize>, cells: &[u32]) {
        let later =
            self.rules.hexes.iter().enumerate().skip(edited.map_or(0, |property| property + 1));
        for (property, rule) in later.filter(|(_, rule)| rule.spec.follows) {
            let (reader, mut machine) = (self.reader(), Machine::default());
            machine.begin(&rule.start.1, &reader);
            let mut value = |cell: usize| {
                machine.run(&rule.start.1, &Members::of(reader, Kind::Hexes), cell..cell + 1).get(0)
                    [0]
            };
            let values = Vec::from_iter(cells.iter().map(|&cell| value(cell as usize).normal()));
            cells.iter().zip(values).for_each(|(&cell, value)| {
                self.state.land.properties[property].set(Cell(cell), value)
            });
        }
    }

    /// Takes in a change to one cell's terrain or building. Those whose leg crosses it find a new one.
    pub fn ground_changed(&mut self, cell: Cell) {
        Rc::make_mut(self.navigation).update(self.state, self.rules, cell);
        self.state.rebuilding = self.navigation.rebuilding;
        let middle = self.state.land.grid.centre(cell);
        for rows in blocks(0..self.state.people.rows()) {
            let (people, first, count) = (&self.state.people, rows.start, rows.len().min(BLOCK));
            let [x, y, to_x, to_y] =
                [&people.x, &people.y, &people.to_x, &people.to_y].map(|it| &it[first..][..count]);
            let (cells, mut crossing) = (&people.cell[first..][..count], [0; BLOCK]);
            for lane in 0..count {
                let at = Vec2::new(x[lane], y[lane]);
                let leg = Vec2::new(to_x[lane], to_y[lane]) - at;
                let length = leg.length_squared().clamp(f32::EPSILON, f32::INFINITY);
                let nearest = at + leg * ((middle - at).dot(leg) / length).clamp(0.0, 1.0);
                crossing[lane] =
                    u8::from((nearest.distance_squared(middle) < 1.0) | (cells[lane] == cell));
            }
            flagged(&crossing, count, |lane| {
                if self.state.people.alive[first + lane] {
                    self.check_footing(first + lane);
                }
            });
        }
    }

    /// Forgets the targets that can no longer be reached.
    pub fn finish_rebuilding(&mut self) {
        Rc::make_mut(self.navigation).rebuild();
        self.state.rebuilding = false;
        if self
            .rules
            .actions
            .aims
            .iter()
            .any(|aim| matches!(aim.candidates, Candidates::Sources(_)))
        {
            // A chain of effort is worked out from memory alone, so none may lead where she cannot go.
            for row in 0..self.state.people.rows() {
                for memory in self.state.people.memories.copied(row) {
                    if !self.navigation.connects(
                        self.state.people.cell[row],
                        self.state.nodes.cell[memory.node as usize],
                    ) {
                        self.forget(row, memory.node);
                    }
                }
            }
        }
        let (people, nodes) = (&mut self.state.people, &self.state.nodes);
        for (aim, targets) in self.rules.actions.aims.iter().zip(&mut people.targets) {
            if matches!(aim.candidates, Candidates::Sources(_) | Candidates::Company { .. }) {
                continue;
            }
            for (row, target) in targets.iter_mut().enumerate() {
                let cell = some(*target).map(|id| {
                    if matches!(aim.candidates, Candidates::Hexes { .. }) {
                        Cell(id)
                    } else {
                        nodes.cell[id as usize]
                    }
                });
                if cell.is_none_or(|cell| !self.navigation.connects(people.cell[row], cell)) {
                    *target = NONE;
                    people.pondering.push(row as u32);
                }
            }
        }
    }

    /// Has her find her way anew, from safe ground if hers has gone. If none is safe she stays, with
    /// her action, and is tried again.
    pub fn check_footing(&mut self, row: usize) {
        let people = &mut self.state.people;
        let (at, id) = (people.at(row), people.id[row]);
        people.head_for(row, at);
        let under = self.navigation.grid.nearest(at);
        if self.navigation.cost(under) > 0 {
            people.cell[row] = under;
            self.set_pace(row);
        } else if !self.rescue(row, &|_| true) && !self.state.stranded.contains(&id) {
            self.state.stranded.push(id);
        }
    }

    /// She has no route. She waits and tries again each second; then, if it is she who is cut off
    /// from her town, she is freed if safe ground is near; and at last she gives the errand up.
    pub(super) fn stall(&mut self, row: usize) {
        let (now, people, watchdog) =
            (self.state.tick, &mut self.state.people, &self.rules.spec.watchdog);
        people.head_for(row, people.at(row));
        (people.until[row], people.wake[row]) =
            (people.until[row].min(now), now + TICKS_PER_SECOND);
        let (stalled, here) = (now - people.until[row], people.cell[row]);
        let (settlement, at) = (people.settlement[row], people.at(row));
        let (plaza, navigation) = (self.reader().plaza(settlement), self.navigation.clone());
        let near =
            |cell: Cell| navigation.grid.centre(cell).distance(at) <= watchdog.rings as f32 + 0.5;
        if stalled >= ticks(watchdog.patience) {
            self.drop_errand(row);
        } else if stalled >= ticks(watchdog.after) && !navigation.connects(here, plaza) {
            self.rescue(row, &|cell| near(cell) && navigation.connects(cell, plaza));
        }
    }

    /// Moves her to the first ground that can be stood on and that `allow` passes: in widening
    /// rings, then where she last stood or lives, then beside others.
    fn rescue(&mut self, row: usize, allow: &dyn Fn(Cell) -> bool) -> bool {
        let (state, people, grid) = (&*self.state, &self.state.people, self.navigation.grid);
        let (at, safe) =
            (people.at(row), |cell: &Cell| self.navigation.cost(*cell) > 0 && allow(*cell));
        let disc = Disc::new(self.rules.spec.watchdog.rings as f32);
        let rings = grid.disc(grid.nearest(at), &disc).flatten().map(Cell).filter(safe);
        let remembered = [
            Some(people.cell[row]),
            some(people.home[row]).map(|home| state.buildings[home as usize].door),
        ];
        let others = state.settlements[people.settlement[row] as usize]
            .members
            .iter()
            .take(NEIGHBOURS_TRIED)
            .map(|&other| people.cell[other as usize]);
        let nearest = rings.min_by_key(|&cell| grid.centre(cell).distance_squared(at).to_bits());
        let Some(cell) =
            nearest.or_else(|| remembered.into_iter().flatten().chain(others).find(safe))
        else {
            return false;
        };

        let people = &mut self.state.people;
        ([people.x[row], people.y[row]], people.cell[row]) = (grid.centre(cell).into(), cell);
        people.head_for(row, grid.centre(cell));
        if !people.queue[row].is_empty() {
            self.state.people.set_off([(row, grid.centre(cell))]);
        }
        self.set_pace(row);
        true
    }
}
