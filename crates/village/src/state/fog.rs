//! The ground that one person, or one settlement, has seen or been told of.

use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Grid};

/// The part of the map that a settlement's people can come to know.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub grid: Grid,
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

impl Window {
    /// The longest side, which bounds a person's fog to 2 KB.
    pub const SIDE: u32 = 128;

    /// The words and masks of the bits for a run of cells in one row.
    #[inline(always)]
    fn words(self, cells: Range<u32>) -> impl Iterator<Item = (usize, u64)> {
        let [col, row] = self.grid.col_row(Cell(cells.start)).map(|along| along as u32);
        let ([left, top], [width, height]) = (self.corner, self.size);
        let first = row.wrapping_sub(top).min(height) * width;
        let bit = |col: u32| first + col.clamp(left, left + width) - left;
        let (start, end) = (bit(col), bit(col + cells.len() as u32));
        let inside = (top..top + height).contains(&row) && start < end;
        (start / 64..if inside { end.div_ceil(64) } else { 0 }).map(move |word| {
            let (from, to) = (start.max(word * 64) % 64, (end - word * 64).min(64));
            (word as usize, (u64::MAX >> (64 - (to - from))) << from)
        })
    }

    fn area(self) -> u32 {
        self.size[0] * self.size[1]
    }

    fn cell(self, bit: u32) -> Cell {
        Cell(
            (self.corner[1] + bit / self.size[0]) * self.grid.width
                + self.corner[0]
                + bit % self.size[0],
        )
    }
}

/// A bit for each hex of a [`Window`]. Copies share them until one sees something new.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fog(Option<Rc<[u64]>>);

impl Fog {
    fn word(&self, index: usize) -> u64 {
        self.0.as_ref().map_or(0, |words| words[index])
    }

    /// Whether it has a window's words, and no bit past its end.
    pub fn fits(&self, window: Window) -> bool {
        let (whole, rest) = (window.area() as usize / 64, window.area() % 64);
        self.0.as_ref().is_none_or(|words| {
            words.len() == window.area().div_ceil(64) as usize
                && words.get(whole).is_none_or(|last| last >> rest == 0)
        })
    }

    pub fn has(&self, window: Window, cell: Cell) -> bool {
        window.words(cell.0..cell.0 + 1).any(|(word, mask)| self.word(word) & mask != 0)
    }

    /// How many of a run of cells could be known, and are not.
    #[inline]
    pub fn unknown(&self, window: Window, cells: Range<u32>) -> u32 {
        window.words(cells).map(|(word, mask)| (mask & !self.word(word)).count_ones()).sum()
    }

    pub fn lift(&mut self, window: Window, cells: Range<u32>) {
        for (word, mask) in window.words(cells) {
            if mask & !self.word(word) != 0 {
                let blank = || vec![0; window.area().div_ceil(64) as usize].into();
                Rc::make_mut(self.0.get_or_insert_with(blank))[word] |= mask;
            }
        }
    }

    /// Adds all that another of the same window knows.
    pub fn hear(&mut self, other: &Fog) {
        match (&mut self.0, &other.0) {
            (Some(own), Some(told))
                if own.iter().zip(&**told).any(|(own, told)| told & !own != 0) =>
            {
                Rc::make_mut(own).iter_mut().zip(&**told).for_each(|(own, told)| *own |= told)
            }
            (None, told) => self.0.clone_from(told),
            _ => {}
        }
    }

    pub fn count(&self) -> u32 {
        self.0.iter().flat_map(|words| words.iter()).map(|word| word.count_ones()).sum()
    }

    /// The known hex with `skip` others before it.
    pub fn nth(&self, window: Window, mut skip: u32) -> Option<Cell> {
        for (index, &word) in (0..).zip(self.0.as_deref()?) {
            match skip.checked_sub(word.count_ones()) {
                Some(left) => skip = left,
                None => {
                    let rest = (0..skip).fold(word, |word, _| word & (word - 1));
                    return Some(window.cell(index * 64 + rest.trailing_zeros()));
                }
            }
        }
        None
    }

    /// Bytes.
    pub fn weight(&self) -> usize {
        self.0.as_deref().map_or(0, size_of_val)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Disc;

    #[test]
    fn it_holds_exactly_the_hexes_of_its_window_that_were_lifted() {
        let grid = Grid { width: 90, height: 20 };
        let window = Window { grid, corner: [5, 3], size: [77, 12] };
        for (middle, radius) in [([6, 4], 4.0), ([60, 9], 30.0), ([88, 19], 9.0), ([1, 1], 1.0)] {
            let (mut fog, disc) = (Fog::default(), Disc::new(radius));
            let runs = || grid.disc(grid.cell(middle[0], middle[1]).unwrap(), &disc);
            let inside = |cell: &Cell| matches!(grid.col_row(*cell), [5..82, 3..15]);
            let seen = Vec::from_iter(runs().flatten().map(Cell).filter(inside));
            assert_eq!(
                runs().map(|run| fog.unknown(window, run)).sum::<u32>() as usize,
                seen.len()
            );
            runs().for_each(|run| fog.lift(window, run));
            assert_eq!(Vec::from_iter(grid.cells().filter(|&cell| fog.has(window, cell))), seen);
            assert_eq!(Vec::from_iter((0..fog.count()).flat_map(|nth| fog.nth(window, nth))), seen);
        }
    }
}
