//! Compiles a scenario's formulas, with their paths in any error, and counts the work they ask for.

use std::ops::RangeInclusive;

use hexfolk_formula::{Alone, Formula, Input, Machine, Program, Scope, Source, Table, Vocabulary};

use hexfolk_terms::{Ledger, Rule, Stops, When};

use super::{HUGE, Layout, Path, Refusal, Stats, root};
use crate::read::{Kind, Lexicon};
use crate::spec::{Named, Spec, Text};

/// Cells in the columns that all people have, which bounds their memory.
const MOST_VALUES: u64 = 40_000_000;

/// Each takes four bytes a hex.
const MOST_PROPERTIES: usize = 24;

/// The names in each collection, in the order of their indexes.
#[derive(Debug)]
pub(crate) struct Roster {
    pub stats: Vec<String>,
    pub items: Vec<String>,
    pub actions: Vec<String>,
    /// The first is for those who have earned none.
    pub titles: Vec<String>,
    pub terrains: Vec<String>,
    pub hexes: Vec<String>,
    pub jobs: Vec<String>,
    /// At least one.
    pub species: Vec<String>,
    pub nodes: Vec<String>,
    pub buildings: Vec<String>,
    pub parts: Vec<String>,
    pub conditions: Vec<String>,
}

pub(crate) struct Compiler {
    pub roster: Roster,
    pub lexicon: Lexicon,
    size: Size,
    ledger: Ledger,
}

impl Compiler {
    pub fn new(spec: &Spec, layout: Layout) -> Result<Compiler, Refusal> {
        let root = root();
        let stats = super::stat::listed(spec).map(|(_, name, _)| name.to_owned()).collect();
        let earned = spec.titles.names(&root.at("titles"), |title| title.order)?;
        let roster = Roster {
            stats: root.at("stats").distinct(stats)?,
            items: spec.items.names(&root.at("items"), |item| item.order)?,
            actions: spec.actions.names(&root.at("actions"), |action| action.order)?,
            titles: root
                .at("titles")
                .distinct([vec![spec.titling.otherwise.clone()], earned].concat())?,
            terrains: spec
                .land
                .terrains
                .names(&root.at("land.terrains"), |terrain| terrain.order)?,
            hexes: spec.hexes.names(&root.at("hexes"), |property| property.order)?,
            jobs: spec.jobs.names(&root.at("jobs"), |job| job.order)?,
            species: Some(spec.species.names(&root.at("species"), |species| species.order)?)
                .filter(|names| !names.is_empty())
                .unwrap_or_else(|| vec!["human".to_owned()]),
            nodes: spec.nodes.names(&root.at("nodes"), |node| node.order)?,
            buildings: spec.buildings.names(&root.at("buildings"), |building| building.order)?,
            parts: match &spec.metabolism {
                Some(metabolism) => {
                    metabolism.parts.names(&root.at("metabolism.parts"), |part| part.order)?
                }
                None => Vec::new(),
            },
            conditions: spec
                .conditions
                .names(&root.at("conditions"), |condition| condition.order)?,
        };
        let founding = Founding([spec.people, spec.settlements]);
        let values = founding.people()
            * (2 * (roster.stats.len() + roster.items.len()) + roster.actions.len()) as u64;
        if values > MOST_VALUES {
            let cause = format!(
                "they would hold {values} stats, items and targets, and the limit is {MOST_VALUES}"
            );
            return Err(root.at("people").refuse(cause));
        }
        let lexicon = Lexicon::new(spec, &roster)?;
        Ok(Compiler {
            roster,
            lexicon,
            size: Size { founding, hexes: layout.grid.area() as u64 },
            ledger: Ledger::default(),
        })
    }

    pub fn formula(&self, path: &Path, text: &Text, scope: Scope) -> Result<Formula, Refusal> {
        path.formula(text, Some(scope), &self.lexicon.vocabulary)
    }

