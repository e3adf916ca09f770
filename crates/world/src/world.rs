//! The world as the rest of Hexfolk holds it.

use std::cell::OnceCell;
use std::rc::Rc;

use hexfolk_formula::{LongMachine, Part};
use hexfolk_terms::{Digest, Instalment, Legend, Path, Question, Refusal, Why};

use crate::almanac::Almanac;
use crate::census::{By, Census, Residents};
use crate::coast::Coast;
use crate::read::{Kind, Reader};
use crate::rules::Rules;
use crate::state::State;
use crate::stops::Sound;
use crate::turn::{Trace, Turn};

/// A state with the rules that it runs by.
#[derive(Debug)]
pub struct World {
    pub(crate) state: State,
    pub(crate) rules: Rc<Rules>,
    pub(crate) coast: Rc<Coast>,
    /// Of the state as it is. A copy takes its own when first read, so keyframes hold none.
    pub(crate) census: OnceCell<Census>,
    pub(crate) sound: Sound,
    almanac: Rc<Almanac>,
    machine: LongMachine,
}

/// A copy shares the rules and whatever hex columns neither changes.
impl Clone for World {
    #[inline(never)]
    fn clone(&self) -> World {
        Instalment::World.enter();
        let copy = World::new(self.state.clone(), self.rules.clone(), self.coast.clone());
        World { almanac: self.almanac.clone(), ..copy }
    }
}

impl World {
    pub(crate) fn new(state: State, rules: Rc<Rules>, coast: Rc<Coast>) -> World {
        let almanac = Rc::new(Almanac::new(state.keys.land));
        let (census, sound, machine) = Default::default();
        World { state, rules, coast, census, sound, almanac, machine }
    }

    /// Turns so far.
    pub fn turn(&self) -> u32 {
        self.state.turn
    }

    /// Everyone alive.
    #[inline(never)]
    pub fn people(&self) -> f64 {
        Instalment::World.enter();
        self.reader().census.people(By::Identity).iter().sum::<f64>() + 0.0
    }

    /// Takes one turn.
    pub fn advance(&mut self) {
        self.advance_timed(&mut |_| {});
    }

    /// Takes one turn, and calls `lap` with each index of [`PHASES`](crate::PHASES) as it ends.
    #[inline(never)]
    pub fn advance_timed(&mut self, lap: &mut dyn FnMut(usize)) {
        Instalment::World.enter();
        self.changing(None).run(lap);
    }

    /// Takes one turn, and explains what a population did in it. One that the turn founded is
    /// explained by the migration that it came from, for which `parent` is needed.
    #[inline(never)]
    pub fn advance_traced(&mut self, population: u64, parent: u64) -> Option<Why> {
        Instalment::World.enter();
        let existed = self.state.populations.row(population).is_some();
        let mut trace = Trace { id: if existed { population } else { parent }, ..Trace::default() };
        self.changing(Some(&mut trace)).run(&mut |_| {});
        self.reader().why(population, trace)
    }

    /// The population that a living one came from, or itself if it was placed.
    pub fn parent(&self, population: u64) -> Option<u64> {
        Some(self.state.populations.parent[self.state.populations.row(population)?])
    }

    /// Adds the state's next part to a digest, and after the last gives the hash. Every field is
    /// named, so that a new one cannot be left out.
    #[inline(never)]
    #[rustfmt::skip]
    pub fn hash_more(&self, digest: &mut Digest) -> Option<u64> {
        Instalment::World.enter();
        let State {
            turn, keys, terrain, hexes, populations, identities, next_identity, fallen, origin,
            voyages, aftermaths,
        } = &self.state;
        let tail = (identities, next_identity, fallen, origin, voyages, aftermaths);
        digest.add_next(&[&(turn, keys, terrain), hexes, populations, &tail])
    }

