//! What can be stood on, and what follows from that. It is derived from the land, never stored.

use std::collections::VecDeque;

use hexx::Vec2;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::grid::{Cell, Grid, ROW};
use crate::rules::Rules;
use crate::state::{NONE, State, some};

/// Half the width of a walker. A line is probed along both of her sides.
const SHOULDER: f32 = 0.15;

/// Less than a hex's corner is wide at the depth of a shoulder, so that no corner is missed.
const PROBE: f32 = 0.4;

/// The side of a square patch of the map, in hexes.
const PATCH: u32 = 8;

#[derive(Debug)]
pub(crate) struct Navigation {
    pub grid: Grid,
    /// A hash of the land that it was made from.
    pub stamp: u64,
    /// As in `Terrain`, and 0 under a solid building.
    cost: Vec<u8>,
    pub(super) cheapest: u8,
    /// Cells share a region if one can walk between them.
    region: Vec<u32>,
    /// For each patch, how far all of its cells are from any that borders ground of another cost.
    /// Patches are few enough to stay in the processor's cache, and cells are not.
    clearance: Vec<f32>,
}

impl Navigation {
    pub fn new(state: &State, rules: &Rules) -> Navigation {
        let (land, grid) = (&state.land, state.land.grid);
        let solid = |building: u32| {
            rules.buildings[state.buildings[building as usize].kind as usize].spec.solid
        };
        let cost: Vec<u8> = grid
            .cells()
            .map(|cell| {
                if some(land.building[cell]).is_some_and(solid) {
                    0
                } else {
                    rules.terrains[land.terrain[cell] as usize].cost
                }
            })
            .collect();
        let cheapest = cost.iter().copied().filter(|&cost| cost > 0).min().unwrap_or(0);
        let looks = grid.cells().map(|cell| {
            rules.terrains[land.terrain[cell] as usize].look as u8
                | u8::from(land.building[cell] != NONE) << 7
        });
        let stamp = xxh3_64_with_seed(
            &looks.collect::<Vec<u8>>(),
            u64::from(state.keys.land) << 32 | u64::from(grid.width),
        );
        Navigation {
            grid,
            stamp,
            region: regions(grid, &cost),
            clearance: clearances(grid, &cost),
            cost,
            cheapest,
        }
    }

    /// The one test of what can be stood on: 0 if it cannot.
    #[inline]
    pub fn cost(&self, cell: Cell) -> u8 {
        self.cost[cell.index()]
    }

    #[inline]
    pub fn connects(&self, from: Cell, to: Cell) -> bool {
        self.region[from.index()] != NONE && self.region[from.index()] == self.region[to.index()]
    }

    /// Whether all ground within `distance` of a cell's middle is like its own.
    #[inline]
    pub(super) fn is_open_around(&self, middle: Vec2, distance: f32) -> bool {
        distance <= self.clearance[patch(self.grid, middle)]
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

fn regions(grid: Grid, cost: &[u8]) -> Vec<u32> {
    let (mut region, mut edge) = (vec![NONE; cost.len()], Vec::new());
    for first in grid.cells() {
        edge.push(first);
        while let Some(cell) = edge.pop() {
            if cost[cell.index()] > 0 && region[cell.index()] == NONE {
                region[cell.index()] = first.0;
                edge.extend(grid.neighbours(cell).filter(|next| region[next.index()] == NONE));
            }
        }
    }
    region
}

#[inline]
fn patch(grid: Grid, middle: Vec2) -> usize {
    (middle.y as u32 / PATCH * grid.width.div_ceil(PATCH) + middle.x as u32 / PATCH) as usize
}

fn clearances(grid: Grid, cost: &[u8]) -> Vec<f32> {
    let borders = |cell: &Cell| {
        cost[cell.index()] == 0
            || grid.neighbours(*cell).any(|next| cost[next.index()] != cost[cell.index()])
    };
    let mut edge: VecDeque<Cell> = grid.cells().filter(borders).collect();
    let mut clearance = vec![u16::MAX; cost.len()];
    edge.iter().for_each(|cell| clearance[cell.index()] = 0);
    while let Some(cell) = edge.pop_front() {
        for next in grid.neighbours(cell) {
            if clearance[next.index()] == u16::MAX {
                clearance[next.index()] = clearance[cell.index()] + 1;
                edge.push_back(next);
            }
        }
    }
    let mut patches =
        vec![f32::MAX; (grid.width.div_ceil(PATCH) * grid.height.div_ceil(PATCH)) as usize];
    for (cell, steps) in grid.cells().zip(clearance) {
        let least = &mut patches[patch(grid, grid.centre(cell))];
        *least = least.min(f32::from(steps) * ROW);
    }
    patches
}