    /// A program that may run for so many rows in one tick.
    pub fn ticking<'a>(
        &mut self,
        path: &Path,
        formulas: impl IntoIterator<Item = &'a Formula>,
        rows: u64,
    ) -> Result<Program<f32>, Refusal> {
        let program = Program::new(formulas);
        self.charge(path, &program, rows, When::EachStep)?;
        Ok(program)
    }

    /// About how many a collection holds.
    pub fn members(&self, kind: Kind) -> u64 {
        self.size.members(kind.scope())
    }

    /// The people whose turn it is, when each has one in every `period` ticks.
    pub fn one_in(&self, period: u32) -> u64 {
        self.members(Kind::People).div_ceil(period.max(1).into())
    }

    /// A program that runs once over a collection, as the village is founded.
    pub fn once(&mut self, path: &Path, text: &Text, kind: Kind) -> Result<Program<f32>, Refusal> {
        self.all_once(path, &[self.formula(path, text, kind.scope())?], kind)
    }

    /// The same for several formulas, which share what they read.
    pub fn all_once(
        &mut self,
        path: &Path,
        formulas: &[Formula],
        kind: Kind,
    ) -> Result<Program<f32>, Refusal> {
        let program = Program::new(formulas);
        self.charge(path, &program, self.size.members(kind.scope()), When::Once)?;
        Ok(program)
    }

    fn charge(
        &mut self,
        path: &Path,
        program: &Program<f32>,
        rows: u64,
        when: When,
    ) -> Result<(), Refusal> {
        self.ledger.charge(path, program.work(rows, &|scope| self.size.members(scope)), when)
    }

    pub fn properties(&mut self, spec: &Spec) -> Result<Vec<Rule<f32>>, Refusal> {
        let path = root().at("hexes");
        path.at_most(spec.hexes.0.len(), MOST_PROPERTIES)?;
        let rules =
            Rule::all(&path, &spec.hexes, false, Kind::Hexes.scope(), &self.lexicon.vocabulary)?;
        for rule in &rules {
            self.charge(&path, &rule.start.1, self.size.hexes, When::Once)?;
            rule.formula.iter().try_for_each(|(_, program)| {
                self.charge(&path, program, self.size.hexes, When::EachStep)
            })?;
        }
        Ok(rules)
    }

    pub fn conditions(&mut self, spec: &Spec) -> Result<Vec<Rule<f32>>, Refusal> {
        let (path, settlements) = (root().at("conditions"), u64::from(spec.settlements));
        let rules = Rule::all(
            &path,
            &spec.conditions,
            false,
            Kind::Settlements.scope(),
            &self.lexicon.vocabulary,
        )?;
        for (_, program) in rules.iter().flat_map(|rule| rule.formula.iter().chain([&rule.start])) {
            self.charge(&path, program, settlements, When::EachStep)?;
        }
        Ok(rules)
    }

    /// Stats, each with a number to add to it that is at least `least`.
    pub fn gains(
        &self,
        path: &Path,
        gains: &Named<f32>,
        least: f32,
    ) -> Result<Vec<(usize, f32)>, Refusal> {
        let gain = |(stat, gain): &(String, f32)| {
            Ok((
                path.find("need", stat, &self.roster.stats)?,
                path.number(stat, *gain, least..=HUGE)?,
            ))
        };
        gains.0.iter().map(gain).collect()
    }

    /// A program that runs over a collection now and then, however the village has grown.
    pub fn occasional(
        &mut self,
        path: &Path,
        text: &Text,
        kind: Kind,
    ) -> Result<Program<f32>, Refusal> {
        let formula = self.formula(path, text, kind.scope())?;
        self.ticking(path, [&formula], self.members(kind))
    }

    pub fn stops(
        &mut self,
        spec: &Spec,
        stats: &Stats,
        hexes: &[Rule<f32>],
    ) -> Result<Stops, Refusal> {
        let range = |name: &str| {
            let stats = stats
                .all
                .iter()
                .map(|stat| (Kind::People, [stat.range.min, stat.range.max].map(f64::from)))
                .zip(&self.roster.stats);
            let mut all = stats.chain(
                hexes.iter().map(|rule| ((Kind::Hexes, rule.legend.range), &rule.legend.name)),
            );
            all.find(|(_, known)| known.to_lowercase() == name)
                .map(|((kind, range), _)| (kind.scope(), range))
        };
        let members = |scope| self.size.members(scope);
        Stops::new(
            &root().at("stops"),
            &spec.stops,
            &self.lexicon.vocabulary,
            &range,
            (&mut self.ledger, &members),
        )
    }

    /// A number that may depend on the size of the village, and on nothing else.
    pub fn quantity(
        &self,
        path: &Path,
        key: &str,
        text: &Text,
        range: RangeInclusive<f32>,
    ) -> Result<f32, Refusal> {
        let mut vocabulary = Vocabulary::default();
        vocabulary.add(None, "founders", Input(0), None);
        vocabulary.add(None, "settlements", Input(1), None);
        let formula = Formula::new(&text.0, key, None, &vocabulary)
            .map_err(|error| path.at(key).refuse(error))?;
        let (program, mut machine) = (Program::new([&formula]), Machine::default());
        machine.begin(&program, &self.size.founding);
        path.number(key, machine.run(&program, &Alone, 0..1).get(0)[0], range)
    }
}

struct Size {
    founding: Founding,
    hexes: u64,
}

impl Size {
    /// About how many a collection holds.
    fn members(&self, scope: Scope) -> u64 {
        match Kind::of(scope) {
            Kind::Hexes => self.hexes,
            Kind::Nodes | Kind::Buildings => self.hexes / 16,
            Kind::Memories | Kind::Bonds => self.founding.people() * 8,
            Kind::Settlements => self.founding.0[1].into(),
            Kind::People | Kind::Beasts | Kind::Piles => self.founding.people().max(1),
        }
    }
}

/// People in each settlement, and settlements.
struct Founding([u32; 2]);

impl Founding {
    fn people(&self) -> u64 {
        u64::from(self.0[0] * self.0[1])
    }
}

impl Source<f32> for Founding {
    fn global(&self, input: Input) -> f32 {
        self.0[input.0 as usize] as f32
    }

    fn moment(&self) -> u32 {
        0
    }

    fn collection(&self, _: Scope, _: &mut dyn FnMut(&dyn Table<f32>)) {
        unreachable!("a quantity's vocabulary has no collections");
    }
}
