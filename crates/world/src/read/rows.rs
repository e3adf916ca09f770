//! The rows that formulas run over, and the value behind each name.

use std::borrow::Cow;

use hexfolk_formula::{Input, LONG_BLOCK, Scope, Source, Table, draw};

use super::{Field, Global, Kind, OfHex, OfIdentity, OfJourney, OfPopulation, Reader, Side};
use crate::census::By;
use crate::column::{gather, look_up};
use crate::state::{Identity, NONE};

/// Rows of one kind.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    reader: Reader<'a>,
    kind: Kind,
    /// Hexes, populations or identities by their indexes; with none, all of them.
    own: Option<&'a [u32]>,
    /// For each of `own`: the other population's row, or the target hex.
    other: &'a [u32],
}

/// Which rows of a column are wanted.
#[derive(Clone, Copy)]
enum Indexes<'a> {
    Any(&'a [u32]),
    /// The first, and how many in all.
    Run(usize, usize),
}

impl<'a> Indexes<'a> {
    fn list(self) -> Cow<'a, [u32]> {
        match self {
            Indexes::Any(list) => list.into(),
            Indexes::Run(first, count) => (first as u32..(first + count) as u32).collect(),
        }
    }

    #[inline(always)]
    fn convert<T: Copy, U>(self, column: &[T], out: &mut [U], convert: impl Fn(T) -> U) {
        match self {
            Indexes::Any(list) => look_up(column, list, out, convert),
            Indexes::Run(first, count) => {
                let values = &column[first..][..count];
                out.iter_mut().zip(values).for_each(|(out, &value)| *out = convert(value));
            }
        }
    }

    #[inline(never)]
    fn read<T: Copy, U: From<T>>(self, column: &[T], out: &mut [U]) {
        self.convert(column, out, U::from);
    }
}

/// No id needs the top bit, and a signed number converts in one instruction.
#[inline(always)]
fn number(id: u64) -> f64 {
    id as i64 as f64
}

#[inline(always)]
fn pair(rows: &[u32], targets: &[u32], out: &mut [f64], value: impl Fn(u32, u32) -> f64) {
    out.iter_mut()
        .zip(rows.iter().zip(targets))
        .for_each(|(out, (&row, &target))| *out = value(row, target));
}

