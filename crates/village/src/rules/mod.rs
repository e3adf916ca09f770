//! A [`Spec`] checked and compiled: names become indexes, and formulas become programs.

mod action;
mod body;
mod building;
mod compiler;
mod family;
mod kinds;
mod layout;
mod nature;
mod recipe;
mod stat;
mod workflow;

use std::rc::Rc;

use hexfolk_formula::Program;

pub(crate) use action::{Action, Actions, Aim, CLAIMANTS, Candidates, Want};
pub(crate) use body::{Build, Metabolism, PartKind, Status};
pub(crate) use building::{BuildingKind, Job, Store};
pub(crate) use compiler::{Compiler, Roster};
pub(crate) use family::{Family, Species};
pub(crate) use hexfolk_terms::{Path, Refusal, Task, pause};
use hexfolk_terms::{Rule, Stops};
pub(crate) use kinds::{Item, NodeKind, Placing, Terrain};
pub(crate) use layout::{Layout, MOST_PEOPLE};
pub(crate) use recipe::Recipe;
pub(crate) use stat::{Group, Stats, Title};
pub(crate) use workflow::{Change, Deed, MOST_CHANGES, Step};

use crate::clock::{Calendar, TICK, ticks};
use crate::read::{Kind, Lexicon};
use crate::spec::{Notice, Spec};
use crate::state::MOST_FINDS;

/// The bound on any plain amount, rate or score. `f32` still counts single units well past it.
pub(crate) const HUGE: f32 = 1e6;

/// The bound on any span of time, in seconds.
pub(crate) const LONG: f32 = 86_400.0;

/// What a village runs by. It never changes: an edit compiles new rules.
#[derive(Debug)]
pub struct Rules {
    /// Its plain numbers are in range, and are read from here.
    pub(crate) spec: Spec,
    pub(crate) roster: Roster,
    pub(crate) lexicon: Lexicon,
    pub(crate) colour: Option<u32>,
    pub(crate) calendar: Calendar,
    pub(crate) layout: Layout,
    pub(crate) stats: Stats,
    pub(crate) titles: Vec<Title>,
    pub(crate) actions: Actions,
    pub(crate) items: Vec<Item>,
    pub(crate) terrains: Vec<Terrain>,
    /// Its outputs say where each terrain lies.
    pub(crate) terrain_places: Program<f32>,
    pub(crate) nodes: Vec<NodeKind>,
    pub(crate) buildings: Vec<BuildingKind>,
    pub(crate) hexes: Vec<Rule<f32>>,
    /// The hex property of that name, by which hills are drawn.
    pub(crate) elevation: Option<usize>,
    pub(crate) stops: Stops,
    pub(crate) jobs: Vec<Job>,
    /// With none, all are of one.
    pub(crate) species: Vec<Species>,
    pub(crate) family: Option<Family>,
    /// The weight that a person can carry.
    pub(crate) pack: Program<f32>,
    /// A founder's age in years.
    pub(crate) age: Program<f32>,
    /// How far from the plaza founders start.
    pub(crate) scatter: f32,
    /// Hexes that path searches may visit in one tick.
    pub(crate) path_budget: u32,
    pub(crate) metabolism: Option<Metabolism>,
    /// The recipes for the hand.
    pub(crate) crafts: Vec<Recipe>,
    /// The items that go off.
    pub(crate) perishable: Vec<usize>,
    /// Properties of settlements.
    pub(crate) conditions: Vec<Rule<f32>>,
    pub(crate) growth: Option<Program<f32>>,
    pub(crate) notices: (Vec<Notice>, Program<f32>),
    /// Stats, and what seeing an omen adds to each.
    pub(crate) witness: Vec<(usize, f32)>,
    /// Whether any species is wild, and whether any building is ever `wanted`.
    pub(crate) has_beasts: bool,
    pub(crate) zones: bool,
    /// Confidence that an entry loses in a tick.
    pub(crate) fade: f32,
}

impl Rules {
    /// Checks every number, name and formula.
    pub fn new(spec: Spec) -> Result<Rc<Rules>, Refusal> {
        Task::new(Rules::compiling(spec)).finish()
    }

