//! Brings people into a village: its founders, and anyone who is placed later.

use std::ops::Range;

use hexfolk_formula::{Machine, Program, blocks, draw};
use hexx::Vec2;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;

use crate::grid::Cell;
use crate::read::{Kind, Members};
use crate::systems::Tick;

/// Draws for a founder's place before she is put on the plaza.
const TRIES: usize = 24;

impl Tick<'_> {
    pub(super) fn add_founders(&mut self, rng: &mut ChaCha8Rng) {
        let (grid, layout, scatter) = (self.state.land.grid, self.rules.layout, self.rules.scatter);
        for settlement in 0..self.rules.spec.settlements {
            let plaza = self.state.buildings
                [self.state.settlements[settlement as usize].centre as usize]
                .door;
            let corner = grid.col_row(layout.cell(settlement, [0, 0]));
            let mut house = 0;
            for _ in 0..self.rules.spec.people {
                let near = |rng: &mut ChaCha8Rng, axis: usize| {
                    let middle = (grid.col_row(plaza)[axis] - corner[axis]) as f32;
                    let (low, high) = (
                        (middle - scatter) as u32,
                        ((middle + scatter) as u32 + 1).min(layout.territory[axis]),
                    );
                    low + draw::below(rng.next_u32(), high - low)
                };
                let mut cells =
                    (0..TRIES).map(|_| layout.cell(settlement, [near(rng, 0), near(rng, 1)]));
                let cell =
                    cells.find(|&cell| self.navigation.connects(plaza, cell)).unwrap_or(plaza);
                let offset =
                    Vec2::from([1, 2].map(|site| 0.6 * draw::unit(rng.next_u32(), site) - 0.3));
                self.admit(settlement, cell, offset, &mut house);
            }
        }
        self.awaken(0..self.state.people.rows());
    }

    /// Adds a row, with the first free bed from the settlement's `house`th house on.
    pub fn admit(&mut self, settlement: u32, cell: Cell, offset: Vec2, house: &mut usize) -> usize {
        let state = &mut *self.state;
        let row = state.people.add(state.land.grid.centre(cell) + offset);
        (state.people.settlement[row], state.people.cell[row]) = (settlement, cell);
        let settlement = &mut state.settlements[settlement as usize];
        settlement.members.push(row as u32);
        while let Some(&id) = settlement.houses.get(*house) {
            let building = &mut state.buildings[id as usize];
            if building.residents < self.rules.buildings[building.kind as usize].spec.beds {
                building.residents += 1;
                state.people.home[row] = id;
                break;
            }
            *house += 1;
        }
        row
    }

    /// Gives new rows their ages and stats, the day's news and a first look around.
    pub fn awaken(&mut self, rows: Range<usize>) {
        let rules = self.rules;
        for (row, years) in rows.clone().zip(self.values(&rules.age, rows.clone())) {
            let years = if years.is_nan() { 0.0 } else { years.clamp(0.0, 1e4) };
            self.state.people.born[row] =
                f64::from(self.state.tick) - f64::from(years) * rules.calendar.year;
        }
        (0..rules.stats.all.len()).for_each(|stat| self.start_stat(stat, rows.clone()));
        let mut nodes = Vec::new();
        for row in rows {
            self.state.people.title[row] = self.reader().earned_title(row);
            self.enter(row, self.state.people.cell[row], &mut nodes);
            self.consult(row);
            self.state.people.pondering.push(row as u32);
        }
    }

    pub fn start_stat(&mut self, index: usize, rows: Range<usize>) {
        let stat = &self.rules.stats.all[index];
        for (row, start) in rows.clone().zip(self.values(&stat.start, rows)) {
            let (people, value) = (&mut self.state.people, stat.range.add(0.0, start));
            (people.stats[index][row], people.innate[index][row]) = (value, value);
        }
    }

    fn values(&self, program: &Program<f32>, rows: Range<usize>) -> Vec<f32> {
        let (mut machine, mut values, reader) = (Machine::default(), Vec::new(), self.reader());
        machine.begin(program, &reader);
        blocks(rows).for_each(|block| {
            values.extend(machine.run(program, &Members::of(reader, Kind::People), block).get(0))
        });
        values
    }
}