impl<'a> Reader<'a> {
    pub fn all(self, kind: Kind) -> Rows<'a> {
        Rows { reader: self, kind, own: None, other: &[] }
    }

    pub fn some(self, kind: Kind, own: &'a [u32]) -> Rows<'a> {
        self.paired(kind, own, &[])
    }

    pub fn paired(self, kind: Kind, own: &'a [u32], other: &'a [u32]) -> Rows<'a> {
        Rows { reader: self, kind, own: Some(own), other }
    }

    fn of_hex(self, fact: OfHex, at: Indexes, out: &mut [f64]) {
        let (state, globe, inland) = (self.state, &*self.rules.globe, &self.coast.inland);
        let terrain = |cell: u32| state.terrain[cell as usize];
        match fact {
            OfHex::Id => gather(&at.list(), out, f64::from),
            OfHex::Property(property) => at.read(&state.hexes[property], out),
            OfHex::Tally(tally) => at.read(self.census.tally(By::Hex, tally), out),
            OfHex::Terrain => at.read(&state.terrain, out),
            OfHex::Fertility => gather(&at.list(), out, |cell| {
                self.rules.terrains[terrain(cell) as usize].spec.fertility.into()
            }),
            OfHex::Land => at.convert(inland, out, |steps| u8::from(steps > 0).into()),
            OfHex::Shore => at.convert(inland, out, |steps| u8::from(steps == 1).into()),
            OfHex::Inland => {
                let spacing = globe.spacing();
                gather(&at.list(), out, |cell| {
                    f64::from(inland[cell as usize].saturating_sub(1)) * spacing
                });
            }
            OfHex::Remoteness => match state.origin {
                Some(origin) => globe.distances(&[origin; LONG_BLOCK], &at.list(), out),
                None => out.fill(0.0),
            },
            OfHex::Fixed(fact) => self.almanac.read(fact, globe, &at.list(), out),
        }
    }

    fn of_population(self, fact: OfPopulation, at: Indexes, out: &mut [f64]) {
        let (populations, turn) = (&self.state.populations, self.state.turn);
        match fact {
            OfPopulation::Id => at.convert(&populations.id, out, number),
            OfPopulation::Property(property) => at.read(&populations.values[property], out),
            OfPopulation::Age => {
                at.convert(&populations.founded, out, |founded| (turn - founded).into())
            }
            OfPopulation::Capital => {
                at.convert(&populations.capital, out, |capital| u8::from(capital).into())
            }
            OfPopulation::Distance => {
                let [mut identities, mut seats, mut cells] = [[0; LONG_BLOCK]; 3];
                let (identities, count) = (&mut identities[..out.len()], out.len());
                at.read(&populations.identity, identities);
                look_up(&self.census.capitals, identities, &mut seats[..count], |(_, seat)| seat);
                at.read(&populations.cell, &mut cells[..count]);
                self.rules.globe.distances(&seats, &cells, out);
            }
        }
    }

    fn of_identity(self, fact: OfIdentity, at: Indexes, out: &mut [f64]) {
        let value = |identity: &Identity| match fact {
            OfIdentity::Id => number(identity.id),
            OfIdentity::Age => (self.state.turn - identity.founded).into(),
            OfIdentity::Parent => identity.parent.as_ref().map_or(-1.0, |parent| number(parent.0)),
            OfIdentity::Lineage => number(identity.lineage.0),
            OfIdentity::Tally(_) => unreachable!("the census has those"),
        };
        let identities = &self.state.identities[..];
        match fact {
            OfIdentity::Tally(tally) => at.read(self.census.tally(By::Identity, tally), out),
            // Most often many rows share a few.
            _ if identities.len() < out.len() => {
                at.read(&Vec::from_iter(identities.iter().map(value)), out)
            }
            _ => gather(&at.list(), out, |row| value(&identities[row as usize])),
        }
    }

    fn of_journey(self, fact: OfJourney, at: Indexes, targets: &[u32], out: &mut [f64]) {
        let (populations, globe) = (&self.state.populations, &*self.rules.globe);
        let own = &mut [0; LONG_BLOCK][..out.len()];
        let is_kin = matches!(fact, OfJourney::Kin);
        at.read(if is_kin { &populations.identity } else { &populations.cell }, own);
        match fact {
            OfJourney::Kin => self.census.kin(&targets[..own.len()], own, out),
            OfJourney::Sea => pair(own, targets, out, |home, target| {
                u8::from(!globe.touches(home, target)).into()
            }),
            OfJourney::Distance => globe.distances(own, targets, out),
        }
    }
}

impl Source<f64> for Reader<'_> {
    fn global(&self, input: Input) -> f64 {
        let Field::Global(global) = self.rules.lexicon.fields[input.0 as usize] else {
            unreachable!("only globals have no scope")
        };
        match global {
            Global::Turn => self.state.turn.into(),
            Global::Year => self.rules.year(self.state.turn),
            Global::YearsPerTurn => self.rules.spec.years_per_turn,
            Global::Spacing => self.rules.globe.spacing(),
        }
    }

    fn moment(&self) -> u32 {
        draw::join(self.state.keys.formulas, self.state.turn)
    }

    /// Within a phase, some rows of populations may have ended.
    fn collection(&self, scope: Scope, visit: &mut dyn FnMut(&dyn Table<f64>)) {
        let identities = &self.state.populations.identity;
        if Kind::of(scope) == Kind::Populations && identities.contains(&NONE) {
            let living: Vec<u32> = (0..)
                .zip(identities)
                .filter(|(_, identity)| **identity != NONE)
                .map(|(row, _)| row)
                .collect();
            return visit(&self.some(Kind::Populations, &living));
        }
        visit(&self.all(Kind::of(scope)));
    }
}

