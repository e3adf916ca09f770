//! A flag for each hex, small enough to stay in the processor's cache on a large map.

use std::ops::Range;
use std::rc::Rc;

use crate::grid::Cell;

/// Copies share them until one changes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bits(Rc<[u64]>);

impl Bits {
    /// Flags the cells whose values pass a test. Each chunk but the last is a multiple of 64 long.
    pub fn of<'a>(chunks: impl Iterator<Item = &'a [u32]>, test: impl Fn(u32) -> bool) -> Bits {
        let word = |values: &[u32]| {
            values.iter().rfold(0, |word, &value| word << 1 | u64::from(test(value)))
        };
        Bits(chunks.flat_map(|chunk| chunk.chunks(64)).map(word).collect())
    }

    /// Adds the flags of the cells that come next.
    pub fn join(&mut self, next: &Bits) {
        self.0 = [&self.0[..], &next.0].concat().into();
    }

    #[inline(always)]
    pub fn has(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.0 % 64) & 1 == 1
    }

    pub fn set(&mut self, cell: Cell, flag: bool) {
        if self.has(cell) != flag {
            Rc::make_mut(&mut self.0)[cell.index() / 64] ^= 1 << (cell.0 % 64);
        }
    }

    /// Calls `each` with the flagged cells of a run, in order.
    #[inline(always)]
    pub fn scan(&self, Range { mut start, end }: Range<u32>, mut each: impl FnMut(Cell)) {
        while start < end {
            let count = (end - start).min(64 - start % 64);
            let mut bits = self.0[start as usize / 64] >> (start % 64) & u64::MAX >> (64 - count);
            while bits != 0 {
                each(Cell(start + bits.trailing_zeros()));
                bits &= bits - 1;
            }
            start += count;
        }
    }

    /// Bytes.
    pub fn weight(&self) -> usize {
        size_of_val(&self.0[..])
    }
}
