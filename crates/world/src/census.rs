//! Totals and averages by hex and by identity, as they stood when it was taken.
//!
//! It copies the columns and adds up each only when something first reads it.

use std::cell::OnceCell;
use std::hint::select_unpredictable;
use std::rc::Rc;

use crate::column::{pick, picked, seldom};
use crate::state::{NONE, Populations, State};

/// Who is in each hex.
#[derive(Debug)]
pub(crate) struct Residents {
    /// By hex: where its rows begin in `rows`. One more entry ends the last.
    starts: Vec<u32>,
    /// By hex, and within one in id order.
    rows: Vec<u32>,
    /// By row.
    cells: Vec<u32>,
}

impl Residents {
    /// Leaves out the rows that have ended.
    pub fn new(state: &State) -> Residents {
        let (populations, hexes) = (&state.populations, state.terrain.len());
        // Those that have ended are counted in one more hex, which is then cut off.
        let place = |(&cell, &identity)| if identity == NONE { hexes as u32 } else { cell };
        let cells = Vec::from_iter(populations.cell.iter().zip(&populations.identity).map(place));
        let (mut starts, mut end) = (vec![0; hexes + 1], 0);
        cells.iter().for_each(|&cell| starts[cell as usize] += 1);
        for start in &mut starts {
            end += *start;
            *start = end;
        }
        let mut rows = vec![0; cells.len()];
        for (row, &cell) in cells.iter().enumerate().rev() {
            let start = &mut starts[cell as usize];
            *start -= 1;
            rows[*start as usize] = row as u32;
        }
        rows.truncate(starts[hexes] as usize);
        Residents { starts, rows, cells }
    }

    /// Whether every row is where it was, and none has ended.
    pub fn describes(&self, state: &State) -> bool {
        let Populations { cell, identity, .. } = &state.populations;
        let same = |same: bool, (one, other): (&u32, &u32)| same & (one == other);
        self.cells.len() == cell.len()
            && self.cells.iter().zip(cell).fold(true, same)
            && !identity.contains(&NONE)
    }

    /// Every row, hex by hex.
    pub fn by_hex(&self) -> &[u32] {
        &self.rows
    }

    pub fn of(&self, cell: u32) -> impl Iterator<Item = usize> {
        let [start, end] = [cell, cell + 1].map(|cell| self.starts[cell as usize] as usize);
        self.rows[start..end].iter().map(|&row| row as usize)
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
    pub residents: Rc<Residents>,
    /// Each row's identity.
    identities: Vec<u32>,
    values: Vec<Vec<f64>>,
    size: usize,
    tallies: Vec<OnceCell<Vec<f64>>>,
    /// The identities and the sizes of the residents, each followed by three blanks.
    settlers: OnceCell<(Vec<u32>, Vec<f64>)>,
    /// By identity: the row and hex of its capital.
    pub capitals: Vec<(u32, u32)>,
}

impl Census {
    /// `size` is the index of that property. No row may have ended.
    pub fn new(state: &State, size: usize, residents: Rc<Residents>) -> Census {
        let populations = &state.populations;
        let mut capitals = vec![(0, 0); state.identities.len()];
        for row in seldom(&populations.capital, |capital| capital) {
            capitals[populations.identity[row] as usize] = (row as u32, populations.cell[row]);
        }
        Census {
            residents,
            identities: populations.identity.clone(),
            values: populations.values.clone(),
            size,
            tallies: vec![OnceCell::new(); 2 * (1 + 2 * populations.values.len())],
            settlers: OnceCell::new(),
            capitals,
        }
    }

    /// Takes it anew. Its old columns go first, so that the new ones take memory that is in cache.
    pub fn retake(&mut self, state: &State, residents: Rc<Residents>) {
        (self.identities, self.values, self.tallies, self.settlers) = Default::default();
        *self = Census::new(state, self.size, residents);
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
            let (mut sums, weights) = match tally {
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
            for (sum, &weight) in sums.iter_mut().zip(weights) {
                let mean = *sum / weight;
                *sum = if weight == 0.0 { 0.0 } else { mean };
            }
            sums
        })
    }

    pub fn people(&self, by: By) -> &[f64] {
        self.tally(by, Tally::Total(self.size))
    }

    /// Fills `out` with the people of each identity in each hex.
    #[inline(never)]
    pub fn kin(&self, cells: &[u32], wanted: &[u32], out: &mut [f64]) {
        let (identities, sizes) = self.settlers.get_or_init(|| {
            let rows = self.residents.by_hex();
            let (mut identities, mut sizes) =
                (vec![NONE; rows.len() + 3], vec![0.0; rows.len() + 3]);
            pick(&self.identities, rows, &mut identities[..rows.len()]);
            pick(&self.values[self.size], rows, &mut sizes[..rows.len()]);
            (identities, sizes)
        });
        let (starts, blank) = (&self.residents.starts, sizes.len() as u32 - 1);
        let (mut places, ends) = (picked(starts, cells), picked(&starts[1..], cells));
        // Few hexes hold more than two, and those two are looked at without a branch.
        for _ in 0..2 {
            let found = picked(identities, &places);
            for (place, (found, wanted)) in places.iter_mut().zip(found.iter().zip(wanted)) {
                *place += u32::from(found != wanted);
            }
        }
        for (place, (&end, &wanted)) in places.iter_mut().zip(ends.iter().zip(wanted)) {
            while (*place < end) & (identities[*place as usize] != wanted) {
                *place += 1;
            }
            *place = select_unpredictable(*place < end, *place, blank);
        }
        pick(sizes, &places, out);
    }

    fn add_up(&self, by: By, values: impl Iterator<Item = f64>) -> Vec<f64> {
        let (groups, count) = match by {
            By::Hex => (&self.residents.cells, self.residents.starts.len() - 1),
            By::Identity => (&self.identities, self.capitals.len()),
        };
        let mut sums = vec![0.0; count];
        groups.iter().zip(values).for_each(|(&group, value)| sums[group as usize] += value);
        sums
    }
}
