//! A Builder's work: changing ground, tearing down, clearing, installing and building.

use crate::grid::{Cell, Disc};
use crate::read::Reader;
use crate::rules::Deed;
use crate::state::{NONE, Obstacle, Place, Stage, some};
use crate::systems::pick::{Pick, Picker};
use crate::systems::{Happening, Tick};

/// Hexes from a farm within which its fields are planted.
const FIELD_RINGS: f32 = 3.5;

impl Reader<'_> {
    /// Whether a site has all that it costs built into it, and nothing in its way.
    fn is_ready(self, site: u32) -> bool {
        let building = &self.state.buildings[site as usize];
        self.state.land.node[building.cell] == NONE
            && building
                .stocks
                .iter()
                .zip(&self.building_kind(site).cost)
                .all(|(stock, cost)| stock.installed >= *cost)
    }
}

impl Picker<'_> {
    /// The nearest of the settlement's works that this deed would advance.
    pub fn works(self, deed: Deed) -> Pick {
        let (reader, state, settlement) = (self.reader, self.reader.state, self.settlement());
        if matches!(deed, Deed::Terraform) {
            let open = settlement
                .groundworks
                .iter()
                .filter(|work| !work.claimed && self.before.is_empty());
            let stands = open.flat_map(|work| {
                state
                    .land
                    .grid
                    .neighbours(work.cell)
                    .map(|stand| (stand, Place::Groundwork(work.cell, stand)))
            });
            return self.nearest(stands).map(|place| (place, 0, 1)).ok_or(Obstacle::NoWorks);
        }
        let jobs = settlement.works.iter().filter_map(|&id| {
            let (building, here) = (self.building(id), Place::Building(id));
            let to_install = building
                .stocks
                .iter()
                .zip(&reader.building_kind(id).cost)
                .any(|(stock, cost)| stock.staged > 0 && stock.installed < *cost);
            let pick = match deed {
                Deed::Demolish => building.condemned.then_some((here, 0, 0)),
                _ if building.stage != Stage::Site => None,
                Deed::Clear => some(state.land.node[building.cell])
                    .filter(|&node| state.nodes.claimed[node as usize] == 0)
                    .map(|node| {
                        (
                            Place::Node(node),
                            reader.node_kind(node).item,
                            state.nodes.free(node).max(1),
                        )
                    }),
                Deed::Install => (to_install && building.hands == 0).then_some((here, 0, 1)),
                _ => reader.is_ready(id).then_some((here, 0, 0)),
            };
            Some((building.door, pick?))
        });
        self.nearest(jobs).ok_or(Obstacle::NoWorks)
    }
}

