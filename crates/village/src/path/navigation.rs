//! What can be stood on, and what follows from that. It is derived from the land, never stored.

use std::iter::once;
use std::mem::replace;

use hexfolk_formula::draw;
use hexx::Vec2;

use super::regions;
use crate::grid::{Cell, Grid, ROW};
use crate::rules::Rules;
use crate::state::{Bits, Layer, NONE, Stage, State};

/// Half the width of a walker. A line is probed along both of her sides.
const SHOULDER: f32 = 0.15;

/// Less than a hex's corner is wide at the depth of a shoulder, so that no corner is missed.
const PROBE: f32 = 0.4;

/// The side of a square patch of the map, in hexes.
const PATCH: u32 = 8;

#[derive(Clone, Debug)]
pub(crate) struct Navigation {
    pub grid: Grid,
    /// A hash of the land that it was made from.
    pub stamp: u64,
    /// Whether `region` is out of date, in which case nothing reads it.
    pub rebuilding: bool,
    /// The least cost of any terrain.
    pub cheapest: u8,
    /// As in `Terrain`, and 0 under a solid building that stands.
    cost: Vec<u8>,
    /// What each cell adds to the stamp: its terrain, and the stage of any building.
    looks: Layer<u8>,
    /// Cells share a region if one can walk between them.
    region: Layer<u32>,
    /// The largest region, and a bit for each cell that is in it. These answer most questions of
    /// reach, and are few enough to stay in the processor's cache.
    mainland: (u32, Bits),
    /// For each row, the patch of its first cell.
    first_patches: Vec<u32>,
    /// For each patch, whether any of its cells borders ground of another cost.
    rough: Vec<bool>,
    /// For each patch, how far all of its cells are from any that does. Patches are few enough to
    /// stay in the processor's cache, and cells are not.
    clearance: Vec<f32>,
}

/// A cell's cost and look.
fn survey(state: &State, rules: &Rules, cell: Cell) -> (u8, u8) {
    let (terrain, building) = (
        &rules.terrains[state.land.terrain[cell] as usize],
        state.buildings.get(state.land.building[cell] as usize),
    );
    let blocks = building.is_some_and(|building| {
        building.stage == Stage::Standing && rules.buildings[building.kind as usize].spec.solid
    });
    (
        if blocks { 0 } else { terrain.cost },
        state.land.terrain[cell] ^ building.map_or(0, |building| 1 + building.stage as u8) << 6,
    )
}

fn mark(cell: Cell, look: u8) -> u64 {
    u64::from(draw::join(cell.0, look.into())) << 32 | u64::from(draw::join(look.into(), cell.0))
}

impl Navigation {
    pub fn new(state: &State, rules: &Rules) -> Navigation {
        let grid = state.land.grid;
        let (cost, looks): (Vec<u8>, Vec<u8>) =
            grid.cells().map(|cell| survey(state, rules, cell)).unzip();
        let mut navigation = Navigation {
            grid,
            stamp: grid
                .cells()
                .zip(&looks)
                .fold(state.keys.land.into(), |stamp, (cell, &look)| stamp ^ mark(cell, look)),
            rebuilding: state.rebuilding,
            cheapest: rules
                .terrains
                .iter()
                .map(|terrain| terrain.cost)
                .filter(|&cost| cost > 0)
                .min()
                .unwrap_or(0),
            region: Layer::filled(0, NONE),
            mainland: (NONE, Bits::default()),
            rough: vec![false; (grid.width.div_ceil(PATCH) * grid.height.div_ceil(PATCH)) as usize],
            first_patches: (0..grid.height)
                .map(|row| (row as f32 * ROW) as u32 / PATCH * grid.width.div_ceil(PATCH))
                .collect(),
            clearance: Vec::new(),
            cost,
            looks: Layer::of(&looks),
        };
        navigation.label_regions();
        navigation.smooth(
            &mut (0..grid.width.div_ceil(PATCH) * grid.height.div_ceil(PATCH))
                .map(|patch| patch as usize),
        );
        navigation
    }

    /// Takes in a change to one cell, to the same effect as making it all anew.
    pub fn update(&mut self, state: &State, rules: &Rules, cell: Cell) {
        let (grid, (cost, look)) = (self.grid, survey(state, rules, cell));
        self.stamp ^= mark(cell, self.looks[cell]) ^ mark(cell, look);
        self.looks.set(cell, look);
        if (replace(&mut self.cost[cell.index()], cost) == 0) != (cost == 0) {
            // If one can walk all round the cell, it joins and parts no regions.
            let around = grid.neighbours(cell).filter(|&next| self.cost(next) > 0);
            let (count, region) =
                around.fold((0, NONE), |(count, _), next| (count + 1, self.region[next]));
            self.rebuilding |= count < 6;
            let region = if cost == 0 { NONE } else { region };
            self.region.set(cell, region);
            self.mainland.1.set(cell, region != NONE && region == self.mainland.0);
        }
        let patches = Vec::from_iter(
            grid.neighbours(cell).chain([cell]).map(|it| self.patch(grid.col_row(it))),
        );
        self.smooth(&mut patches.into_iter());
    }

