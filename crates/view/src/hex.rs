//! Places on the endless grid. Unlike a `Cell`, a hex may lie off the map.

use hexfolk_village::Vec2;

use crate::stage::{Area, HEX_WIDTH, ROW_HEIGHT};

/// From a hex's centre, clockwise. The side in direction `d` joins corners `d` and `d + 1`.
pub(crate) const CORNERS: [Vec2; 6] = {
    let (x, y) = (HEX_WIDTH / 2.0, ROW_HEIGHT / 3.0);
    [
        Vec2::new(x, -y),
        Vec2::new(x, y),
        Vec2::new(0.0, 2.0 * y),
        Vec2::new(-x, y),
        Vec2::new(-x, -y),
        Vec2::new(0.0, -2.0 * y),
    ]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hex {
    pub col: i32,
    pub row: i32,
}

impl Hex {
    pub fn centre(self) -> Vec2 {
        let shift = 0.5 * (self.row & 1) as f32;
        Vec2::new((self.col as f32 + shift) * HEX_WIDTH, self.row as f32 * ROW_HEIGHT)
    }

    /// Directions run clockwise from east, as the grid's do, and wrap around.
    pub fn neighbour(self, direction: usize) -> Hex {
        let odd = self.row & 1;
        let (across, down) =
            [(1, 0), (odd, 1), (odd - 1, 1), (-1, 0), (odd - 1, -1), (odd, -1)][direction % 6];
        Hex { col: self.col + across, row: self.row + down }
    }

    pub fn neighbours(self) -> impl Iterator<Item = Hex> {
        (0..6).map(move |direction| self.neighbour(direction))
    }

    /// The middle of the side shared with a neighbour.
    pub fn side(self, direction: usize) -> Vec2 {
        (self.centre() + self.neighbour(direction).centre()) / 2.0
    }

    pub fn corners(self) -> [Vec2; 6] {
        CORNERS.map(|corner| self.centre() + corner)
    }
}

/// A rectangle of hexes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    first: Hex,
    cols: i32,
    rows: i32,
}

impl Block {
    /// Holds every hex that touches an area of the stage.
    pub fn over(area: Area) -> Block {
        let pitch = Vec2::new(HEX_WIDTH, ROW_HEIGHT);
        let (min, max) = ((area.min / pitch).floor(), (area.max / pitch).ceil());
        let size = max - min + 1.0;
        let first = Hex { col: min.x as i32, row: min.y as i32 };
        Block { first, cols: size.x as i32, rows: size.y as i32 }
    }

    pub fn around(hex: Hex, reach: i32) -> Block {
        Block { first: hex, cols: 1, rows: 1 }.grown(reach)
    }

    pub fn grown(self, by: i32) -> Block {
        let first = Hex { col: self.first.col - by, row: self.first.row - by };
        Block { first, cols: self.cols + 2 * by, rows: self.rows + 2 * by }
    }

    pub fn len(self) -> usize {
        (self.cols * self.rows) as usize
    }

    /// A hex's place in the order of [`Block::hexes`].
    pub fn index(self, hex: Hex) -> Option<usize> {
        let (col, row) = (hex.col - self.first.col, hex.row - self.first.row);
        ((0..self.cols).contains(&col) && (0..self.rows).contains(&row))
            .then(|| (row * self.cols + col) as usize)
    }

    /// Row by row, from the back of the stage to the front.
    pub fn hexes(self) -> impl Iterator<Item = Hex> {
        (0..self.cols * self.rows).map(move |index| Hex {
            col: self.first.col + index % self.cols,
            row: self.first.row + index / self.cols,
        })
    }
}

#[cfg(test)]
mod tests {
    use hexfolk_village::Grid;

    use super::*;
    use crate::stage;

    #[test]
    fn hexes_agree_with_the_villages_grid() {
        let grid = Grid::new(5, 6);
        for cell in grid.cells() {
            let [col, row] = grid.col_row(cell);
            let hex = Hex { col, row };
            assert!(hex.centre().distance(stage::from_map(grid.centre(cell))) < 1e-3);
            for (direction, next) in hex.neighbours().enumerate() {
                assert_eq!(grid.cell(next.col, next.row), grid.neighbour(cell, direction));
            }
        }
    }

    #[test]
    fn a_block_holds_every_hex_that_touches_its_area() {
        let area = Area { min: Vec2::new(-70.0, -20.0), max: Vec2::new(131.0, 140.0) };
        let block = Block::over(area);
        for hex in block.grown(2).hexes() {
            if hex.corners().iter().any(|&corner| area.contains(corner)) {
                assert!(block.index(hex).is_some(), "{hex:?}");
            }
        }
    }
}
