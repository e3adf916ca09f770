//! Putting a node or a person on the map from outside. A refusal changes nothing.

use hexx::Vec2;

use crate::grid::Cell;
use crate::rules::{MOST_PEOPLE, Path, Refusal};
use crate::state::{NONE, some};
use crate::village::Village;

impl Village {
    /// Adds a full node at a column and row, or refills the one of that kind that is there.
    pub fn place_node(&mut self, kind: &str, at: [i32; 2]) -> Result<(), Refusal> {
        let index = Path::new("kind").find("kind of node", kind, &self.rules.roster.nodes)?;
        let cell = self.open_ground(at)?;
        let (mut tick, _) = self.split();
        let (state, capacity) = (&mut *tick.state, tick.rules.nodes[index].spec.capacity);
        match some(state.land.node[cell])
            .map(|node| (node as usize, state.nodes.kind[node as usize] as usize))
        {
            None => state.nodes.add(&mut state.land, index, cell, capacity),
            Some((node, there)) if there == index => state.nodes.amount[node] = capacity,
            Some((_, there)) => {
                let there = tick.rules.nodes[there].spec.label.to_lowercase();
                return Err(Refusal(format!("hex {}, {} is taken by {there}", at[0], at[1])));
            }
        }
        // Those who stand within sight see it appear.
        let (grid, node) = (state.land.grid, state.land.node[cell]);
        for row in 0..state.people.rows() {
            let people = &tick.state.people;
            if people.alive[row]
                && grid.centre(people.cell[row]).distance(grid.centre(cell))
                    <= tick.rules.spec.person.sight
            {
                tick.see(row, node);
            }
        }
        Ok(())
    }

    /// Adds a person at a column and row. She joins the nearest settlement that she can walk to.
    pub fn place_person(&mut self, at: [i32; 2]) -> Result<(), Refusal> {
        let cell = self.open_ground(at)?;
        if self.people() >= MOST_PEOPLE {
            return Err(Refusal(format!("the village is at its limit of {MOST_PEOPLE} people")));
        }
        let (mut tick, _) = self.split();
        let (state, grid) = (&*tick.state, tick.state.land.grid);
        let plazas = state
            .settlements
            .iter()
            .map(|settlement| state.buildings[settlement.centre as usize].door);
        let nearness = |plaza: Cell| {
            (
                !tick.navigation.connects(cell, plaza),
                grid.centre(plaza).distance(grid.centre(cell)).to_bits(),
            )
        };
        let settlement =
            plazas.map(nearness).zip(0..).min().map_or(0, |(_, settlement)| settlement);
        let row = tick.admit(settlement, cell, Vec2::ZERO, &mut 0);
        tick.awaken(row..row + 1);
        Ok(())
    }

    fn open_ground(&self, [col, row]: [i32; 2]) -> Result<Cell, Refusal> {
        let land = &self.state.land;
        // The outer ring is kept empty, so that a straight walk never leaves the map.
        let (right, bottom) = (land.grid.width as i32 - 2, land.grid.height as i32 - 2);
        let inside = (1..=right).contains(&col) && (1..=bottom).contains(&row);
        let cause = match land.grid.cell(col, row).filter(|_| inside) {
            None => format!("off the map, which runs from 1, 1 to {right}, {bottom}"),
            Some(cell) if land.building[cell] != NONE => "taken by a building".to_owned(),
            Some(cell) if self.navigation.cost(cell) == 0 => {
                format!(
                    "{}, where nobody can stand",
                    self.rules.roster.terrains[land.terrain[cell] as usize]
                )
            }
            Some(cell) => return Ok(cell),
        };
        Err(Refusal(format!("hex {col}, {row} is {cause}")))
    }
}
