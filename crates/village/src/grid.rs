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
#[serde(from = "Sides")]
pub struct Grid {
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Of the width, in fixed point. It spares a division in nearly every question about a cell.
    #[serde(skip)]
    reciprocal: u64,
}

/// Enough to divide exactly any cell whose index times the width has no more bits.
const FRACTION_BITS: u32 = 40;

#[derive(Deserialize)]
struct Sides {
    width: u32,
    height: u32,
}

impl From<Sides> for Grid {
    fn from(Sides { width, height }: Sides) -> Grid {
        Grid::new(width.max(1), height)
    }
}

impl Grid {
    /// It has at least one column.
    pub const fn new(width: u32, height: u32) -> Grid {
        Grid { width, height, reciprocal: (1_u64 << FRACTION_BITS).div_ceil(width as u64) }
    }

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
        let row = (u64::from(cell.0).wrapping_mul(self.reciprocal) >> FRACTION_BITS) as u32;
        [cell.0.wrapping_sub(row.wrapping_mul(self.width)) as i32, row as i32]
    }

    /// The middle of a cell.
    #[inline]
    pub fn centre(self, cell: Cell) -> Vec2 {
        centre(self.col_row(cell))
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

    /// The outer ring is kept empty, so that a straight walk never leaves the map.
    pub(crate) fn is_inner(self, cell: Cell) -> bool {
        let [col, row] = self.col_row(cell);
        (1..self.width as i32 - 1).contains(&col) && (1..self.height as i32 - 1).contains(&row)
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

    /// The cells of a disc around this one, as a run of indexes for each row.
    #[inline]
    pub(crate) fn disc(self, cell: Cell, disc: &Disc) -> impl Iterator<Item = Range<u32>> {
        let [col, row] = self.col_row(cell);
        disc.rows(row).iter().filter_map(move |&(down, left, right)| {
            let start = self.cell(0, row + down)?.0;
            Some(
                start + (col + left).max(0) as u32
                    ..start + ((col + right + 1) as u32).min(self.width),
            )
        })
    }
}

/// The cells whose centres lie within some radius of one in an even row, and of one in an odd row:
/// for each row, its offset and those of its first and last columns.
#[derive(Debug)]
pub(crate) struct Disc([Vec<(i32, i32, i32)>; 2]);

impl Disc {
    /// As they lie around a cell of this row.
    #[inline]
    pub fn rows(&self, row: i32) -> &[(i32, i32, i32)] {
        &self.0[(row & 1) as usize]
    }

    pub fn new(radius: f32) -> Disc {
        let reach = (radius / ROW) as i32;
        Disc([0, 1].map(|row| {
            Vec::from_iter((-reach..=reach).map(|down| {
                let rise = down as f32 * ROW;
                let (half, middle) = (
                    (radius * radius - rise * rise).max(0.0).sqrt() + 0.001,
                    shift(row) - shift(row + down),
                );
                (down, (middle - half).ceil() as i32, (middle + half).floor() as i32)
            }))
        }))
    }
}

/// The middle of the cell at a column and row.
#[inline]
pub(crate) fn centre([col, row]: [i32; 2]) -> Vec2 {
    Vec2::new(col as f32 + shift(row), row as f32 * ROW)
}

#[inline]
fn shift(row: i32) -> f32 {
    0.5 * (row & 1) as f32
}

/// `Hex::round` would call a fused multiply-add, which wasm has to do in software.
#[inline]
fn hex_at(point: Vec2) -> Hex {
    // Adding this leaves the nearest whole number in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    let row = point.y * (1.0 / ROW);
    let exact = Vec2::new(point.x - 0.5 * row, row);
    let shifted = exact + ROUNDER;
    let (rest, whole) =
        (exact - (shifted - ROUNDER), |x: f32| x.to_bits().wrapping_sub(ROUNDER.to_bits()) as i32);
    let nudge = |major: f32, minor: f32| {
        i32::from(major + 0.5 * minor > 0.5) - i32::from(major + 0.5 * minor < -0.5)
    };
    let across = i32::from(rest.x.abs() >= rest.y.abs());
    Hex::new(
        whole(shifted.x).wrapping_add(across * nudge(rest.x, rest.y)),
        whole(shifted.y).wrapping_add((1 - across) * nudge(rest.y, rest.x)),
    )
}

#[inline]
fn offset(hex: Hex) -> [i32; 2] {
    [hex.x.wrapping_add(hex.y >> 1), hex.y]
}

#[cfg(test)]
mod tests {
    use super::*;

    const GRID: Grid = Grid::new(9, 8);

    #[test]
    fn rows_begin_and_end_where_they_should_on_the_largest_maps() {
        for grid in (1..=4000).map(|width| Grid::new(width, 4000)) {
            for [col, row] in [[0, 1], [0, 3999], [grid.width as i32 - 1, 3999]] {
                assert_eq!(grid.col_row(grid.cell(col, row).unwrap()), [col, row]);
            }
        }
    }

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
    fn a_point_is_in_the_cell_whose_centre_is_nearest() {
        for point in (0..3_000)
            .map(|n| Vec2::new(1.0 + (n % 60) as f32 * 0.1013, 1.0 + (n / 60) as f32 * 0.0917))
        {
            let nearest =
                GRID.cells().map(|cell| GRID.centre(cell).distance(point)).fold(f32::MAX, f32::min);
            assert!(GRID.centre(GRID.nearest(point)).distance(point) < nearest + 1e-4);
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
                GRID.disc(cell, &Disc::new(radius)).flatten().map(Cell).collect::<Vec<_>>(),
                near.collect::<Vec<_>>()
            );
        }
    }
}
