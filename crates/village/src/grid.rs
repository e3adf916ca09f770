//! The map's geometry: pointy-top hexes in rows, with the odd rows shifted right.

use std::ops::Range;

use hexx::{Hex, Vec2};
use serde::{Deserialize, Serialize};

/// The distance between rows, where neighbouring centres are 1 apart.
pub(crate) const ROW: f32 = 0.866_025_4;

/// East, then clockwise on the screen.
const DIRECTIONS: [Hex; 6] = [
    Hex::new(1, 0),
    Hex::new(0, 1),
    Hex::new(-1, 1),
    Hex::new(-1, 0),
    Hex::new(0, -1),
    Hex::new(1, -1),
];

pub(crate) const SOUTH_WEST: usize = 2;
pub(crate) const NORTH_EAST: usize = 5;

/// One hex of a [`Grid`]: `row * width + column`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell(pub u32);

impl Cell {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The size of a map. Points on it are in hexes, with y growing southward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
}

impl Grid {
    pub(crate) fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.width * self.height).map(Cell)
    }

    /// The cell at a column and row, if the map has it.
    #[inline]
    pub fn cell(self, col: i32, row: i32) -> Option<Cell> {
        let (col, row) = (col as u32, row as u32);
        (col < self.width && row < self.height).then(|| Cell(row * self.width + col))
    }

    /// A cell's column and row.
    #[inline]
    pub fn col_row(self, cell: Cell) -> [i32; 2] {
        [(cell.0 % self.width) as i32, (cell.0 / self.width) as i32]
    }

    /// The middle of a cell.
    #[inline]
    pub fn centre(self, cell: Cell) -> Vec2 {
        let [col, row] = self.col_row(cell);
        Vec2::new(col as f32 + shift(row), row as f32 * ROW)
    }

    /// The cell under a point, if it is on the map.
    #[inline]
    pub fn cell_at(self, point: Vec2) -> Option<Cell> {
        let [col, row] = offset(hex_at(point));
        self.cell(col, row)
    }

    /// The cell under a point, or the edge cell beside it.
    #[inline]
    pub(crate) fn nearest(self, point: Vec2) -> Cell {
        let [col, row] = offset(hex_at(point));
        let inside = |index: i32, count: u32| index.clamp(0, count as i32 - 1) as u32;
        Cell(inside(row, self.height) * self.width + inside(col, self.width))
    }

    /// The next cell in a direction: 0 is east, and the rest follow clockwise.
    #[inline]
    pub fn neighbour(self, cell: Cell, direction: usize) -> Option<Cell> {
        self.of_hex(self.hex(cell) + DIRECTIONS[direction])
    }

    pub(crate) fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let hex = self.hex(cell);
        DIRECTIONS.into_iter().filter_map(move |direction| self.of_hex(hex + direction))
    }

    /// The direction from a cell to its neighbour.
    pub(crate) fn direction(self, from: Cell, to: Cell) -> Option<usize> {
        let step = self.hex(to) - self.hex(from);
        DIRECTIONS.iter().position(|&direction| direction == step)
    }

    #[inline]
    pub(crate) fn hex(self, cell: Cell) -> Hex {
        let [col, row] = self.col_row(cell);
        Hex::new(col - (row >> 1), row)
    }

    #[inline]
    fn of_hex(self, hex: Hex) -> Option<Cell> {
        let [col, row] = offset(hex);
        self.cell(col, row)
    }

    /// The cells whose centres are within `radius` of this one's, as a run of indexes for each row.
    pub(crate) fn disc(self, cell: Cell, radius: f32) -> impl Iterator<Item = Range<u32>> {
        let ([col, row], reach) = (self.col_row(cell), (radius / ROW) as i32);
        ((row - reach).max(0)..(row + reach + 1).min(self.height as i32)).map(move |other| {
            let rise = (other - row) as f32 * ROW;
            let half = (radius * radius - rise * rise).max(0.0).sqrt() + 0.001;
            let middle = col as f32 + shift(row) - shift(other);
            let start = other as u32 * self.width;
            start + (middle - half).ceil() as u32
                ..start + ((middle + half + 1.0) as u32).min(self.width)
        })
    }
}

#[inline]
fn shift(row: i32) -> f32 {
    0.5 * (row & 1) as f32
}

#[inline]
fn hex_at(point: Vec2) -> Hex {
    let row = point.y * (1.0 / ROW);
    Hex::round([point.x - 0.5 * row, row])
}

#[inline]
fn offset(hex: Hex) -> [i32; 2] {
    [hex.x.wrapping_add(hex.y >> 1), hex.y]
}

#[cfg(test)]
mod tests {
    use super::*;

    const GRID: Grid = Grid { width: 9, height: 8 };

    #[test]
    fn neighbours_are_mutual_and_one_apart() {
        for cell in GRID.cells() {
            assert_eq!(GRID.cell_at(GRID.centre(cell) + Vec2::new(0.3, -0.3)), Some(cell));
            for (direction, next) in (0..6).filter_map(|d| Some((d, GRID.neighbour(cell, d)?))) {
                assert_eq!(GRID.neighbour(next, (direction + 3) % 6), Some(cell));
                assert!((GRID.centre(cell).distance(GRID.centre(next)) - 1.0).abs() < 1e-5);
            }
        }
    }

    #[test]
    fn a_disc_holds_exactly_the_cells_in_range() {
        for (cell, radius) in GRID.cells().flat_map(|cell| [0.0, 1.0, 2.7, 20.0].map(|r| (cell, r)))
        {
            let near = GRID
                .cells()
                .filter(|&c| GRID.centre(c).distance(GRID.centre(cell)) <= radius + 1e-4);
            assert_eq!(
                GRID.disc(cell, radius).flatten().map(Cell).collect::<Vec<_>>(),
                near.collect::<Vec<_>>()
            );
        }
    }
}
