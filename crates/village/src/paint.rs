//! The map editor's brush, and what a change of ground does to those who walk on it.

use std::rc::Rc;

use hexfolk_formula::{Machine, Real};
use hexfolk_terms::{Path, Refusal, Stroke};

use crate::grid::Cell;
use crate::path::{Navigation, Paths};
use crate::read::{Kind, Members};
use crate::rules::Candidates;
use crate::spec::Pose;
use crate::state::NONE;
use crate::village::Village;

impl Village {
    /// Applies a stroke of the brush. Ground that a building, its door or a node needs stays walkable.
    pub fn paint(&mut self, stroke: &Stroke) -> Result<(), Refusal> {
        let (rules, land) = (self.rules.clone(), &self.state.land);
        let target = Stroke::target(&Path::new("property"), &stroke.property, &rules.roster.hexes)?;
        let neighbours = |cell| land.grid.neighbours(Cell(cell)).map(|next| next.0).collect();
        let read = |cell| {
            target.map_or(land.terrain[Cell(cell)].into(), |property| {
                land.properties[property][Cell(cell)]
            })
        };
        let cells = stroke.cells(land.grid.area(), &neighbours)?;
        let values = stroke.values(
            &cells,
            &neighbours,
            &read,
            target.is_none().then_some(&rules.roster.terrains),
        )?;

        for (cell, value) in cells.iter().map(|&cell| Cell(cell)).zip(values) {
            match target {
                Some(property) => self.state.land.properties[property].set(cell, value.normal()),
                None if rules.terrains[value as usize].cost == 0 && self.is_needed(cell) => {}
                None => self.state.land.terrain.set(cell, value as u8),
            }
        }
        let first = target.map_or(0, |property| property + 1);
        for (property, rule) in
            rules.hexes.iter().enumerate().skip(first).filter(|(_, rule)| rule.spec.follows)
        {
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
        if target.is_none() {
            self.resurvey();
        }
        Ok(())
    }

    fn is_needed(&self, cell: Cell) -> bool {
        let (state, land) = (&self.state, &self.state.land);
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

    /// Everyone finds her way anew, from the nearest ground if hers has gone.
    fn resurvey(&mut self) {
        (self.navigation, self.paths) =
            (Rc::new(Navigation::new(&self.state, &self.rules)), Paths::default());
        self.drawn_paths.take();
        let (mut tick, _) = self.split();
        let grid = tick.state.land.grid;
        for row in Vec::from_iter(tick.state.people.living_rows()) {
            let (at, people) = (tick.state.people.at(row), &mut tick.state.people);
            people.cell[row] = grid.nearest(at);
            if tick.navigation.cost(people.cell[row]) == 0 {
                let ground = grid.cells().filter(|&cell| tick.navigation.cost(cell) > 0);
                people.cell[row] = ground
                    .min_by_key(|&cell| grid.centre(cell).distance_squared(at).to_bits())
                    .unwrap_or_default();
                [people.x[row], people.y[row]] = grid.centre(people.cell[row]).into();
                tick.drop_errand(row);
            }
            let people = &mut tick.state.people;
            if people.pose[row] == Pose::Walking {
                people.head_for(row, people.at(row));
            }
            for (aim, targets) in tick.rules.actions.aims.iter().zip(&mut people.targets) {
                let cell = match aim.candidates {
                    Candidates::Memories { .. } => {
                        tick.state.nodes.cell.get(targets[row] as usize).copied()
                    }
                    Candidates::Hexes { .. } => {
                        Some(Cell(targets[row])).filter(|_| targets[row] != NONE)
                    }
                };
                if cell.is_some_and(|cell| !tick.navigation.connects(people.cell[row], cell)) {
                    targets[row] = NONE;
                }
            }
            people.pondering.push(row as u32);
            tick.set_pace(row);
        }
    }
}
