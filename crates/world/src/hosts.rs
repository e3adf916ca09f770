//! One population, as whoever visits it reads it and changes it.

use hexfolk_formula::{Part, Real};
use hexfolk_terms::{Instalment, Path, Question, Refusal, Subject, Text, heading};

use crate::globe::Point;
use crate::inspect::hex_colour;
use crate::read::Kind;
use crate::rules::Rules;
use crate::state::NONE;
use crate::world::World;

/// Aftermaths that are kept for drawing.
const MOST_AFTERMATHS: usize = 8;

/// Who a population is, and where.
#[derive(Clone, Debug)]
pub struct Hosts {
    /// The population's id.
    pub id: u64,
    /// Its identity's.
    pub identity: u64,
    /// Its identity's name.
    pub name: String,
    /// Its identity's colour, as `#rrggbb`.
    pub colour: String,
    /// Its hex.
    pub cell: u32,
    /// The middle of that.
    pub centre: Point,
    /// As in "Desert, 25.0° N 30.7° E".
    pub place: String,
    /// Text that follows from the world's seed and the hex alone.
    pub seed: String,
}

impl Rules {
    /// Checks a formula whose subject is a population.
    pub fn check_formula(&self, path: &Path, text: &Text) -> Result<(), Refusal> {
        path.formula(text, Some(Kind::Populations.scope()), &self.lexicon.vocabulary).map(drop)
    }

    /// The index of a property of populations.
    pub fn property(&self, path: &Path, name: &str) -> Result<usize, Refusal> {
        path.find("property of populations", name, &self.roster.populations)
    }
}

impl World {
    /// A population, the largest in a hex, or an identity's capital.
    #[inline(never)]
    pub fn hosts(&self, subject: Subject) -> Option<Hosts> {
        Instalment::World.enter();
        let (reader, populations) = (self.reader(), &self.state.populations);
        let sizes = &populations.values[self.rules.size];
        let row = match subject {
            Subject::Population(id) => populations.row(id)?,
            Subject::Identity(id) => reader.census.capitals[reader.identity_row(id)?].0 as usize,
            _ => {
                let residents = reader.census.residents.of(self.atlas().position(subject)?);
                residents.min_by(|&one, &other| sizes[other].total_cmp(&sizes[one]))?
            }
        };
        let (identity, cell) = (reader.identity_of(row), populations.cell[row]);
        let terrain = &self.rules.roster.terrains[self.state.terrain[cell as usize] as usize];
        Some(Hosts {
            id: populations.id[row],
            identity: identity.id,
            name: identity.name.to_string(),
            colour: hex_colour(identity.colour),
            cell,
            centre: self.rules.globe.centre(cell),
            place: format!("{}, {}", heading(terrain), reader.whereabouts(cell)),
            seed: format!("{:08x}-{cell}", self.state.keys.land),
        })
    }

    /// The largest population in the hex at a latitude and a longitude.
    pub fn hosts_at(&self, path: &Path, at: [f64; 2]) -> Result<Hosts, Refusal> {
        let cell = self.cell_at(path, at)?;
        self.hosts(Subject::Hex(cell)).ok_or_else(|| {
            path.refuse(format_args!("nobody lives at {}", self.reader().whereabouts(cell)))
        })
    }

    /// A formula's value for one population, opened into its parts.
    pub fn ask(&self, population: u64, formula: &str) -> Result<Part, Refusal> {
        let row = self.state.populations.row(population);
        let rows =
            [row.ok_or_else(|| Refusal(format!("there is no population {population}")))? as u32];
        let (reader, scope) = (self.reader(), Kind::Populations.scope());
        let table = reader.some(Kind::Populations, &rows);
        Ok(Question::new(formula, self.vocabulary(), &reader, scope, &table)?.explain(0))
    }

    /// Gives properties of a population new values, by their indexes. With less than one person
    /// left, it dies out.
    pub fn revise(&mut self, population: u64, values: &[(usize, f64)]) {
        let mut turn = self.changing(None);
        let populations = &mut turn.state.populations;
        let Some(row) = populations.row(population) else { return };
        let before = populations.values[turn.rules.size][row];
        for &(property, value) in values {
            populations.values[property][row] = value.normal();
        }
        let (mut after, cell) = (populations.values[turn.rules.size][row], populations.cell[row]);
        if after < 1.0 {
            (populations.identity[row], after) = (NONE, 0.0);
        }
        if after != before {
            let aftermaths = &mut turn.state.aftermaths;
            aftermaths.retain(|&(_, earlier, _)| earlier != cell);
            aftermaths.drain(..(aftermaths.len() + 1).saturating_sub(MOST_AFTERMATHS));
            aftermaths.push((turn.state.turn, cell, (after / before).normal()));
        }
        turn.recount();
    }

    /// What it runs by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }
}
