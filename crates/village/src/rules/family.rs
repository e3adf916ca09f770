//! Species and the rules of family life, compiled.

use hexfolk_formula::Program;

use super::{Compiler, Refusal, root};
use crate::read::Kind;
use crate::spec::{self, Spec};

#[derive(Debug)]
pub(crate) struct Species {
    /// A founder is of the species for which this is highest.
    pub founders: Program<f32>,
    /// Other species. Each must list the other.
    pub marries: Vec<usize>,
}

#[derive(Debug)]
pub(crate) struct Family {
    pub spec: spec::Family,
    /// The stat that a meeting fills.
    pub need: usize,
    /// In ticks.
    pub pregnancy: u32,
}

pub(super) fn species(spec: &Spec, compiler: &mut Compiler) -> Result<Vec<Species>, Refusal> {
    let mut all = Vec::new();
    for (name, species) in spec.species.ordered(|species| species.order) {
        let path = root().at("species").at(name);
        let marries = species
            .marries
            .iter()
            .map(|other| path.at("marries").find("species", other, &compiler.roster.species));
        let marries = marries.collect::<Result<_, _>>()?;
        all.push(Species {
            founders: compiler.once(&path.at("founders"), &species.founders, Kind::People)?,
            marries,
        });
    }
    Ok(all)
}

pub(super) fn family(
    family: &spec::Family,
    day: u32,
    compiler: &Compiler,
) -> Result<Family, Refusal> {
    let path = root().at("family");
    for (key, chance) in
        [("married", family.married), ("conception", family.conception), ("twins", family.twins)]
    {
        path.number(key, chance, 0.0..=1.0)?;
    }
    path.number("weddings_per_day", family.weddings_per_day, 0.0..=1e4)?;
    path.whole("largest_birth", family.largest_birth, 1..=12)?;
    Ok(Family {
        need: path.at("need").find("need", &family.need, &compiler.roster.stats)?,
        pregnancy: (path.number("pregnancy_days", family.pregnancy_days, 0.0..=400.0)? * day as f32)
            as u32,
        spec: family.clone(),
    })
}
