//! An id for the few hexes that have one.

use std::ops::{Index, Range};
use std::rc::Rc;

use serde::{Deserialize, Serialize, Serializer};

use super::{Layer, NONE};
use crate::grid::Cell;

/// Beside the ids is a bit for each hex that has one. On a large map the bits stay in the
/// processor's cache and the ids do not, so looking around reads only the ids that are there.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Layer<u32>")]
pub(crate) struct Sparse {
    ids: Layer<u32>,
    bits: Rc<[u64]>,
}

impl From<Layer<u32>> for Sparse {
    fn from(ids: Layer<u32>) -> Sparse {
        let word = |ids: &[u32]| ids.iter().rfold(0, |word, &id| word << 1 | u64::from(id != NONE));
        let bits = ids.chunks().flat_map(|chunk| chunk.chunks(64)).map(word).collect();
        Sparse { ids, bits }
    }
}

impl Serialize for Sparse {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.ids.serialize(serializer)
    }
}

impl Sparse {
    pub fn ids(&self) -> &Layer<u32> {
        &self.ids
    }

    /// [`NONE`] clears it.
    pub fn set(&mut self, cell: Cell, id: u32) {
        if (self.ids[cell] == NONE) != (id == NONE) {
            Rc::make_mut(&mut self.bits)[cell.index() / 64] ^= 1 << (cell.0 % 64);
        }
        self.ids.set(cell, id);
    }

    /// Adds the ids in a run of cells to `found`, in order.
    #[inline(always)]
    pub fn list(&self, Range { mut start, end }: Range<u32>, found: &mut Vec<u32>) {
        while start < end {
            let count = (end - start).min(64 - start % 64);
            let mut bits =
                self.bits[start as usize / 64] >> (start % 64) & u64::MAX >> (64 - count);
            while bits != 0 {
                found.push(self.ids[Cell(start + bits.trailing_zeros())]);
                bits &= bits - 1;
            }
            start += count;
        }
    }
}

impl Index<Cell> for Sparse {
    type Output = u32;

    #[inline]
    fn index(&self, cell: Cell) -> &u32 {
        &self.ids[cell]
    }
}
