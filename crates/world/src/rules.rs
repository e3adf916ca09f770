//! A [`Spec`] checked and compiled.

use std::rc::Rc;

use hexfolk_formula::{Formula, Program, Scope};
use hexfolk_terms::{
    Instalment, Ledger, Legend, Named, Path, Property, Refusal, Rule, Stops, Text, When,
};

use crate::globe::Globe;
use crate::read::{Kind, Lexicon};
use crate::spec::{self, Spec};

/// The property that every population has, and the one that lets it go to sea.
pub(crate) const SIZE: &str = "size";
const SEAMIGRATE: &str = "seamigrate";

/// Of each kind: they bound the memory that hexes and populations take.
const MOST_PROPERTIES: usize = 48;

/// Past this many, migrants found no new population.
pub(crate) const MOST_POPULATIONS: usize = 500_000;

/// A formula, kept for explaining, and its program.
pub(crate) type Compiled = (Formula, Program<f64>);

#[derive(Debug)]
pub(crate) struct Terrain {
    pub spec: spec::Terrain,
    pub colour: u32,
    pub place: Program<f64>,
}

/// The names in each collection, in the order of their indexes.
#[derive(Debug)]
pub(crate) struct Roster {
    pub terrains: Vec<String>,
    pub hexes: Vec<String>,
    pub populations: Vec<String>,
}

/// What a world runs by. It never changes: an edit compiles new rules.
#[derive(Debug)]
pub struct Rules {
    pub(crate) spec: Spec,
    pub(crate) globe: Rc<Globe>,
    pub(crate) roster: Roster,
    pub(crate) lexicon: Lexicon,
    pub(crate) terrains: Vec<Terrain>,
    pub(crate) hexes: Vec<Rule<f64>>,
    pub(crate) populations: Vec<Rule<f64>>,
    pub(crate) size: usize,
    pub(crate) seamigrate: Option<usize>,
    pub(crate) score: Compiled,
    pub(crate) share: Compiled,
    pub(crate) join: Compiled,
    pub(crate) dominance: Compiled,
    pub(crate) split: Compiled,
    /// One output for each property.
    pub(crate) merge: Program<f64>,
    pub(crate) stops: Stops,
}

/// Compiles formulas, and counts their work as if all the land had two populations in each hex.
struct Compiler<'a> {
    lexicon: &'a Lexicon,
    hexes: u64,
    ledger: Ledger,
}

impl Compiler<'_> {
    fn members(hexes: u64, scope: Scope) -> u64 {
        match Kind::of(scope) {
            Kind::Hexes => hexes,
            Kind::Identities => 1_000,
            Kind::Populations | Kind::Pairs => hexes * 2 / 3,
            Kind::Journeys => hexes * 4,
        }
    }

    fn charge(
        &mut self,
        path: &Path,
        program: &Program<f64>,
        kind: Kind,
        when: When,
    ) -> Result<(), Refusal> {
        let members = |scope| Compiler::members(self.hexes, scope);
        self.ledger.charge(path, program.work(members(kind.scope()), &members), when)
    }

    fn compile(
        &mut self,
        path: Path,
        text: &Text,
        kind: Kind,
        when: When,
    ) -> Result<Compiled, Refusal> {
        let formula = path.formula(text, Some(kind.scope()), &self.lexicon.vocabulary)?;
        let program = Program::new([&formula]);
        self.charge(&path, &program, kind, when)?;
        Ok((formula, program))
    }

    fn properties(
        &mut self,
        path: Path,
        spec: &Named<Property>,
        kind: Kind,
    ) -> Result<Vec<Rule<f64>>, Refusal> {
        path.at_most(spec.0.len(), MOST_PROPERTIES)?;
        let rules = Rule::all(
            &path,
            spec,
            kind == Kind::Populations,
            kind.scope(),
            &self.lexicon.vocabulary,
        )?;
        for rule in &rules {
            self.charge(&path, &rule.start.1, kind, When::Once)?;
            rule.formula
                .iter()
                .try_for_each(|(_, program)| self.charge(&path, program, kind, When::EachStep))?;
        }
        Ok(rules)
    }

    /// Sizes add, and the rest take the mean weighted by size, unless they say otherwise.
    fn merge(&mut self, populations: &[Rule<f64>], size: usize) -> Result<Program<f64>, Refusal> {
        let mut formulas = Vec::new();
        for (index, Rule { legend: Legend { name, path, .. }, spec, .. }) in
            populations.iter().enumerate()
        {
            let usual = if index == size {
                "size + other.size".to_owned()
            } else {
                format!("wavg({name}, other.{name}, size, other.size)")
            };
            let text = spec.merge.clone().unwrap_or(Text(usual));
            formulas.push(
                self.compile(Path::new(path).at("merge"), &text, Kind::Pairs, When::EachStep)?.0,
            );
        }
        Ok(Program::new(&formulas))
    }
}

