//! The village as the rest of Hexfolk holds it.

use std::cell::RefCell;
use std::rc::Rc;

use hexfolk_formula::Part;
use hexfolk_terms::{Digest, Legend, Question, Task, Why};

use crate::generate::generate;
use crate::path::{Navigation, Paths};
use crate::read::{Kind, Members, Reader};
use crate::rules::{Refusal, Rules, root};
use crate::state::State;
use crate::systems::{Happenings, Machines, Scratch, Tick, Trace};

/// A state with the rules that it runs by.
#[derive(Debug)]
pub struct Village {
    pub(crate) state: State,
    pub(crate) rules: Rc<Rules>,
    pub(crate) navigation: Rc<Navigation>,
    pub(crate) paths: Paths,
    /// Apart from `paths`, so that drawing a route takes nothing from the walkers' budget.
    pub(crate) drawn_paths: RefCell<Paths>,
    pub(crate) scratch: Scratch,
    pub(crate) machines: Machines,
    pub(crate) happenings: Happenings,
}

/// A copy shares the rules and whatever land neither changes, and starts with cold caches.
impl Clone for Village {
    fn clone(&self) -> Village {
        Village::new(self.state.clone(), self.rules.clone(), self.navigation.clone())
    }
}

impl Village {
    fn new(state: State, rules: Rc<Rules>, navigation: Rc<Navigation>) -> Village {
        Village {
            state,
            rules,
            navigation,
            paths: Paths::default(),
            drawn_paths: RefCell::default(),
            scratch: Scratch::default(),
            machines: Machines::new(),
            happenings: Happenings::default(),
        }
    }

    /// The village at tick 0. It is refused if a settlement has no ground to stand on.
    pub fn found(rules: Rc<Rules>, seed: &str) -> Result<Village, Refusal> {
        Task::new(Village::founding(rules, seed)).finish()
    }

    /// The same, a slice at a time.
    pub async fn founding(rules: Rc<Rules>, seed: &str) -> Result<Village, Refusal> {
        let (state, navigation) = generate(&rules, seed).await?;
        Ok(Village::new(state, rules, navigation))
    }

    /// Ticks so far.
    pub fn tick(&self) -> u32 {
        self.state.tick
    }

    /// The living.
    pub fn people(&self) -> u32 {
        self.state.people.living
    }

    /// The dead.
    pub fn deaths(&self) -> u32 {
        self.state.deaths
    }

    /// Takes one tick.
    pub fn advance(&mut self) {
        self.advance_timed(&mut |_| {});
    }

    /// Takes one tick, and calls `lap` with each index of [`SYSTEMS`](crate::SYSTEMS) as it ends.
    pub fn advance_timed(&mut self, lap: &mut dyn FnMut(usize)) {
        let (tick, scratch) = self.split();
        tick.run(scratch, lap);
    }

    /// Takes one tick, a slice at a time.
    pub async fn advancing(&mut self) {
        let (tick, scratch) = self.split();
        tick.running(scratch).await;
    }

    /// The same, and it explains a person's decision if she makes one in it.
    pub async fn advancing_traced(&mut self, person: u32) -> Option<Why> {
        self.scratch.trace = Some(Trace { person, ..Trace::default() });
        self.advancing().await;
        let trace = self.scratch.trace.take()?;
        self.reader().why(trace)
    }

    /// The tick in which a living person took up her latest action.
    pub fn decided(&self, person: u32) -> Option<u32> {
        let people = &self.state.people;
        Some(people.decided[people.row(person)?]).filter(|&tick| tick > 0)
    }

    /// The hash of the whole state.
    pub fn hash(&self) -> u64 {
        Digest::whole(|digest| self.hash_more(digest))
    }

    /// Adds the state's next part to a digest, and after the last gives the hash.
    pub fn hash_more(&self, digest: &mut Digest) -> Option<u64> {
        self.state.hash_more(digest)
    }

    /// A copy made from the serialised state alone, with all that is derived made anew. It goes on
    /// exactly as the original does, which shows that the hash covers all that matters.
    pub fn round_trip(&self) -> Village {
        let bytes = postcard::to_vec(&self.state).expect("the state is plain data");
        let state = postcard::from_bytes(&bytes).expect("it has just been written");
        Village::revive(state, self.rules.clone())
    }

    /// Makes all that is derived from a state that has just been read.
    pub(crate) fn revive(mut state: State, rules: Rc<Rules>) -> Village {
        state.families.index();
        let navigation = Rc::new(Navigation::new(&state, &rules));
        Village::new(state, rules, navigation)
    }

    /// About how many bytes a fresh copy holds that no earlier copy does.
    pub fn weight(&self) -> usize {
        let State { people, land, nodes, buildings, settlements, graves, .. } = &self.state;
        let entries: usize =
            settlements.iter().map(|settlement| size_of_val(&settlement.entries[..]) + 160).sum();
        people.weight()
            + land.weight()
            + if Rc::strong_count(&self.navigation) <= 2 { self.navigation.weight() } else { 0 }
            + nodes.kind.len() * 30
            + buildings.len() * (100 + 20 * self.rules.items.len())
            + entries
            + graves.len() * 64
    }

    /// About what a tick costs, in people.
    pub fn work(&self) -> u32 {
        20 + (self.state.people.rows() + self.state.nodes.kind.len() / 16) as u32
    }

    /// The value of a formula that has no subject, such as `mean(people, hunger)`.
    pub fn evaluate(&self, formula: &str) -> Result<f64, Refusal> {
        Ok(self.rules.lexicon.asked.ask(formula, self.vocabulary(), &self.reader())?.values()[0])
    }

    /// The same value, opened into its parts.
    pub fn explain(&self, formula: &str) -> Result<Part, Refusal> {
        Ok(self.rules.lexicon.asked.ask(formula, self.vocabulary(), &self.reader())?.explain(0))
    }

    /// A formula's value for each hex.
    pub fn survey(&self, formula: &str) -> Result<Vec<f64>, Refusal> {
        let (reader, scope) = (self.reader(), Kind::Hexes.scope());
        Ok(Question::new(
            formula,
            &self.rules.lexicon.vocabulary,
            &reader,
            scope,
            &Members::of(reader, Kind::Hexes),
        )?
        .values())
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

    /// Terrain, and then each property of hexes.
    pub fn hex_legends(&self) -> Vec<Legend> {
        let colours =
            self.rules.terrains.iter().map(|terrain| terrain.look.colour().to_owned()).collect();
        let terrain =
            Legend::of_terrain(&root().at("land.terrains"), &self.rules.roster.terrains, colours);
        [terrain]
            .into_iter()
            .chain(self.rules.hexes.iter().map(|rule| rule.legend.clone()))
            .collect()
    }

    pub(crate) fn reader(&self) -> Reader<'_> {
        Reader { state: &self.state, rules: &self.rules }
    }

    pub(crate) fn split(&mut self) -> (Tick<'_>, &mut Scratch) {
        let Village { state, rules, navigation, paths, scratch, machines, happenings, .. } = self;
        (Tick { state, rules, navigation, paths, machines, happenings }, scratch)
    }
}
