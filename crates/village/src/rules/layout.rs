//! How the settlements' territories tile the map.

use hexx::Vec2;

use super::{Refusal, root};
use crate::grid::{Cell, Grid, centre};
use crate::spec::Spec;
use crate::state::Window;

pub(crate) const MOST_PEOPLE: u32 = 200_000;
const MOST_SETTLEMENTS: u32 = 10_000;
const MOST_HEXES: u64 = 6_000_000;

/// Past this, `f32` is too coarse for one tick of a slow walk.
const LONGEST_SIDE: u32 = 4_000;

/// Room for a centre and its plaza.
const SHORTEST_SIDE: u32 = 6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub grid: Grid,
    /// Columns and rows in each territory.
    pub territory: [u32; 2],
    /// Territories across and down.
    tiles: [u32; 2],
    margin: u32,
}

impl Layout {
    pub fn new(spec: &Spec) -> Result<Layout, Refusal> {
        let (root, land) = (root(), &spec.land);
        let people = root.whole("people", spec.people, 0..=MOST_PEOPLE)?;
        let settlements = root.whole("settlements", spec.settlements, 1..=MOST_SETTLEMENTS)?;
        if people * settlements > MOST_PEOPLE {
            let cause = format!(
                "{settlements} settlements of {people} are over the limit of {MOST_PEOPLE} people"
            );
            return Err(root.at("people").refuse(cause));
        }
        let margin = root.whole("land.margin", land.margin, 1..=100)?;
        let room = root.number("land.hexes_per_person", land.hexes_per_person, 0.0..=10_000.0)?;
        let across = f64::from(settlements).sqrt().ceil() as u32;
        let tiles = [across, settlements.div_ceil(across)];

        let (mut territory, mut size) = ([0; 2], [0; 2]);
        let least = f64::from(land.territory[0]) * f64::from(land.territory[1]);
        let growth = (f64::from(people) * f64::from(room) / least).sqrt().max(1.0);
        for axis in 0..2 {
            let side =
                root.whole("land.territory", land.territory[axis], SHORTEST_SIDE..=LONGEST_SIDE)?;
            territory[axis] = (f64::from(side) * growth).ceil() as u32;
            size[axis] = territory[axis].saturating_mul(tiles[axis]).saturating_add(2 * margin);
            if let Some(given) = land.size {
                size[axis] = root.whole(
                    "land.size",
                    given[axis],
                    SHORTEST_SIDE * tiles[axis] + 2 * margin..=LONGEST_SIDE,
                )?;
                territory[axis] = (size[axis] - 2 * margin) / tiles[axis];
            }
        }
        let [width, height] = size;
        if width.max(height) > LONGEST_SIDE || u64::from(width) * u64::from(height) > MOST_HEXES {
            return Err(root.at("land").refuse(format_args!(
                "the map would be {width} by {height} hexes, and the limit is {LONGEST_SIDE} a side and \
                 {MOST_HEXES} in all; use fewer people or settlements, or smaller territories"
            )));
        }
        Ok(Layout { grid: Grid::new(width, height), territory, tiles, margin })
    }

    /// The cell of a settlement's territory at a column and row of its own.
    pub fn cell(&self, settlement: u32, [col, row]: [u32; 2]) -> Cell {
        let left = self.margin + settlement % self.tiles[0] * self.territory[0];
        let top = self.margin + settlement / self.tiles[0] * self.territory[1];
        Cell((top + row) * self.grid.width + left + col)
    }

    pub fn cells(&self, settlement: u32) -> impl Iterator<Item = Cell> {
        let [width, height] = self.territory;
        (0..height)
            .flat_map(move |row| (0..width).map(move |col| self.cell(settlement, [col, row])))
    }

    pub fn middle(&self, settlement: u32) -> Vec2 {
        self.grid.centre(self.cell(settlement, self.territory.map(|side| side / 2)))
    }

    /// A settlement's territory with its margins, or the middle of that if it is very large.
    #[inline]
    pub fn window(&self, settlement: u32) -> Window {
        let tile = [settlement % self.tiles[0], settlement / self.tiles[0]];
        let whole = self.territory.map(|side| side + 2 * self.margin);
        let size = whole.map(|side| side.min(Window::SIDE));
        let corner =
            [0, 1].map(|axis| tile[axis] * self.territory[axis] + (whole[axis] - size[axis]) / 2);
        Window { grid: self.grid, corner, size }
    }

    /// Gives each of a run of cells a `value`, by where it lies from the middle of the territory
    /// that holds it or is nearest to it.
    #[inline(always)]
    pub fn offsets(&self, first: Cell, mut out: &mut [f32], value: impl Fn(Vec2) -> f32) {
        let mut cell = first;
        while !out.is_empty() {
            let (place, middle, count) = self.stretch(cell);
            let (stretch, rest) = out.split_at_mut(out.len().min(count as usize));
            for (out, col) in stretch.iter_mut().zip(place[0]..) {
                *out = value(centre([col, place[1]]) - middle);
            }
            (cell, out) = (Cell(cell.0 + count), rest);
        }
    }

    /// A cell's column and row, its territory's middle, and how many cells from it eastward share that.
    fn stretch(&self, cell: Cell) -> ([i32; 2], Vec2, u32) {
        let place = self.grid.col_row(cell);
        let tile = [0, 1].map(|axis| {
            let along = (place[axis] as u32).saturating_sub(self.margin);
            (along / self.territory[axis]).min(self.tiles[axis] - 1)
        });
        let corner = [0, 1].map(|axis| self.margin + tile[axis] * self.territory[axis]);
        let middle = [0, 1].map(|axis| (corner[axis] + self.territory[axis] / 2) as i32);
        let last = tile[0] + 1 == self.tiles[0];
        let end = if last { self.grid.width } else { corner[0] + self.territory[0] };
        (place, centre(middle), end - place[0] as u32)
    }
}