impl Rows<'_> {
    pub(super) fn field(&self, input: Input) -> Field {
        self.reader.rules.lexicon.fields[input.0 as usize]
    }

    /// What tells one side's rows apart in a draw.
    fn ids(&self, side: Side, first: usize, out: &mut [u32]) {
        let (identities, ids) =
            (&self.reader.state.identities, &self.reader.state.populations.id[..]);
        self.side(side, first, out.len(), |kind, rows| match kind {
            Kind::Hexes => out.copy_from_slice(&rows.list()),
            Kind::Identities => gather(&rows.list(), out, |row| identities[row as usize].id as u32),
            _ => rows.convert(ids, out, |id| id as u32),
        });
    }

    /// What tells pairs apart in a draw is the sum of two halves, one from each side.
    pub(super) fn own_halves(&self, first: usize, out: &mut [u32]) {
        self.ids(Side::Own, first, out);
        out.iter_mut().for_each(|id| *id = draw::mix(*id));
    }

    pub(super) fn add_other_halves(&self, first: usize, out: &mut [u32]) {
        let mut ids;
        let others = if self.kind == Kind::Journeys {
            &self.other[first..]
        } else {
            ids = [0; LONG_BLOCK];
            self.ids(Side::Other, first, &mut ids[..out.len()]);
            &ids
        };
        out.iter_mut().zip(others).for_each(|(own, &other)| *own = own.wrapping_add(other));
    }

    /// Calls `with` on the indexes of one side of some rows, and says what they index.
    #[inline]
    fn side(&self, side: Side, first: usize, count: usize, with: impl FnOnce(Kind, Indexes)) {
        match (side, self.own) {
            (Side::Other, _) => with(
                if self.kind == Kind::Journeys { Kind::Hexes } else { self.kind },
                Indexes::Any(&self.other[first..][..count]),
            ),
            (Side::Own, Some(own)) => with(self.kind, Indexes::Any(&own[first..][..count])),
            (Side::Own, None) => with(self.kind, Indexes::Run(first, count)),
        }
    }
}

impl Table<f64> for Rows<'_> {
    fn rows(&self) -> usize {
        let state = self.reader.state;
        self.own.map(<[u32]>::len).unwrap_or(match self.kind {
            Kind::Hexes => state.terrain.len(),
            Kind::Identities => state.identities.len(),
            _ => state.populations.rows(),
        })
    }

    fn read(&self, input: Input, first: usize, out: &mut [f64]) {
        let (reader, count) = (self.reader, out.len());
        let populations = &reader.state.populations;
        match self.field(input) {
            Field::Yes => out.fill(1.0),
            Field::Population(side, fact) => {
                self.side(side, first, count, |_, rows| reader.of_population(fact, rows, out))
            }
            Field::Hex(side, fact) => self.side(side, first, count, |kind, rows| {
                if kind == Kind::Hexes {
                    return reader.of_hex(fact, rows, out);
                }
                let cells = &mut [0; LONG_BLOCK][..count];
                rows.read(&populations.cell, cells);
                reader.of_hex(fact, Indexes::Any(cells), out);
            }),
            Field::Identity(side, fact) => self.side(side, first, count, |kind, rows| {
                if kind == Kind::Identities {
                    return reader.of_identity(fact, rows, out);
                }
                let identities = &mut [0; LONG_BLOCK][..count];
                rows.read(&populations.identity, identities);
                reader.of_identity(fact, Indexes::Any(identities), out);
            }),
            Field::Journey(fact) => self.side(Side::Own, first, count, |_, rows| {
                reader.of_journey(fact, rows, &self.other[first..], out)
            }),
            Field::Global(_) => unreachable!("globals have no rows"),
        }
    }

    fn identify(&self, first: usize, out: &mut [u32]) {
        if matches!(self.kind, Kind::Pairs | Kind::Journeys) {
            self.own_halves(first, out);
            self.add_other_halves(first, out);
        } else {
            self.ids(Side::Own, first, out);
        }
    }
}
