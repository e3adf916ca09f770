//! Totals and averages by hex and by identity, as they stood when it was taken.
//!
//! It copies the columns and adds up each only when something first reads it.

use std::cell::OnceCell;

use crate::state::{NONE, Populations, State};

/// Who is in each hex: a chain of rows, in id order.
#[derive(Debug)]
pub(crate) struct Residents {
    first: Vec<u32>,
    next: Vec<u32>,
}

impl Residents {
    /// Leaves out the rows that have ended.
    pub fn new(state: &State) -> Residents {
        let populations = &state.populations;
        let (mut first, mut next) =
            (vec![NONE; state.terrain.len()], vec![NONE; populations.rows()]);
        for row in (0..populations.rows()).rev().filter(|&row| populations.identity[row] != NONE) {
            next[row] = std::mem::replace(&mut first[populations.cell[row] as usize], row as u32);
        }
        Residents { first, next }
    }

    #[inline]
    pub fn of(&self, cell: u32) -> impl Iterator<Item = usize> {
        self.chain(self.first[cell as usize])
    }

    /// The hexes that hold more than one, in the order of their first rows.
    pub fn shared<'a>(&'a self, populations: &'a Populations) -> impl Iterator<Item = u32> + 'a {
        let rows = (0..).zip(&self.next).zip(&populations.cell);
        rows.filter(|((row, next), cell)| (**next != NONE) & (self.first[**cell as usize] == *row))
            .map(|(_, &cell)| cell)
    }

    /// Those who share a hex with `row` and come after it.
    #[inline]
    pub fn after(&self, row: usize) -> impl Iterator<Item = usize> {
        self.chain(self.next[row])
    }

    #[inline]
    fn chain(&self, mut row: u32) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let next = *self.next.get(row as usize)?;
            Some(std::mem::replace(&mut row, next) as usize)
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum By {
    Hex,
    Identity,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Tally {
    Count,
    Total(usize),
    /// Weighted by size, but for size itself.
    Mean(usize),
}

#[derive(Debug)]
pub(crate) struct Census {
    pub residents: Residents,
    /// By [`By`]: each row's hex or identity, and how many of those there are.
    groups: [(Vec<u32>, usize); 2],
    values: Vec<Vec<f64>>,
    size: usize,
    tallies: Vec<OnceCell<Vec<f64>>>,
    /// By identity: the row and hex of its capital.
    pub capitals: Vec<(u32, u32)>,
}

impl Census {
    /// `size` is the index of that property. No row may have ended.
    pub fn new(state: &State, size: usize) -> Census {
        let populations = &state.populations;
        let mut capitals = vec![(0, 0); state.identities.len()];
        for row in (0..populations.rows()).filter(|&row| populations.capital[row]) {
            capitals[populations.identity[row] as usize] = (row as u32, populations.cell[row]);
        }
        Census {
            residents: Residents::new(state),
            groups: [
                (populations.cell.clone(), state.terrain.len()),
                (populations.identity.clone(), state.identities.len()),
            ],
            values: populations.values.clone(),
            size,
            tallies: vec![OnceCell::new(); 2 * (1 + 2 * populations.values.len())],
            capitals,
        }
    }

    /// One figure for each hex, or each identity.
    pub fn tally(&self, by: By, tally: Tally) -> &[f64] {
        let slot = match tally {
            Tally::Count => 0,
            Tally::Total(property) => 1 + 2 * property,
            Tally::Mean(property) => 2 + 2 * property,
        };
        self.tallies[2 * slot + by as usize].get_or_init(|| {
            let sizes = &self.values[self.size];
            let (sums, weights) = match tally {
                Tally::Count => return self.add_up(by, sizes.iter().map(|_| 1.0)),
                Tally::Total(property) => {
                    return self.add_up(by, self.values[property].iter().copied());
                }
                Tally::Mean(property) if property == self.size => {
                    (self.people(by).to_vec(), self.tally(by, Tally::Count))
                }
                Tally::Mean(property) => (
                    self.add_up(
                        by,
                        self.values[property].iter().zip(sizes).map(|(v, size)| v * size),
                    ),
                    self.people(by),
                ),
            };
            sums.iter()
                .zip(weights)
                .map(|(sum, &weight)| if weight == 0.0 { 0.0 } else { sum / weight })
                .collect()
        })
    }

    pub fn people(&self, by: By) -> &[f64] {
        self.tally(by, Tally::Total(self.size))
    }

    /// The people of one identity in one hex.
    #[inline]
    pub fn kin(&self, cell: u32, identity: u32) -> f64 {
        let row = self
            .residents
            .of(cell)
            .find(|&row| self.groups[By::Identity as usize].0[row] == identity);
        row.map_or(0.0, |row| self.values[self.size][row])
    }

    fn add_up(&self, by: By, values: impl Iterator<Item = f64>) -> Vec<f64> {
        let (groups, count) = &self.groups[by as usize];
        let mut sums = vec![0.0; *count];
        groups.iter().zip(values).for_each(|(&group, value)| sums[group as usize] += value);
        sums
    }
}