    /// The same, a slice at a time.
    pub async fn compiling(spec: Spec) -> Result<Rc<Rules>, Refusal> {
        check_numbers(&spec)?;
        let root = root();
        let layout = Layout::new(&spec)?;
        let mut compiler = Compiler::new(&spec, layout)?;
        pause().await;
        let day = ticks(spec.clock.day);
        let calendar = Calendar {
            day,
            year: f64::from(day) * f64::from(spec.clock.days_per_year),
            start: (spec.clock.start_hour / 24.0 * day as f32).round() as u32,
        };
        let (stats, hexes) = (Stats::new(&spec, &mut compiler)?, compiler.properties(&spec)?);
        let (items, nodes) =
            (kinds::items(&spec, day, &compiler)?, kinds::nodes(&spec, &mut compiler)?);
        let metabolism = body::metabolism(&spec, &compiler)?;
        let (terrains, terrain_places) = kinds::terrains(&spec, &mut compiler)?;
        pause().await;
        let colour = spec.colour.as_ref().map(|text| root.at("colour").colour(text)).transpose()?;
        let stops = compiler.stops(&spec, &stats, &hexes)?;
        let titles = stat::titles(&spec, &compiler)?;
        let actions = Actions::new(&spec, &mut compiler)?;
        pause().await;
        let rules = Rules {
            colour,
            calendar,
            layout,
            stops,
            elevation: compiler
                .roster
                .hexes
                .iter()
                .position(|name| name.eq_ignore_ascii_case("elevation")),
            stats,
            hexes,
            titles,
            actions,
            perishable: (0..items.len()).filter(|&item| items[item].life.is_some()).collect(),
            items,
            terrains,
            terrain_places,
            crafts: recipe::crafts(&spec, &compiler.roster.items, &nodes)?,
            nodes,
            buildings: building::buildings(&spec, &mut compiler)?,
            jobs: building::jobs(&spec, &mut compiler)?,
            species: family::species(&spec, metabolism.as_ref(), &mut compiler)?,
            metabolism,
            conditions: compiler.conditions(&spec)?,
            growth: nature::growth(&spec, &mut compiler)?,
            notices: nature::notices(&spec, &mut compiler)?,
            witness: compiler.gains(&root.at("witness"), &spec.witness, -HUGE)?,
            has_beasts: spec.species.0.iter().any(|(_, species)| species.wild.is_some()),
            zones: spec.buildings.0.iter().any(|(_, building)| building.wanted.is_some()),
            family: spec
                .family
                .as_ref()
                .map(|family| family::family(family, day, &compiler))
                .transpose()?,
            pack: compiler.once(&root.at("person.pack"), &spec.person.pack, Kind::People)?,
            age: compiler.once(&root.at("person.age"), &spec.person.age, Kind::People)?,
            scatter: compiler.quantity(
                &root,
                "person.scatter",
                &spec.person.scatter,
                0.0..=HUGE,
            )?,
            path_budget: compiler.quantity(&root, "path_budget", &spec.path_budget, 1.0..=1e7)?
                as u32,
            fade: spec.knowledge.fade_per_hour * 24.0 / day as f32,

            roster: compiler.roster,
            lexicon: compiler.lexicon,
            spec,
        };
        Ok(Rc::new(rules))
    }
}

/// The path of the whole village in a scenario.
pub(crate) fn root() -> Path {
    Path::new("village")
}

fn check_numbers(spec: &Spec) -> Result<(), Refusal> {
    let root = root();
    if spec.name.as_ref().is_some_and(|name| !(1..=60).contains(&name.chars().count())) {
        return Err(root.at("name").refuse("it has from 1 to 60 characters"));
    }
    root.whole("think_every", spec.think_every, 1..=3600)?;
    root.whole("knowledge.finds", spec.knowledge.finds, 0..=MOST_FINDS as u32)?;
    root.whole("knowledge.entries", spec.knowledge.entries, 1..=1000)?;
    root.whole("watchdog.rings", spec.watchdog.rings, 0..=30)?;
    root.whole("cities_per_kingdom", spec.cities_per_kingdom.unwrap_or(1), 1..=10_000)?;
    let (person, knowledge) = (&spec.person, &spec.knowledge);
    for (key, value, range) in [
        ("noise", spec.noise, 0.0..=HUGE),
        ("retry_after", spec.retry_after, 0.0..=LONG),
        ("clock.day", spec.clock.day, 1.0..=LONG),
        ("clock.days_per_year", spec.clock.days_per_year, 1.0..=1000.0),
        ("clock.start_hour", spec.clock.start_hour, 0.0..=24.0),
        ("person.speed", person.speed, 0.05..=30.0),
        ("person.sight", person.sight, 0.0..=30.0),
        ("person.reach", person.reach, 0.05..=0.49),
        ("person.adult", person.adult, 0.0..=1000.0),
        ("watchdog.after", spec.watchdog.after, 0.0..=LONG),
        ("watchdog.patience", spec.watchdog.patience, 0.0..=LONG),
        ("knowledge.fade_per_hour", knowledge.fade_per_hour, 0.0..=HUGE),
        ("knowledge.confirm_under", knowledge.confirm_under, 0.0..=1.0),
        ("knowledge.worth", knowledge.worth, 0.0..=HUGE),
        ("knowledge.spent", knowledge.spent, 0.001..=HUGE),
        ("titling.minimum", spec.titling.minimum, -HUGE..=HUGE),
        ("titling.lead", spec.titling.lead, 1.0..=HUGE),
        ("titling.every", spec.titling.every, TICK..=LONG),
        ("land.latitude", spec.land.latitude, -90.0..=90.0),
        ("land.longitude", spec.land.longitude, -180.0..=180.0),
    ] {
        root.number(key, value, range)?;
    }
    if let Some(learning) = knowledge.learning {
        let path = root.at("knowledge.learning");
        path.number("start", learning.start, 0.01..=1.0)?;
        path.number("sweet", learning.sweet, -1.0..=1.0)?;
        path.number("rotten", learning.rotten, -1.0..=1.0)?;
        path.number("fade_per_day", learning.fade_per_day, 0.0..=100.0)?;
    }
    Ok(())
}
