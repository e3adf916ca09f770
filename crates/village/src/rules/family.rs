//! Species and the rules of family life, compiled.

use hexfolk_formula::Program;

use super::body::build;
use super::{Build, Compiler, Metabolism, Refusal, root};
use crate::read::Kind;
use crate::spec::{self, Hunger, Spec, Text};

#[derive(Debug)]
pub(crate) struct Species {
    /// A founder is of the species for which this is highest.
    pub founders: Program<f32>,
    /// Other species. Each must list the other.
    pub marries: Vec<usize>,
    pub speed: f32,
    pub hunger: Hunger,
    pub build: Option<Build>,
    pub wild: Option<Wild>,
}

#[derive(Debug)]
pub(crate) struct Wild {
    pub sprite: String,
    /// How many a settlement draws, and where they first appear.
    pub count: Program<f32>,
    pub place: Program<f32>,
}

#[derive(Debug)]
pub(crate) struct Family {
    pub spec: spec::Family,
    /// The stat that a meeting fills.
    pub need: usize,
    /// In ticks.
    pub pregnancy: u32,
}

pub(super) fn species(
    spec: &Spec,
    metabolism: Option<&Metabolism>,
    compiler: &mut Compiler,
) -> Result<Vec<Species>, Refusal> {
    let mut all = Vec::new();
    for (name, species) in spec.species.ordered(|species| species.order) {
        let path = root().at("species").at(name);
        let marries = species
            .marries
            .iter()
            .map(|other| path.at("marries").find("species", other, &compiler.roster.species));
        let marries = marries.collect::<Result<_, _>>()?;
        if species.hunger == Hunger::Body && species.body.is_none() {
            return Err(path
                .at("hunger")
                .refuse(format_args!("`{name}` has no `body` to get hungry with")));
        }
        let wild = match &species.wild {
            Some(wild) => Some(Wild {
                sprite: wild.sprite.clone(),
                count: compiler.occasional(
                    &path.at("wild.count"),
                    &wild.count,
                    Kind::Settlements,
                )?,
                place: compiler.once(&path.at("wild.where"), &wild.place, Kind::Hexes)?,
            }),
            None => None,
        };
        let founders = species.founders.clone().unwrap_or_else(|| Text("0".to_owned()));
        all.push(Species {
            founders: compiler.once(&path.at("founders"), &founders, Kind::People)?,
            speed: path.number("speed", species.speed.unwrap_or(1.0), 0.1..=4.0)?,
            hunger: species.hunger,
            build: species
                .body
                .as_ref()
                .map(|body| build(&path.at("body"), body, metabolism, compiler))
                .transpose()?,
            marries,
            wild,
        });
    }
    if all.first().is_some_and(|first| first.wild.is_some()) {
        return Err(root()
            .at("species")
            .refuse("the first in `order` must not be `wild`, since founders fall back on it"));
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
