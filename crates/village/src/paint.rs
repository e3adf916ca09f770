//! The map editor's brush.

use std::rc::Rc;

use hexfolk_formula::Real;
use hexfolk_terms::{Path, Refusal, Stroke};

use crate::grid::Cell;
use crate::path::Navigation;
use crate::village::Village;

impl Village {
    /// Applies a stroke of the brush. Ground that a building, its door or a node needs stays walkable.
    pub fn paint(&mut self, stroke: &Stroke) -> Result<(), Refusal> {
        let (mut tick, _) = self.split();
        let (rules, land) = (tick.rules, &tick.state.land);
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
                Some(property) => tick.state.land.properties[property].set(cell, value.normal()),
                None if rules.terrains[value as usize].cost == 0
                    && tick.reader().is_needed(cell) => {}
                None => tick.state.land.terrain.set(cell, value as u8),
            }
        }
        tick.follow_terrain(target, &cells);
        if target.is_none() {
            *tick.navigation = Rc::new(Navigation::new(tick.state, rules));
            Vec::from_iter(tick.state.people.living_rows())
                .into_iter()
                .for_each(|row| tick.check_footing(row));
            tick.finish_rebuilding();
        }
        Ok(())
    }
}
