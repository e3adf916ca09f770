//! An id for the few hexes that have one.

use std::ops::{Index, Range};

use hexfolk_terms::Join;
use serde::{Deserialize, Serialize, Serializer};

use super::{Bits, Layer, NONE};
use crate::grid::Cell;

/// Beside the ids is a bit for each hex that has one. On a large map the bits stay in the
/// processor's cache and the ids do not, so looking around reads only the ids that are there.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Layer<u32>")]
pub(crate) struct Sparse {
    ids: Layer<u32>,
    bits: Bits,
}

impl From<Layer<u32>> for Sparse {
    fn from(ids: Layer<u32>) -> Sparse {
        let bits = Bits::of(ids.chunks(), |id| id != NONE);
        Sparse { ids, bits }
    }
}

impl Serialize for Sparse {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.ids.serialize(serializer)
    }
}

impl Join for Sparse {
    fn join(&mut self, next: Sparse) {
        self.ids.join(next.ids);
        self.bits.join(&next.bits);
    }
}

impl Sparse {
    pub fn ids(&self) -> &Layer<u32> {
        &self.ids
    }

    /// [`NONE`] clears it.
    pub fn set(&mut self, cell: Cell, id: u32) {
        self.bits.set(cell, id != NONE);
        self.ids.set(cell, id);
    }

    /// Adds the ids in a run of cells to `found`, in order.
    #[inline(always)]
    pub fn list(&self, cells: Range<u32>, found: &mut Vec<u32>) {
        self.bits.scan(cells, |cell| found.push(self.ids[cell]));
    }
}

impl Index<Cell> for Sparse {
    type Output = u32;

    #[inline]
    fn index(&self, cell: Cell) -> &u32 {
        &self.ids[cell]
    }
}