impl Rules {
    /// Checks every number, name and formula.
    #[inline(never)]
    pub fn new(spec: Spec) -> Result<Rc<Rules>, Refusal> {
        Instalment::World.enter();
        let root = Path::new("world");
        let globe = Globe::of(spec.resolution).ok_or_else(|| {
            root.at("resolution").refuse(format_args!("{} is not 2, 3 or 4", spec.resolution))
        })?;
        root.number("start_year", spec.start_year as f32, -1e10..=1e10)?;
        root.number("years_per_turn", spec.years_per_turn as f32, 0.001..=1e6)?;
        root.at("imports").at_most(spec.imports.0.len(), MOST_PROPERTIES)?;
        spec.identities.names(&root.at("identities"), |founder| founder.order)?;
        let roster = Roster {
            terrains: spec.terrains.names(&root.at("terrains"), |terrain| terrain.order)?,
            hexes: spec.hexes.names(&root.at("hexes"), |property| property.order)?,
            populations: spec
                .populations
                .names(&root.at("populations"), |property| property.order)?,
        };
        let size = root.at("populations").find("property", SIZE, &roster.populations)?;
        let lexicon = Lexicon::new(&roster, size)?;
        let mut compiler =
            Compiler { lexicon: &lexicon, hexes: globe.count() as u64, ledger: Ledger::default() };

        let mut terrains = Vec::new();
        for (name, terrain) in spec.terrains.ordered(|terrain| terrain.order) {
            let path = root.at("terrains").at(name);
            path.number("fertility", terrain.fertility, -1e9..=1e9)?;
            let (_, place) =
                compiler.compile(path.at("where"), &terrain.place, Kind::Hexes, When::Once)?;
            terrains.push(Terrain {
                colour: path.at("colour").colour(&terrain.colour)?,
                place,
                spec: terrain.clone(),
            });
        }
        if terrains.iter().all(|terrain| terrain.spec.water) {
            return Err(root.at("terrains").refuse("at least one must not be `water`"));
        }
        let hexes = compiler.properties(root.at("hexes"), &spec.hexes, Kind::Hexes)?;
        let populations =
            compiler.properties(root.at("populations"), &spec.populations, Kind::Populations)?;
        let dominance = spec.join.dominance.clone().unwrap_or(Text(SIZE.to_owned()));
        let mut rule = |key, text, kind| compiler.compile(root.at(key), text, kind, When::EachStep);
        let (score, share) = (
            rule("migration.score", &spec.migration.score, Kind::Journeys)?,
            rule("migration.share", &spec.migration.share, Kind::Journeys)?,
        );
        let (join, dominance) = (
            rule("join.when", &spec.join.when, Kind::Pairs)?,
            rule("join.dominance", &dominance, Kind::Pairs)?,
        );
        let split = rule("split.when", &spec.split.when, Kind::Populations)?;
        let merge = compiler.merge(&populations, size)?;

        let range = |name: &str| {
            let mut rules = [(Kind::Populations, &populations), (Kind::Hexes, &hexes)]
                .into_iter()
                .flat_map(|(kind, rules)| rules.iter().map(move |rule| (kind, rule)));
            rules
                .find(|(_, rule)| rule.legend.name.to_lowercase() == name)
                .map(|(kind, rule)| (kind.scope(), rule.legend.range))
        };
        let members = |scope| Compiler::members(globe.count() as u64, scope);
        let stops = Stops::new(
            &root.at("stops"),
            &spec.stops,
            &lexicon.vocabulary,
            &range,
            (&mut compiler.ledger, &members),
        )?;
        let seamigrate =
            roster.populations.iter().position(|name| name.eq_ignore_ascii_case(SEAMIGRATE));
        Ok(Rc::new(Rules {
            spec,
            globe,
            roster,
            lexicon,
            terrains,
            hexes,
            populations,
            size,
            seamigrate,
            score,
            share,
            join,
            dominance,
            split,
            merge,
            stops,
        }))
    }

    pub(crate) fn year(&self, turn: u32) -> f64 {
        self.spec.start_year + f64::from(turn) * self.spec.years_per_turn
    }
}
