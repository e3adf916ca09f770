//! Totals and averages by hex and by identity, as they stood when it was taken.
//!
//! It copies the columns and adds up each only when something first reads it.

use std::cell::OnceCell;
use std::ops::Range;

use crate::state::{NONE, State};

/// Who is in each hex.
#[derive(Debug)]
pub(crate) struct Residents {
    /// By hex: where its rows begin in `rows`. One more entry ends the last.
    starts: Vec<u32>,
    /// By hex, and within one in id order.
    rows: Vec<u32>,
}

impl Residents {
    /// Leaves out the rows that have ended.
    pub fn new(state: &State) -> Residents {
        let populations = &state.populations;
        let living = || (0..populations.rows()).filter(|&row| populations.identity[row] != NONE);
        let (mut starts, mut end) = (vec![0; state.terrain.len() + 1], 0);
        living().for_each(|row| starts[populations.cell[row] as usize] += 1);
        for start in &mut starts {
            end += *start;
            *start = end;
        }
        let mut rows = vec![0; end as usize];
        for row in living().rev() {
            let start = &mut starts[populations.cell[row] as usize];
            *start -= 1;
            rows[*start as usize] = row as u32;
        }
        Residents { starts, rows }
    }

    /// Every row, hex by hex.
    pub fn by_hex(&self) -> &[u32] {
        &self.rows
    }

    #[inline]
    fn span(&self, cell: u32) -> Range<usize> {
        self.starts[cell as usize] as usize..self.starts[cell as usize + 1] as usize
    }

    pub fn of(&self, cell: u32) -> impl Iterator<Item = usize> {
        self.rows[self.span(cell)].iter().map(|&row| row as usize)
    }

    /// The rows of each hex that holds more than one.
    pub fn shared(&self) -> impl Iterator<Item = &[u32]> {
        self.starts
            .windows(2)
            .filter(|ends| ends[1] - ends[0] > 1)
            .map(|ends| &self.rows[ends[0] as usize..ends[1] as usize])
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
    /// The identity and size of each of the residents, and then two blanks.
    settlers: OnceCell<Vec<(u32, f64)>>,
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
            settlers: OnceCell::new(),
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

    /// Who lives where, in the form that is quickest to ask of.
    pub fn kin(&self) -> Kin<'_> {
        let (identities, sizes) = (&self.groups[By::Identity as usize].0, &self.values[self.size]);
        let rows =
            self.residents.rows.iter().map(|&row| (identities[row as usize], sizes[row as usize]));
        Kin {
            residents: &self.residents,
            settlers: self.settlers.get_or_init(|| rows.chain([(NONE, 0.0); 2]).collect()),
        }
    }

    fn add_up(&self, by: By, values: impl Iterator<Item = f64>) -> Vec<f64> {
        let (groups, count) = &self.groups[by as usize];
        let mut sums = vec![0.0; *count];
        groups.iter().zip(values).for_each(|(&group, value)| sums[group as usize] += value);
        sums
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Kin<'a> {
    residents: &'a Residents,
    settlers: &'a [(u32, f64)],
}

impl Kin<'_> {
    /// The people of an identity in a hex.
    #[inline(always)]
    pub fn of(self, cell: u32, identity: u32) -> f64 {
        let span = self.residents.span(cell);
        let size = |&(theirs, size): &(u32, f64), there: bool| {
            f64::from_bits(size.to_bits() * u64::from(there & (theirs == identity)))
        };
        // Few hexes hold more than two, and those two are looked at without a branch.
        match span.len() {
            count @ ..=2 => {
                size(&self.settlers[span.start], count > 0)
                    + size(&self.settlers[span.start + 1], count > 1)
            }
            _ => self.settlers[span].iter().map(|settler| size(settler, true)).sum(),
        }
    }
}
