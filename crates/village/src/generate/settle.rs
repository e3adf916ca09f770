//! Puts each settlement's buildings and nodes on the hexes that suit them best.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hexfolk_formula::draw;
use hexfolk_terms::pause;

use super::surveying;
use crate::grid::{Cell, NORTH_EAST, SOUTH_WEST};
use crate::path::Navigation;
use crate::rules::{Placing, Refusal, Rules, root};
use crate::state::{NONE, Settlement, Stage, State};
use crate::systems::Tick;

struct Settler<'a> {
    state: &'a mut State,
    rules: &'a Rules,
    /// Of the bare land. Buildings never touch each other, so they cut no way off.
    ground: Navigation,
    /// Hexes that are kept free: doors, and the plaza with its edge.
    kept: Vec<bool>,
    plazas: Vec<Cell>,
}

pub(super) async fn settle(state: &mut State, rules: &Rules) -> Result<(), Refusal> {
    let (ground, kept) = (Navigation::new(state, rules), vec![false; state.land.grid.area()]);
    let mut settler = Settler { state, rules, ground, kept, plazas: Vec::new() };
    let centre = rules.buildings.iter().position(|kind| kind.spec.centre).unwrap_or_default();
    for settlement in 0..rules.spec.settlements {
        pause().await;
        settler.found(settlement, centre)?;
    }
    for (kind, placing) in rules
        .buildings
        .iter()
        .enumerate()
        .filter_map(|(index, kind)| Some((index, kind.placing.as_ref()?)))
    {
        settler
            .spread(placing, &mut |settler, settlement, cell, placed| {
                let planned = placed + rules.buildings[kind].planned >= placing.count;
                settler.build(
                    settlement,
                    kind,
                    cell,
                    if planned { Stage::Site } else { Stage::Standing },
                )
            })
            .await;
    }
    for (index, kind) in rules.nodes.iter().enumerate() {
        settler
            .spread(&kind.placing, &mut |settler, settlement, cell, _| {
                settler.state.add_node(rules, settlement, index, cell, kind.spec.capacity);
                true
            })
            .await;
    }
    (0..rules.spec.settlements)
        .for_each(|settlement| settler.state.index_buildings(settlement, rules));
    Ok(())
}

impl Tick<'_> {
    /// Plants the fields of the farms that stand from the start, at every stage of growth.
    pub(super) fn sow(&mut self) {
        let wild = self.state.nodes.kind.len();
        for id in 0..self.state.buildings.len() {
            if self.state.buildings[id].stage == Stage::Standing {
                self.plant_fields(id as u32);
            }
        }
        let nodes = &mut self.state.nodes;
        for node in wild..nodes.kind.len() {
            nodes.amount[node] = nodes.capacity[node]
                * (1.6 * draw::unit(draw::join(self.state.keys.land, node as u32), 0)).min(1.0);
        }
    }
}

impl Settler<'_> {
    /// The plaza goes as near the middle of the territory as the centre can stand beside it.
    fn found(&mut self, settlement: u32, centre: usize) -> Result<(), Refusal> {
        let (grid, layout) = (self.state.land.grid, &self.rules.layout);
        let fits = |plaza: &Cell| {
            grid.neighbour(*plaza, NORTH_EAST).is_some_and(|cell| self.has_room(cell))
        };
        let remoteness = |cell: &Cell| {
            (grid.centre(*cell).distance_squared(layout.middle(settlement)).to_bits(), *cell)
        };
        let plaza = layout.cells(settlement).filter(fits).min_by_key(remoteness);
        let Some((plaza, cell)) =
            plaza.and_then(|plaza| Some((plaza, grid.neighbour(plaza, NORTH_EAST)?)))
        else {
            let cause = format!(
                "settlement {settlement} has no open ground for its centre; try another seed, or more land"
            );
            return Err(root().at("land").refuse(cause));
        };
        self.state.settlements.push(Settlement {
            centre: self.state.buildings.len() as u32,
            conditions: vec![0.0; self.rules.conditions.len()],
            ..Settlement::default()
        });
        self.build(settlement, centre, cell, Stage::Standing);
        grid.neighbours(plaza).for_each(|edge| self.kept[edge.index()] = true);
        self.plazas.push(plaza);
        Ok(())
    }

    /// Offers `place` each territory's free hexes, best first, until it has taken enough.
    async fn spread(
        &mut self,
        placing: &Placing,
        place: &mut dyn FnMut(&mut Self, u32, Cell, usize) -> bool,
    ) {
        if placing.count == 0 {
            return;
        }
        let scores = surveying(self.state, self.rules, &placing.score).await;
        for settlement in 0..self.rules.spec.settlements {
            pause().await;
            let plaza = self.plazas[settlement as usize];
            let suitable =
                |cell: &Cell| scores[cell.index()] > 0.0 && self.ground.connects(plaza, *cell);
            let cells = self.rules.layout.cells(settlement).filter(suitable);
            let mut best = BinaryHeap::from_iter(
                cells.map(|cell| (scores[cell.index()].to_bits(), Reverse(cell))),
            );
            let mut placed = 0;
            while placed < placing.count
                && let Some((_, Reverse(cell))) = best.pop()
            {
                let land = &self.state.land;
                let free = !self.kept[cell.index()]
                    && land.building[cell] == NONE
                    && land.node[cell] == NONE;
                if free && place(self, settlement, cell, placed) {
                    placed += 1;
                }
            }
        }
    }

    /// Whether one could walk all round a building here.
    fn has_room(&self, cell: Cell) -> bool {
        let land = &self.state.land;
        let open = |cell: Cell| self.ground.cost(cell) > 0 && land.building[cell] == NONE;
        open(cell) && land.grid.neighbours(cell).filter(|&next| open(next)).count() == 6
    }

    fn build(&mut self, settlement: u32, kind: usize, cell: Cell, stage: Stage) -> bool {
        let Some(door) =
            self.state.land.grid.neighbour(cell, SOUTH_WEST).filter(|_| self.has_room(cell))
        else {
            return false;
        };
        let id = self.state.add_building(self.rules, settlement, kind, [cell, door], stage);
        for store in self.rules.buildings[kind].stores.iter().filter(|_| stage == Stage::Standing) {
            self.state.buildings[id as usize].stocks[store.item].amount = store.start;
            self.state.made[store.item] += f64::from(store.start);
        }
        self.kept[door.index()] = true;
        true
    }
}