impl Tick<'_> {
    pub(in crate::systems) fn terraform(&mut self, row: usize, cell: Cell) {
        self.change(row, 0.0);
        let works =
            &mut self.state.settlements[self.state.people.settlement[row] as usize].groundworks;
        let Some(work) = works.extract_if(.., |work| work.cell == cell).last() else { return };
        if self.rules.terrains[work.terrain as usize].cost > 0 || !self.reader().is_needed(cell) {
            self.state.land.terrain.set(cell, work.terrain);
            self.follow_terrain(None, &[cell.0]);
            self.ground_changed(cell);
        }
    }

    /// Leaves what the node held in a pile, and removes it for good.
    pub(in crate::systems) fn clear(&mut self, row: usize, node: u32) {
        self.cut(row, node);
        let (cell, state) = (self.state.nodes.cell[node as usize], &mut *self.state);
        state.nodes.capacity[node as usize] = 0.0;
        state.land.node.set(cell, NONE);
        let settlement = state.nodes.settlement[node as usize];
        state.settlements[settlement as usize].nodes.retain(|&known| known != node);
    }

    /// Builds in what is staged, up to the cost. Any surplus stays stacked.
    pub(in crate::systems) fn install(&mut self, row: usize, site: u32) {
        let (state, mut moved) = (&mut *self.state, 0);
        let building = &mut state.buildings[site as usize];
        for (item, (stock, cost)) in building
            .stocks
            .iter_mut()
            .zip(&self.rules.buildings[building.kind as usize].cost)
            .enumerate()
        {
            let units = stock.staged.min(cost.saturating_sub(stock.installed));
            (stock.staged, stock.installed, moved) =
                (stock.staged - units, stock.installed + units, moved + units);
            state.used[item] += f64::from(units);
        }
        self.change(row, moved as f32);
    }

    pub(in crate::systems) fn build(&mut self, row: usize, site: u32) -> bool {
        if !self.reader().is_ready(site) {
            return true;
        }
        if self.labour(row, site) >= self.reader().building_kind(site).work {
            self.complete(site);
        }
        self.state.people.until[row] <= self.state.tick
    }

    pub(in crate::systems) fn demolish(&mut self, row: usize, ruin: u32) -> bool {
        if 2 * self.labour(row, ruin) >= self.reader().building_kind(ruin).work {
            self.raze(ruin);
        }
        self.state.people.until[row] <= self.state.tick
    }

    fn labour(&mut self, row: usize, id: u32) -> u32 {
        self.change(row, 0.0);
        // A share of a tick's labour is a whole tick's, that often.
        let done = |tick: u32| (f64::from(tick) * f64::from(self.reader().zeal(row))) as u64;
        self.state.buildings[id as usize].labour +=
            (done(self.state.tick) - done(self.state.tick - 1)) as u32;
        self.state.buildings[id as usize].labour
    }

    fn complete(&mut self, id: u32) {
        let (settlement, cell) =
            (self.state.buildings[id as usize].settlement, self.state.buildings[id as usize].cell);
        self.call_off(settlement, &|place| {
            place == Place::Building(id) || matches!(place, Place::Pile(_, at) if at == cell)
        });
        let buried = Vec::from_iter(
            self.state.settlements[settlement as usize]
                .piles
                .extract_if(.., |pile| pile.cell == cell),
        );
        let building = &mut self.state.buildings[id as usize];
        (building.stage, building.labour) = (Stage::Standing, 0);
        let door = building.door;
        buried.iter().for_each(|pile| {
            self.state.drop_items(settlement, door, pile.item.into(), pile.amount)
        });
        self.spill(id, door);
        self.state.index_buildings(settlement, self.rules);
        self.plant_fields(id);
        self.happenings.note(Happening::Built { building: id });
        self.ground_changed(cell);
    }

    /// Removes a building or a site at once. All that it held is left on the ground.
    pub fn raze(&mut self, id: u32) {
        let (settlement, cell) =
            (self.state.buildings[id as usize].settlement, self.state.buildings[id as usize].cell);
        self.call_off(settlement, &|place| place == Place::Building(id));
        for worker in self.state.buildings[id as usize].workers.clone() {
            self.state.people.row(worker).into_iter().for_each(|row| self.dismiss(row));
        }
        self.spill(id, cell);
        self.state.buildings[id as usize].stage = Stage::Gone;
        self.state.land.building.set(cell, NONE);
        self.state.index_buildings(settlement, self.rules);
        self.evict(id);
        self.happenings.note(Happening::Razed { building: id });
        self.ground_changed(cell);
    }

    fn spill(&mut self, id: u32, cell: Cell) {
        for item in 0..self.rules.items.len() {
            let building = &mut self.state.buildings[id as usize];
            let (stock, settlement) =
                (std::mem::take(&mut building.stocks[item]), building.settlement);
            self.state.drop_items(settlement, cell, item, stock.amount + stock.staged as f32);
        }
    }

    /// Plants a farm's fields on the open ground nearest to it. They start bare.
    pub fn plant_fields(&mut self, id: u32) {
        let (building, kind) =
            (&self.state.buildings[id as usize], self.reader().building_kind(id));
        let (Some(crop), count @ 1.., settlement, middle) =
            (kind.harvests, kind.spec.fields as usize, building.settlement, building.cell)
        else {
            return;
        };
        let (grid, disc) = (self.state.land.grid, Disc::new(FIELD_RINGS));
        let open = |cell: &Cell| {
            self.navigation.connects(building.door, *cell)
                && self.navigation.cost(*cell) == self.navigation.cheapest
                && !self.reader().is_needed(*cell)
                && grid.is_inner(*cell)
        };
        let mut cells = Vec::from_iter(grid.disc(middle, &disc).flatten().map(Cell).filter(open));
        // Away from the plaza first, so that fields lie on the edge of the town.
        let plaza = grid.centre(self.reader().plaza(settlement));
        let behind = grid.centre(middle) + (grid.centre(middle) - plaza).normalize_or_zero();
        cells.sort_unstable_by_key(|&cell| {
            (grid.centre(cell).distance_squared(behind).to_bits(), cell)
        });
        cells
            .into_iter()
            .take(count)
            .for_each(|cell| self.state.add_node(self.rules, settlement, crop, cell, 0.0));
    }
}
