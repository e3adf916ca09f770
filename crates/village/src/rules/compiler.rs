//! Compiles a scenario's formulas, with their paths in any error, and counts the work they ask for.

use std::ops::RangeInclusive;

use hexfolk_formula::{Alone, Formula, Input, Machine, Program, Scope, Source, Table, Vocabulary};

use super::{Layout, Path, Refusal};
use crate::read::{Kind, Lexicon};
use crate::spec::{Named, Spec, Text};

/// Indexes are stored as bytes, with room for a mark such as `IDLE`.
const MOST_ENTRIES: usize = 200;

/// Cells in the columns that all people have, which bounds their memory.
const MOST_VALUES: u64 = 40_000_000;

/// Formula operations, each on one row: in a tick, and in founding a village.
const MOST_WORK: [u64; 2] = [200_000_000, 3_000_000_000];

/// The names in each collection, in the order of their indexes.
#[derive(Debug)]
pub(crate) struct Roster {
    pub stats: Vec<String>,
    pub items: Vec<String>,
    pub actions: Vec<String>,
    /// The first is for those who have earned none.
    pub titles: Vec<String>,
    pub terrains: Vec<String>,
    pub nodes: Vec<String>,
    pub buildings: Vec<String>,
}

pub(crate) struct Compiler {
    pub roster: Roster,
    pub lexicon: Lexicon,
    founding: Founding,
    hexes: u64,
    work: [u64; 2],
}

fn names<T>(
    key: &str,
    entries: &Named<T>,
    order: fn(&T) -> Option<i32>,
) -> Result<Vec<String>, Refusal> {
    distinct(
        &Path::root().at(key),
        entries.ordered(order).into_iter().map(|(name, _)| name.to_owned()).collect(),
    )
}

fn distinct(path: &Path, names: Vec<String>) -> Result<Vec<String>, Refusal> {
    path.at_most(names.len(), MOST_ENTRIES)?;
    for (index, name) in names.iter().enumerate() {
        if path.find("", name, &names)? != index {
            return Err(
                path.refuse(format_args!("`{name}` is named twice; names ignore letter case"))
            );
        }
    }
    Ok(names)
}

impl Compiler {
    pub fn new(spec: &Spec, layout: Layout) -> Result<Compiler, Refusal> {
        let root = Path::root();
        let stats = super::stat::listed(spec).map(|(_, name, _)| name.to_owned()).collect();
        let earned = names("titles", &spec.titles, |title| title.order)?;
        let roster = Roster {
            stats: distinct(&root.at("stats"), stats)?,
            items: names("items", &spec.items, |item| item.order)?,
            actions: names("actions", &spec.actions, |action| action.order)?,
            titles: distinct(
                &root.at("titles"),
                [vec![spec.titling.otherwise.clone()], earned].concat(),
            )?,
            terrains: names("land.terrains", &spec.land.terrains, |terrain| terrain.order)?,
            nodes: names("nodes", &spec.nodes, |node| node.order)?,
            buildings: names("buildings", &spec.buildings, |building| building.order)?,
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
        Ok(Compiler { roster, lexicon, founding, hexes: layout.grid.area() as u64, work: [0; 2] })
    }

    pub fn formula(&self, path: &Path, text: &Text, scope: Scope) -> Result<Formula, Refusal> {
        Formula::new(&text.0, &path.0, Some(scope), &self.lexicon.vocabulary)
            .map_err(|error| path.refuse(error))
    }

    /// A program that may run for every person in every tick, `each` times.
    pub fn ticking<'a>(
        &mut self,
        path: &Path,
        formulas: impl IntoIterator<Item = &'a Formula>,
        each: u64,
    ) -> Result<Program<f32>, Refusal> {
        self.charge(path, Program::new(formulas), self.founding.people() * each, 0)
    }

    /// A program that runs once over a collection, as the village is founded.
    pub fn once(&mut self, path: &Path, text: &Text, kind: Kind) -> Result<Program<f32>, Refusal> {
        let program = Program::new([&self.formula(path, text, kind.scope())?]);
        self.charge(path, program, self.members(kind.scope()), 1)
    }

    /// About how many a collection holds.
    fn members(&self, scope: Scope) -> u64 {
        match Kind::of(scope) {
            Kind::Hexes => self.hexes,
            Kind::Nodes | Kind::Buildings => self.hexes / 16,
            Kind::Memories => self.founding.people() * 8,
            Kind::People | Kind::Settlements => self.founding.people().max(1),
        }
    }

    fn charge(
        &mut self,
        path: &Path,
        program: Program<f32>,
        rows: u64,
        account: usize,
    ) -> Result<Program<f32>, Refusal> {
        self.work[account] += program.work(rows, &|scope| self.members(scope));
        let (work, most, when) =
            (self.work[account], MOST_WORK[account], ["in each tick", "to set up"][account]);
        if work > most {
            return Err(path.refuse(format_args!(
                "the formulas would take {work} operations {when}, and the limit is {most}; \
                 shorten them or use fewer people"
            )));
        }
        Ok(program)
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
        machine.begin(&program, &self.founding);
        path.number(key, machine.run(&program, &Alone, 0..1).get(0)[0], range)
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
