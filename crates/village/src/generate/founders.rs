//! Brings people into a village: its founders, and anyone who is placed later.

use std::ops::Range;

use hexfolk_formula::{Machine, Program, blocks, draw};
use hexfolk_terms::pause;
use hexx::Vec2;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;

use crate::grid::Cell;
use crate::names::Name;
use crate::read::{Kind, Members};
use crate::rules::HUGE;
use crate::state::NONE;
use crate::systems::Tick;

/// Draws for a founder's place before she is put on the plaza.
const TRIES: usize = 24;

impl Tick<'_> {
    pub(super) async fn add_founders(&mut self, rng: &mut ChaCha8Rng) {
        let (grid, layout, scatter) = (self.state.land.grid, self.rules.layout, self.rules.scatter);
        for settlement in 0..self.rules.spec.settlements {
            pause().await;
            let plaza = self.reader().plaza(settlement);
            let corner = grid.col_row(layout.cell(settlement, [0, 0]));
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
                self.admit(settlement, cell, offset, false);
            }
        }
        let everyone = 0..self.state.people.rows();
        self.give_pasts(everyone.clone());
        for settlement in 0..self.rules.spec.settlements {
            pause().await;
            self.form_households(settlement);
        }
        pause().await;
        self.endow(everyone.clone());
        for rows in blocks(everyone) {
            pause().await;
            self.rouse(rows);
        }
    }

    /// Marries some, gives the young to couples who could be their parents, and houses whom it can.
    fn form_households(&mut self, settlement: u32) {
        let members = Vec::from_iter(
            self.state.settlements[settlement as usize].members.iter().map(|&row| row as usize),
        );
        if let Some(family) = &self.rules.family {
            self.match_make(settlement, family.spec.married);
            let generation = f64::from(self.rules.spec.person.adult) * self.rules.calendar.year;
            let mut wives = Vec::from_iter(
                members.iter().copied().filter(|&row| self.reader().name_at(row).sex() == 0),
            );
            for &child in &members {
                let (reader, born) = (self.reader(), &self.state.people.born);
                let could = |(place, &wife): (usize, &usize)| {
                    let husband = reader.partner(wife).filter(|_| !reader.is_adult(child))?;
                    (born[wife].max(born[husband]) + generation <= born[child])
                        .then_some((place, husband))
                };
                if let Some((place, father)) = wives.iter().enumerate().find_map(could) {
                    let name = reader.name_at(father);
                    self.state.adopt(child, wives[place], (self.state.people.id[father], name));
                    wives.rotate_left(place + 1);
                }
            }
        }
        let (houses, mut next) = (self.state.settlements[settlement as usize].houses.clone(), 0);
        for &row in members.iter().filter(|_| self.rules.family.is_some()) {
            if self.state.people.home[row] == NONE
                && self.state.people.partner[row] != NONE
                && self.reader().name_at(row).sex() == 0
            {
                self.rehouse(row, 0);
            }
        }
        // The single fill the last houses first, which leaves room in the couples'.
        for row in members {
            next += houses
                .iter()
                .rev()
                .skip(next)
                .take_while(|&&house| self.reader().free_beds(house) <= 0)
                .count();
            if let (NONE, Some(&house)) =
                (self.state.people.home[row], houses.iter().rev().nth(next))
            {
                self.move_in(row, house);
            }
        }
    }

    /// Adds a row with a name, and with no home.
    pub fn admit(&mut self, settlement: u32, cell: Cell, offset: Vec2, wild: bool) -> usize {
        let state = &mut *self.state;
        let people = &mut state.people;
        let row = people.add(state.land.grid.centre(cell) + offset, wild);
        (people.settlement[row], people.cell[row], people.family[row]) =
            (settlement, cell, people.id[row]);
        people.name[row] = Name::of(state.keys.names, people.id[row]).0 as u16;
        state.settlements[settlement as usize].roll(wild).push(row as u32);
        row
    }

    /// Gives new rows who were not born here their ages and species.
    pub fn give_pasts(&mut self, rows: Range<usize>) {
        let rules = self.rules;
        for (row, years) in rows.clone().zip(self.values(&rules.age, rows.clone())) {
            let years = if years.is_nan() { 0.0 } else { years.clamp(0.0, 1e4) };
            self.state.people.born[row] =
                f64::from(self.state.tick) - f64::from(years) * rules.calendar.year;
        }
        let mut best = vec![f32::NEG_INFINITY; rows.len()];
        for (index, species) in
            (0..).zip(&rules.species).filter(|(_, species)| species.wild.is_none())
        {
            for ((row, fit), best) in
                rows.clone().zip(self.values(&species.founders, rows.clone())).zip(&mut best)
            {
                if fit > *best {
                    (self.state.people.species[row], *best) = (index, fit);
                }
            }
        }
    }

    pub fn size_packs(&mut self, rows: Range<usize>) {
        for (row, weight) in rows.clone().zip(self.values(&self.rules.pack, rows)) {
            self.state.people.capacity[row] = if weight > 0.01 { weight.min(HUGE) } else { 0.01 };
        }
    }

    /// Gives new rows their stats, the day's news and a first look around.
    pub fn awaken(&mut self, rows: Range<usize>) {
        self.endow(rows.clone());
        self.rouse(rows);
    }

    fn endow(&mut self, rows: Range<usize>) {
        self.size_packs(rows.clone());
        (0..self.rules.stats.all.len()).for_each(|stat| self.start_stat(stat, rows.clone()));
        self.embody(rows, true);
    }

    fn rouse(&mut self, rows: Range<usize>) {
        let mut nodes = Vec::new();
        for row in rows {
            self.state.people.title[row] = self.reader().earned_title(row);
            self.enter(row, self.state.people.cell[row], &mut nodes);
            if !self.state.people.wild[row] {
                self.consult(row);
            }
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

    pub fn values(&self, program: &Program<f32>, rows: Range<usize>) -> Vec<f32> {
        let (mut machine, mut values, reader) = (Machine::default(), Vec::new(), self.reader());
        machine.begin(program, &reader);
        blocks(rows).for_each(|block| {
            values.extend(machine.run(program, &Members::of(reader, Kind::People), block).get(0))
        });
        values
    }
}
