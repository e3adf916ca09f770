//! Remembers what has been read of one block of populations, while their targets change.

use std::cell::RefCell;

use hexfolk_formula::{Input, LONG_BLOCK, Table};

use super::rows::Rows;
use super::{Field, Side};

#[derive(Default)]
pub(crate) struct Memo {
    columns: RefCell<Vec<(Input, [f64; LONG_BLOCK])>>,
    ids: RefCell<Vec<u32>>,
}

/// One block of journeys.
pub(crate) struct Remembered<'a> {
    memo: &'a Memo,
    rows: Rows<'a>,
}

impl Memo {
    /// Must come before a block of other populations.
    pub fn clear(&mut self) {
        self.columns.get_mut().clear();
        self.ids.get_mut().clear();
    }

    pub fn over<'a>(&'a self, rows: Rows<'a>) -> Remembered<'a> {
        Remembered { memo: self, rows }
    }
}

impl Table<f64> for Remembered<'_> {
    fn rows(&self) -> usize {
        self.rows.rows()
    }

    fn read(&self, input: Input, first: usize, out: &mut [f64]) {
        let (Field::Population(Side::Own, _)
        | Field::Hex(Side::Own, _)
        | Field::Identity(Side::Own, _)) = self.rows.field(input)
        else {
            return self.rows.read(input, first, out);
        };
        let mut columns = self.memo.columns.borrow_mut();
        let known = columns.iter().position(|(known, _)| known.0 == input.0);
        let index = known.unwrap_or(columns.len());
        if known.is_none() {
            columns.push((input, [0.0; LONG_BLOCK]));
            self.rows.read(input, 0, &mut columns[index].1[..self.rows()]);
        }
        out.copy_from_slice(&columns[index].1[first..][..out.len()]);
    }

    fn identify(&self, first: usize, out: &mut [u32]) {
        let mut ids = self.memo.ids.borrow_mut();
        if ids.is_empty() {
            ids.resize(self.rows(), 0);
            self.rows.own_halves(0, &mut ids);
        }
        out.copy_from_slice(&ids[first..][..out.len()]);
        self.rows.add_other_halves(first, out);
    }
}
