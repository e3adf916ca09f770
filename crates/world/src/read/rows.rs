//! The rows that formulas run over, and the value behind each name.

use std::array::from_fn;

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use hexfolk_formula::{BLOCK, Input, Real, Scope, Source, Table, draw};

use super::{Field, Global, Kind, Noise, OfHex, OfIdentity, OfJourney, OfPopulation, Reader, Side};
use crate::census::By;
use crate::globe::Globe;
use crate::state::NONE;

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

#[inline(always)]
fn gather<T>(indexes: &[u32], out: &mut [T], value: impl Fn(u32) -> T) {
    out.iter_mut().zip(indexes).for_each(|(out, &index)| *out = value(index));
}

/// Most of a turn is spent here. Eight at a time, the loop's own cost falls away.
#[inline(never)]
fn look_up<T: Copy, U: From<T>>(column: &[T], indexes: &[u32], out: &mut [U]) {
    let (eights, rest) = out.as_chunks_mut::<8>();
    for (out, indexes) in eights.iter_mut().zip(indexes.as_chunks::<8>().0) {
        macro_rules! each {
            ($($lane:literal)*) => { $(out[$lane] = column[indexes[$lane] as usize].into();)* };
        }
        each!(0 1 2 3 4 5 6 7);
    }
    gather(&indexes[8 * eights.len()..], rest, |index| column[index as usize].into());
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

    fn of_hex(self, fact: OfHex, cells: &[u32], out: &mut [f64]) {
        let (state, globe, inland) = (self.state, &*self.rules.globe, &self.coast.inland);
        let terrain = |cell: u32| state.terrain[cell as usize];
        match fact {
            OfHex::Id => gather(cells, out, f64::from),
            OfHex::Property(property) => look_up(&state.hexes[property], cells, out),
            OfHex::Tally(tally) => look_up(self.census.tally(By::Hex, tally), cells, out),
            OfHex::Terrain => gather(cells, out, |cell| terrain(cell).into()),
            OfHex::Fertility => gather(cells, out, |cell| {
                self.rules.terrains[terrain(cell) as usize].spec.fertility.into()
            }),
            OfHex::Land => gather(cells, out, |cell| f64::test(inland[cell as usize] > 0)),
            OfHex::Shore => gather(cells, out, |cell| f64::test(inland[cell as usize] == 1)),
            OfHex::Inland => {
                let spacing = globe.spacing();
                gather(cells, out, |cell| {
                    f64::from(inland[cell as usize].saturating_sub(1)) * spacing
                });
            }
            OfHex::Latitude => gather(cells, out, |cell| Globe::degrees(globe.centre(cell))[0]),
            OfHex::Longitude => gather(cells, out, |cell| Globe::degrees(globe.centre(cell))[1]),
            OfHex::Remoteness => gather(cells, out, |cell| {
                state.origin.map_or(0.0, |origin| globe.distance(origin, cell))
            }),
            OfHex::Noise(field) => {
                let key = draw::join(state.keys.land, field as u32);
                let (fractal, frequency, octaves) = match field {
                    Noise::Relief => (FractalType::FBm, 0.9, 6),
                    Noise::Ridges => (FractalType::Ridged, 1.6, 3),
                    Noise::Moisture => (FractalType::FBm, 2.0, 3),
                };
                let mut noise = FastNoiseLite::with_seed(key as i32 >> 1);
                noise.set_noise_type(Some(NoiseType::OpenSimplex2));
                noise.set_fractal_type(Some(fractal));
                noise.set_fractal_octaves(Some(octaves));
                noise.set_frequency(Some(frequency));
                let [dx, dy, dz] = [1, 2, 3].map(|site| 8.0 * draw::unit(key, site));
                gather(cells, out, |cell| {
                    let [x, y, z] = globe.centre(cell);
                    noise.get_noise_3d(x + dx, y + dy, z + dz).into()
                });
            }
        }
    }

    fn of_population(self, fact: OfPopulation, rows: &[u32], out: &mut [f64]) {
        let (populations, turn) = (&self.state.populations, self.state.turn);
        match fact {
            OfPopulation::Id => gather(rows, out, |row| populations.id[row as usize] as f64),
            OfPopulation::Property(property) => look_up(&populations.values[property], rows, out),
            OfPopulation::Age => {
                gather(rows, out, |row| (turn - populations.founded[row as usize]).into())
            }
            OfPopulation::Capital => {
                gather(rows, out, |row| f64::test(populations.capital[row as usize]))
            }
            OfPopulation::Distance => gather(rows, out, |row| {
                let (_, capital) =
                    self.census.capitals[populations.identity[row as usize] as usize];
                self.rules.globe.distance(capital, populations.cell[row as usize])
            }),
        }
    }

    fn of_identity(self, fact: OfIdentity, rows: &[u32], out: &mut [f64]) {
        let identity = |row: u32| &self.state.identities[row as usize];
        match fact {
            OfIdentity::Id => gather(rows, out, |row| identity(row).id as f64),
            OfIdentity::Tally(tally) => look_up(self.census.tally(By::Identity, tally), rows, out),
            OfIdentity::Age => {
                gather(rows, out, |row| (self.state.turn - identity(row).founded).into())
            }
            OfIdentity::Parent => gather(rows, out, |row| {
                identity(row).parent.as_ref().map_or(-1.0, |parent| parent.0 as f64)
            }),
            OfIdentity::Lineage => gather(rows, out, |row| identity(row).lineage.0 as f64),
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
    pub(super) fn ids(&self, side: Side, first: usize, out: &mut [u32]) {
        let (identities, ids) =
            (&self.reader.state.identities, &self.reader.state.populations.id[..]);
        self.side(side, first, out.len(), |kind, rows| match kind {
            Kind::Hexes => out.copy_from_slice(rows),
            Kind::Identities => gather(rows, out, |row| identities[row as usize].id as u32),
            _ => gather(rows, out, |row| ids[row as usize] as u32),
        });
    }

    /// Makes the rows' own ids those of their pairs.
    pub(super) fn add_other_ids(&self, first: usize, out: &mut [u32]) {
        let others = &mut [0; BLOCK][..out.len()];
        self.ids(Side::Other, first, others);
        for (own, &other) in out.iter_mut().zip(&*others) {
            *own = draw::mix(*own).wrapping_add(other);
        }
    }

    /// Calls `with` on the indexes of one side of some rows, and says what they index.
    #[inline]
    fn side(&self, side: Side, first: usize, count: usize, with: impl FnOnce(Kind, &[u32])) {
        match (side, self.own) {
            (Side::Other, _) => with(
                if self.kind == Kind::Journeys { Kind::Hexes } else { self.kind },
                &self.other[first..][..count],
            ),
            (Side::Own, Some(own)) => with(self.kind, &own[first..][..count]),
            (Side::Own, None) => {
                with(self.kind, &from_fn::<u32, BLOCK, _>(|lane| (first + lane) as u32)[..count])
            }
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
        let (populations, globe) = (&reader.state.populations, &*reader.rules.globe);
        match self.field(input) {
            Field::Yes => out.fill(1.0),
            Field::Population(_, OfPopulation::Property(property)) if self.own.is_none() => {
                out.copy_from_slice(&populations.values[property][first..][..count]);
            }
            Field::Population(side, fact) => {
                self.side(side, first, count, |_, rows| reader.of_population(fact, rows, out))
            }
            Field::Hex(side, fact) => self.side(side, first, count, |kind, rows| {
                if kind == Kind::Hexes {
                    return reader.of_hex(fact, rows, out);
                }
                let cells = &mut [0; BLOCK][..count];
                look_up(&populations.cell, rows, cells);
                reader.of_hex(fact, cells, out);
            }),
            Field::Identity(side, fact) => self.side(side, first, count, |kind, rows| {
                if kind == Kind::Identities {
                    return reader.of_identity(fact, rows, out);
                }
                let identities = &mut [0; BLOCK][..count];
                look_up(&populations.identity, rows, identities);
                reader.of_identity(fact, identities, out);
            }),
            Field::Journey(fact) => self.side(Side::Own, first, count, |_, rows| {
                let (targets, from) =
                    (&self.other[first..], |row: u32| populations.cell[row as usize]);
                match fact {
                    OfJourney::Kin => {
                        let kin = reader.census.kin();
                        pair(rows, targets, out, |row, target| {
                            kin.of(target, populations.identity[row as usize])
                        });
                    }
                    OfJourney::Sea => pair(rows, targets, out, |row, target| {
                        f64::test(!globe.touches(from(row), target))
                    }),
                    OfJourney::Distance => {
                        pair(rows, targets, out, |row, target| globe.distance(from(row), target))
                    }
                }
            }),
            Field::Global(_) => unreachable!("globals have no rows"),
        }
    }

    fn identify(&self, first: usize, out: &mut [u32]) {
        self.ids(Side::Own, first, out);
        if matches!(self.kind, Kind::Pairs | Kind::Journeys) {
            self.add_other_ids(first, out);
        }
    }
}
