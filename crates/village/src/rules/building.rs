//! The kinds of building, and the jobs that go on in them, compiled.

use hexfolk_formula::Program;

use super::kinds::{Placing, placing};
use super::recipe::{Recipe, counts, recipe};
use super::{Compiler, HUGE, LONG, Path, Refusal, root};
use crate::clock::{TICK, ticks};
use crate::read::Kind;
use crate::spec::{self, Spec, Text};

/// A workshop with no store of its own for an input or an output has room for this many batches.
const BATCHES: u32 = 4;

const MOST_SLOTS: usize = 64;

#[derive(Debug)]
pub(crate) struct BuildingKind {
    pub spec: spec::Building,
    pub stores: Vec<Store>,
    /// By item: units that it takes to build.
    pub cost: Vec<u32>,
    /// Ticks of one Builder's labour to raise it, and half as many to tear it down.
    pub work: u32,
    /// The job of each slot.
    pub slots: Vec<usize>,
    pub recipe: Option<Recipe>,
    /// The kind of node that its workers cut.
    pub harvests: Option<usize>,
    /// How far from its door people stand.
    pub yard: f32,
    /// The centre has none: it goes in the middle.
    pub placing: Option<Placing>,
    /// How many of those that are placed start as sites.
    pub planned: usize,
    /// A settlement marks one out for itself while this is positive.
    pub wanted: Option<Program<f32>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Store {
    pub item: usize,
    pub capacity: f32,
    pub start: f32,
    /// The share that is lost in a tick.
    pub decay: f32,
    /// Whether anyone may take from it. A workshop keeps its inputs.
    pub offers: bool,
}

#[derive(Debug)]
pub(crate) struct Job {
    /// The city's posts, if it is held of the city.
    pub posts: Option<usize>,
    pub suits: Program<f32>,
}

impl BuildingKind {
    #[inline]
    pub fn store(&self, item: usize) -> Option<&Store> {
        self.stores.iter().find(|store| store.item == item)
    }
}

fn stores(
    path: &Path,
    building: &spec::Building,
    recipe: Option<&Recipe>,
    compiler: &Compiler,
) -> Result<Vec<Store>, Refusal> {
    let mut stores: Vec<Store> = Vec::new();
    building.stores.names(path, |_| None)?;
    for (name, store) in building.stores.ordered(|store| store.order) {
        let (item, path) = (path.find("item", name, &compiler.roster.items)?, path.at(name));
        let capacity = compiler.quantity(&path, "capacity", &store.capacity, 1.0..=1e7)?;
        let start = store
            .start
            .as_ref()
            .map_or(Ok(0.0), |start| compiler.quantity(&path, "start", start, 0.0..=1e7))?;
        let decay = path.number("decay", store.decay, 0.0..=60.0)? * TICK;
        stores.push(Store { item, capacity, start: start.min(capacity), decay, offers: true });
    }
    for &(item, units) in
        recipe.iter().flat_map(|recipe| recipe.inputs.iter().chain(&recipe.outputs))
    {
        match stores.iter().find(|store| store.item == item) {
            Some(store) if store.capacity < units as f32 => {
                return Err(path.refuse("there must be room for one batch of the recipe"));
            }
            Some(_) => {}
            None => stores.push(Store {
                item,
                capacity: (BATCHES * units) as f32,
                start: 0.0,
                decay: 0.0,
                offers: true,
            }),
        }
    }
    stores.iter_mut().for_each(|store| {
        store.offers =
            recipe.is_none_or(|recipe| recipe.inputs.iter().all(|input| input.0 != store.item))
    });
    Ok(stores)
}

fn building(
    path: &Path,
    building: &spec::Building,
    spec: &Spec,
    compiler: &mut Compiler,
) -> Result<BuildingKind, Refusal> {
    let placing = match (building.centre, &building.count, &building.place) {
        (_, None, None) => None,
        (true, ..) => {
            return Err(
                path.refuse("the centre goes in the middle, so it takes no `count` or `where`")
            );
        }
        (false, Some(count), Some(place)) => Some(placing(path, count, place, compiler)?),
        (false, ..) => return Err(path.refuse("`count` and `where` go together")),
    };
    if building.wanted.is_some() && (placing.is_none() || building.work.is_none()) {
        return Err(path
            .at("wanted")
            .refuse("it needs `work`, and a `count` and `where` to say where one goes"));
    }
    let wanted = building
        .wanted
        .as_ref()
        .map(|text| compiler.occasional(&path.at("wanted"), text, Kind::Settlements))
        .transpose()?;
    let roster = &compiler.roster;
    let recipe = building
        .recipe
        .as_ref()
        .map(|name| recipe(&path.at("recipe"), name, spec, &roster.items))
        .transpose()?;
    let mut cost = vec![0; roster.items.len()];
    counts(&path.at("cost"), "item", &building.cost, &roster.items)?
        .into_iter()
        .for_each(|(item, units)| cost[item] = units);
    let slots = counts(&path.at("slots"), "job", &building.slots, &roster.jobs)?;
    let slots =
        Vec::from_iter(slots.into_iter().flat_map(|(job, count)| (0..count).map(move |_| job)));
    path.at("slots").at_most(slots.len(), MOST_SLOTS)?;
    if let Some(&job) = slots
        .iter()
        .find(|&&job| spec.jobs.get(&roster.jobs[job]).is_some_and(|job| job.city.is_some()))
    {
        return Err(path.at("slots").refuse(format_args!(
            "a `{}` works for the city, not for a building",
            roster.jobs[job]
        )));
    }
    path.whole("beds", building.beds, 0..=1_000)?;
    if path.whole("fields", building.fields, 0..=60)? > 0 && building.harvests.is_none() {
        return Err(path.refuse("`fields` needs `harvests`, the kind of node to plant"));
    }
    let reach = spec.person.reach;
    Ok(BuildingKind {
        stores: stores(&path.at("stores"), building, recipe.as_ref(), compiler)?,
        work: ticks(path.number("work", building.work.unwrap_or(10.0), TICK..=LONG)?),
        harvests: building
            .harvests
            .as_ref()
            .map(|kind| path.at("harvests").find("kind of node", kind, &roster.nodes))
            .transpose()?,
        yard: path.number("yard", building.yard.unwrap_or(reach), 0.0..=3.0)?.max(reach),
        planned: building
            .planned
            .as_ref()
            .map_or(Ok(0.0), |planned| compiler.quantity(path, "planned", planned, 0.0..=HUGE))?
            as usize,
        spec: building.clone(),
        cost,
        slots,
        recipe,
        placing,
        wanted,
    })
}

pub(super) fn buildings(
    spec: &Spec,
    compiler: &mut Compiler,
) -> Result<Vec<BuildingKind>, Refusal> {
    let all = root().at("buildings");
    let kinds = spec
        .buildings
        .ordered(|kind| kind.order)
        .into_iter()
        .map(|(name, kind)| building(&all.at(name), kind, spec, compiler));
    let kinds = kinds.collect::<Result<Vec<_>, _>>()?;
    match kinds.iter().filter(|kind| kind.spec.centre).count() {
        1 => Ok(kinds),
        centres => {
            Err(all
                .refuse(format_args!("exactly one must have `\"centre\": true`, and {centres} do")))
        }
    }
}

pub(super) fn jobs(spec: &Spec, compiler: &mut Compiler) -> Result<Vec<Job>, Refusal> {
    let mut jobs = Vec::new();
    for (name, job) in spec.jobs.ordered(|job| job.order) {
        root().at("jobs").spellable(name, !name.eq_ignore_ascii_case("none"))?;
        let path = root().at("jobs").at(name);
        let posts = job
            .city
            .as_ref()
            .map(|posts| compiler.quantity(&path, "city", posts, 0.0..=HUGE))
            .transpose()?;
        let suits = compiler.formula(
            &path.at("suits"),
            job.suits.as_ref().unwrap_or(&Text("1".to_owned())),
            Kind::People.scope(),
        )?;
        jobs.push(Job {
            posts: posts.map(|posts| posts as usize),
            suits: compiler.ticking(&path, [&suits], compiler.one_in(1))?,
        });
    }
    Ok(jobs)
}