    /// Brings the regions up to date.
    pub fn rebuild(&mut self) {
        self.label_regions();
        self.rebuilding = false;
    }

    fn label_regions(&mut self) {
        let (region, largest) = regions::label(self.grid, &self.cost);
        let within = |label: u32| label != NONE && label == largest;
        self.mainland = (largest, Bits::of(once(&region[..]), within));
        self.region = Layer::of(&region);
    }

    /// Looks at some patches again, and works out every clearance from the rough ones.
    fn smooth(&mut self, patches: &mut dyn Iterator<Item = usize>) {
        let (grid, across) = (self.grid, self.grid.width.div_ceil(PATCH) as usize);
        let mut changed = self.clearance.is_empty();
        for index in patches {
            let (left, top) = (
                (index % across) as i32 * PATCH as i32,
                ((index / across) as f32 * PATCH as f32 / ROW) as i32,
            );
            let cells = (top..top + 11).flat_map(|row| {
                (left..left + PATCH as i32).filter_map(move |col| grid.cell(col, row))
            });
            let borders = |cell: Cell| {
                self.cost(cell) == 0
                    || grid.neighbours(cell).any(|next| self.cost(next) != self.cost(cell))
            };
            let rough = cells.filter(|&cell| self.patch(grid.col_row(cell)) == index).any(borders);
            changed |= replace(&mut self.rough[index], rough) != rough;
        }
        if !changed {
            return;
        }
        // Two sweeps give each patch's distance from a rough one, counting diagonals as one step.
        let mut steps =
            Vec::from_iter(self.rough.iter().map(|&rough| if rough { 0.0_f32 } else { 1e6 }));
        for _ in 0..2 {
            for index in 0..steps.len() {
                let (col, above) = (index % across, index.checked_sub(across));
                let before = [
                    index.checked_sub(1).filter(|_| col > 0),
                    above,
                    above.filter(|_| col > 0).map(|above| above - 1),
                    above.filter(|_| col + 1 < across).map(|above| above + 1),
                ];
                steps[index] = before
                    .into_iter()
                    .flatten()
                    .fold(steps[index], |least, other| least.min(steps[other] + 1.0));
            }
            steps.reverse();
        }
        self.clearance = steps.into_iter().map(|steps| (steps - 1.0) * PATCH as f32).collect();
    }

    /// The one test of what can be stood on: 0 if it cannot.
    #[inline]
    pub fn cost(&self, cell: Cell) -> u8 {
        self.cost[cell.index()]
    }

    /// While the regions are being rebuilt, any two cells that can be stood on are taken to connect.
    #[inline]
    pub fn connects(&self, from: Cell, to: Cell) -> bool {
        if self.rebuilding {
            return self.cost(from) > 0 && self.cost(to) > 0;
        }
        self.mainland.1.has(from) && self.mainland.1.has(to) || self.share_region(from, to)
    }

    #[inline(never)]
    fn share_region(&self, from: Cell, to: Cell) -> bool {
        self.region[from] != NONE && self.region[from] == self.region[to]
    }

    /// Bytes that a changed copy holds of its own.
    pub fn weight(&self) -> usize {
        self.cost.len() + self.mainland.1.weight() + self.looks.weight() + self.region.weight()
    }

    /// How far from the middle of the cell at a column and row all ground is like its own.
    #[inline(always)]
    pub(super) fn clearance(&self, place: [i32; 2]) -> f32 {
        self.clearance[self.patch(place)]
    }

    #[inline(always)]
    fn patch(&self, [col, row]: [i32; 2]) -> usize {
        (self.first_patches[row as usize] + col as u32 / PATCH) as usize
    }

    /// Whether a straight walk stays on ground that costs `most` or less.
    pub(super) fn is_clear(&self, from: Vec2, to: Vec2, most: u8) -> bool {
        let length = from.distance(to).max(PROBE);
        let (probes, shoulder) =
            ((length / PROBE).ceil(), (to - from).perp() * (SHOULDER / length));
        let good = |point: Vec2| {
            self.grid.cell_at(point).is_some_and(|cell| (1..=most).contains(&self.cost(cell)))
        };
        let mut points =
            (0..=probes as u32).map(|probe| from + (to - from) * (probe as f32 / probes));
        good(to) && points.all(|point| good(point + shoulder) && good(point - shoulder))
    }
}