    /// About how many bytes a fresh copy holds that no earlier copy does.
    #[inline(never)]
    pub fn weight(&self) -> usize {
        Instalment::World.enter();
        let State { hexes, terrain, populations, identities, fallen, .. } = &self.state;
        let columns = 4 * hexes.iter().filter(|column| Rc::strong_count(column) <= 2).count()
            + 3 * usize::from(Rc::strong_count(terrain) <= 2);
        columns * terrain.len()
            + populations.rows() * (29 + 8 * populations.values.len())
            + (identities.len() + fallen.len()) * 120
    }

    /// About what a turn costs, in the person-ticks of a village.
    pub fn work(&self) -> u32 {
        (4 * self.state.populations.rows() + self.state.terrain.len() / 16) as u32
    }

    /// The value of a formula that has no subject, such as `sum(populations, size)`.
    #[inline(never)]
    pub fn evaluate(&self, formula: &str) -> Result<f64, Refusal> {
        Instalment::World.enter();
        Ok(self.rules.lexicon.asked.ask(formula, self.vocabulary(), &self.reader())?.values()[0])
    }

    /// The same value, opened into its parts.
    #[inline(never)]
    pub fn explain(&self, formula: &str) -> Result<Part, Refusal> {
        Instalment::World.enter();
        Ok(self.rules.lexicon.asked.ask(formula, self.vocabulary(), &self.reader())?.explain(0))
    }

    /// A formula's value for each hex.
    pub fn survey(&self, formula: &str) -> Result<Vec<f64>, Refusal> {
        self.values(formula, Kind::Hexes)
    }

    /// A formula's value for each population, by [`Settlers::row`](crate::Settlers::row).
    pub fn poll(&self, formula: &str) -> Result<Vec<f64>, Refusal> {
        self.values(formula, Kind::Populations)
    }

    #[inline(never)]
    fn values(&self, formula: &str, kind: Kind) -> Result<Vec<f64>, Refusal> {
        Instalment::World.enter();
        let reader = self.reader();
        Ok(Question::new(
            formula,
            &self.rules.lexicon.vocabulary,
            &reader,
            kind.scope(),
            &reader.all(kind),
        )?
        .values())
    }

    /// Terrain, and then each property of hexes.
    #[inline(never)]
    pub fn hex_legends(&self) -> Vec<Legend> {
        Instalment::World.enter();
        let colours =
            self.rules.terrains.iter().map(|terrain| terrain.spec.colour.clone()).collect();
        let terrain =
            Legend::of_terrain(&Path::new("world.terrains"), &self.rules.roster.terrains, colours);
        [terrain]
            .into_iter()
            .chain(self.rules.hexes.iter().map(|rule| rule.legend.clone()))
            .collect()
    }

    /// The `wanted` names of a collection's members, if it has that collection.
    pub fn columns(
        &self,
        collection: &str,
        wanted: &dyn Fn(&str) -> bool,
    ) -> Option<Vec<hexfolk_formula::Column>> {
        self.vocabulary().columns(&self.reader(), collection, wanted)
    }

    /// The names that its formulas can use.
    pub fn vocabulary(&self) -> &hexfolk_formula::Vocabulary {
        &self.rules.lexicon.vocabulary
    }

    /// Each property of populations.
    #[inline(never)]
    pub fn population_legends(&self) -> Vec<Legend> {
        Instalment::World.enter();
        self.rules.populations.iter().map(|rule| rule.legend.clone()).collect()
    }

    pub(crate) fn reader(&self) -> Reader<'_> {
        let census = self.census.get_or_init(|| {
            Census::new(&self.state, self.rules.size, Rc::new(Residents::new(&self.state)))
        });
        Reader {
            state: &self.state,
            rules: &self.rules,
            coast: &self.coast,
            almanac: &self.almanac,
            census,
        }
    }

    pub(crate) fn changing<'a>(&'a mut self, trace: Option<&'a mut Trace>) -> Turn<'a> {
        let residents = self.reader().census.residents.clone();
        let World { state, rules, coast, census, almanac, machine, .. } = self;
        Turn {
            state,
            rules,
            coast,
            almanac,
            census: census.get_mut().expect("reading takes one"),
            residents,
            machine,
            trace,
        }
    }
}
