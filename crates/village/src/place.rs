//! Putting a node, a person or items on the map from outside. A refusal changes nothing.

use std::mem::take;

use hexx::Vec2;

use crate::grid::Cell;
use crate::rules::{MOST_PEOPLE, Path, Refusal};
use crate::state::{NONE, Stage, some};
use crate::village::Village;

impl Village {
    /// Adds a full node at a column and row, or refills the one of that kind that is there.
    pub fn place_node(&mut self, kind: &str, at: [i32; 2]) -> Result<(), Refusal> {
        let index = Path::new("kind").find("kind of node", kind, &self.rules.roster.nodes)?;
        let cell = self.open_ground(at)?;
        let settlement = self.nearest_settlement(cell);
        let (mut tick, _) = self.split();
        let (state, capacity) = (&mut *tick.state, tick.rules.nodes[index].spec.capacity);
        match some(state.land.node[cell])
            .map(|node| (node as usize, state.nodes.kind[node as usize] as usize))
        {
            None => state.add_node(tick.rules, settlement, index, cell, capacity),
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
                    <= tick.reader().terrain(people.cell[row]).sight
                && !people.wild[row]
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
        let settlement = self.nearest_settlement(cell);
        let (mut tick, _) = self.split();
        let row = tick.admit(settlement, cell, Vec2::ZERO, false);
        tick.give_pasts(row..row + 1);
        tick.rehouse(row, 0);
        tick.awaken(row..row + 1);
        Ok(())
    }

    /// Adds units of an item at a column and row: stacked at a site, into a building's own store of
    /// it, and otherwise on the ground.
    pub fn place_items(&mut self, item: &str, amount: u32, at: [i32; 2]) -> Result<(), Refusal> {
        let path = Path::new("place_items");
        let (item, amount) = (
            path.at("item").find("item", item, &self.rules.roster.items)?,
            path.whole("amount", amount, 1..=10_000)?,
        );
        let building = self
            .state
            .land
            .grid
            .cell(at[0], at[1])
            .and_then(|cell| some(self.state.land.building[cell]));
        let (settlement, cell, mut left) =
            match building.map(|id| &self.state.buildings[id as usize]) {
                Some(building) => (building.settlement, building.door, amount),
                None => self
                    .open_ground(at)
                    .map(|cell| (self.nearest_settlement(cell), cell, amount))?,
            };
        if let Some(building) = building.map(|id| &mut self.state.buildings[id as usize]) {
            let stock = &mut building.stocks[item];
            if building.stage == Stage::Site {
                stock.staged += take(&mut left);
            }
            let fits = self.rules.buildings[building.kind as usize]
                .store(item)
                .map_or(0, |store| left.min((store.capacity - stock.amount) as u32));
            (stock.amount, left) = (stock.amount + fits as f32, left - fits);
        }
        self.state.drop_items(settlement, cell, item, left as f32);
        self.state.made[item] += f64::from(amount);
        Ok(())
    }

    /// The one whose plaza is nearest, of those that can be walked to if any can.
    pub(crate) fn nearest_settlement(&self, cell: Cell) -> u32 {
        let (state, grid) = (&self.state, self.state.land.grid);
        let plazas = state
            .settlements
            .iter()
            .map(|settlement| state.buildings[settlement.centre as usize].door);
        let nearness = |plaza: Cell| {
            (
                !self.navigation.connects(cell, plaza),
                grid.centre(plaza).distance(grid.centre(cell)).to_bits(),
            )
        };
        plazas.map(nearness).zip(0..).min().map_or(0, |(_, settlement)| settlement)
    }

    pub(crate) fn inner_cell(&self, [col, row]: [i32; 2]) -> Result<Cell, Refusal> {
        let grid = self.state.land.grid;
        let refusal = || {
            Refusal(format!(
                "hex {col}, {row} is off the map, which runs from 1, 1 to {}, {}",
                grid.width - 2,
                grid.height - 2
            ))
        };
        grid.cell(col, row).filter(|&cell| grid.is_inner(cell)).ok_or_else(refusal)
    }

    pub(crate) fn open_ground(&self, at @ [col, row]: [i32; 2]) -> Result<Cell, Refusal> {
        let land = &self.state.land;
        let cause = match self.inner_cell(at)? {
            cell if land.building[cell] != NONE => "taken by a building".to_owned(),
            cell if self.navigation.cost(cell) == 0 => format!(
                "{}, where nobody can stand",
                self.rules.roster.terrains[land.terrain[cell] as usize]
            ),
            cell => return Ok(cell),
        };
        Err(Refusal(format!("hex {col}, {row} is {cause}")))
    }
}
