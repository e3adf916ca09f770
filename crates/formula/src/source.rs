//! What the simulation gives a formula to read.

use crate::vocabulary::{Input, Scope};

/// Rows of one scope.
pub trait Table<T> {
    /// How many there are.
    fn rows(&self) -> usize;

    /// Fills `out` with the input's values, from row `first` on.
    fn read(&self, input: Input, first: usize, out: &mut [T]);

    /// Fills `out` with what tells these rows apart in a draw. Override it if rows can move.
    fn identify(&self, first: usize, out: &mut [u32]) {
        for (identity, row) in out.iter_mut().zip(first as u32..) {
            *identity = row;
        }
    }
}

/// All that is the same for every row.
pub trait Source<T> {
    /// The value of a name that belongs to no scope.
    fn global(&self, input: Input) -> T;

    /// The key of the run and its clock, which every draw depends on.
    fn moment(&self) -> u32;

    /// Calls `visit` with the members of a collection.
    fn collection(&self, scope: Scope, visit: &mut dyn FnMut(&dyn Table<T>));
}

/// The single row of a formula that has no subject.
#[derive(Debug)]
pub struct Alone;

impl<T> Table<T> for Alone {
    fn rows(&self) -> usize {
        1
    }

    fn read(&self, _: Input, _: usize, _: &mut [T]) {
        unreachable!("a formula checked without a scope reads no row");
    }
}
