//! The ground that one person, or one settlement, has seen or been told of.

use std::rc::Rc;

use hexfolk_formula::draw;
use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Disc, Grid};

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
    const WORDS: usize = (Window::SIDE * Window::SIDE / 64) as usize;

    /// Calls `each` with the words and masks of the bits for a disc around a cell.
    #[inline(always)]
    fn words(self, middle: Cell, disc: &Disc, mut each: impl FnMut(usize, u64)) {
        let ([col, row], [width, height]) = (self.grid.col_row(middle), self.size);
        let (across, along) = (col - self.corner[0] as i32, row - self.corner[1] as i32);
        for &(down, left, right) in disc.rows(row) {
            let line = (along + down) as u32;
            if line >= height {
                continue;
            }
            let bit = |col: i32| line * width + (col.max(0) as u32).min(width);
            let (mut start, end) = (bit(across + left), bit(across + right + 1));
            while start < end {
                let count = (end - start).min(64 - start % 64);
                each(start as usize / 64, u64::MAX >> (64 - count) << (start % 64));
                start += count;
            }
        }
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
    #[inline(always)]
    fn words(&self) -> &[u64] {
        self.0.as_deref().unwrap_or_default()
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.words().get(index).copied().unwrap_or(0)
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
        let place = window.grid.col_row(cell);
        let [col, row] = [0, 1].map(|axis| (place[axis] as u32).wrapping_sub(window.corner[axis]));
        col < window.size[0] && row < window.size[1] && {
            let bit = row * window.size[0] + col;
            self.word(bit as usize / 64) >> (bit % 64) & 1 == 1
        }
    }

    /// How many cells of a disc could be known, and are not.
    #[inline]
    pub fn unknown(&self, window: Window, middle: Cell, disc: &Disc) -> u32 {
        let mut count = 0;
        window.words(middle, disc, |word, mask| count += (mask & !self.word(word)).count_ones());
        count
    }

    pub fn lift(&mut self, window: Window, middle: Cell, disc: &Disc) {
        if self.unknown(window, middle, disc) > 0 {
            let blank = || vec![0; window.area().div_ceil(64) as usize].into();
            let words = Rc::make_mut(self.0.get_or_insert_with(blank));
            window.words(middle, disc, |word, mask| words[word] |= mask);
        }
    }

    /// Something from each of its cache lines.
    #[inline]
    pub fn sample(&self) -> u64 {
        self.words().iter().step_by(8).fold(0, |sum, word| sum ^ word)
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
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    /// For each draw, one of the known hexes, all being as likely.
    #[inline]
    pub fn pick(
        &self,
        window: Window,
        draws: impl Iterator<Item = u32>,
    ) -> impl Iterator<Item = Cell> {
        // The known hexes before each word.
        let (words, mut before, mut count) = (self.words(), [0; Window::WORDS], 0);
        for (before, word) in before.iter_mut().zip(words) {
            (*before, count) = (count as u16, count + word.count_ones());
        }
        draws.filter(move |_| count > 0).map(move |luck| {
            let nth = draw::below(luck, count) as u16;
            let index = before[..words.len()].partition_point(|&before| before <= nth) - 1;
            window.cell(index as u32 * 64 + nth_bit(words[index], (nth - before[index]).into()))
        })
    }

    /// Bytes.
    pub fn weight(&self) -> usize {
        size_of_val(self.words())
    }
}

/// The place of the set bit that has `skip` others below it.
#[inline(always)]
fn nth_bit(word: u64, skip: u32) -> u32 {
    [32, 16, 8, 4, 2, 1].into_iter().fold(0, |place, step| {
        let below = (word << (64 - place - step)).count_ones();
        place + step * u32::from(below <= skip)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_exactly_the_hexes_of_its_window_that_were_lifted() {
        let grid = Grid::new(90, 20);
        let window = Window { grid, corner: [5, 3], size: [77, 12] };
        for (middle, radius) in [([6, 4], 4.0), ([60, 9], 30.0), ([88, 19], 9.0), ([1, 1], 1.0)] {
            let (mut fog, disc) = (Fog::default(), Disc::new(radius));
            let middle = grid.cell(middle[0], middle[1]).unwrap();
            let inside = |cell: &Cell| matches!(grid.col_row(*cell), [5..82, 3..15]);
            let seen = Vec::from_iter(grid.disc(middle, &disc).flatten().map(Cell).filter(inside));
            assert_eq!(fog.unknown(window, middle, &disc) as usize, seen.len());
            fog.lift(window, middle, &disc);
            assert_eq!(Vec::from_iter(grid.cells().filter(|&cell| fog.has(window, cell))), seen);
            let count = u64::from(fog.count());
            let draws = (0..count).map(|nth| (nth << 32).div_ceil(count) as u32);
            assert_eq!(Vec::from_iter(fog.pick(window, draws)), seen);
        }
    }
}
