//! A population opened as a village, while its world waits.

mod account;
mod plan;

use std::rc::Rc;

use hexfolk_terms::{Event, Instalment, Legend, Path, Subject, counted, figure};
use hexfolk_world::{Hosts, World};
use xxhash_rust::xxh3::xxh3_64;

pub use self::account::Account;
pub(crate) use self::plan::Plan;
use crate::command::{Command, Whom};
use crate::fault::Fault;
use crate::link::Link;
use crate::moment::Moment;
use crate::run::{Founder, Run};
use crate::scale::Scale;
use crate::scenario::Source;

/// On one timeline. Each founds a village whenever it is replayed, and keeps its own records.
pub(crate) const MOST_VISITS: u32 = 200;

/// What tells one of a timeline's visits from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Call {
    /// The step of its command.
    pub began: u32,
    /// The id of the population.
    pub population: u64,
    /// That population's hex.
    pub cell: u32,
}

/// All that stays the same for as long as a visit lasts.
#[derive(Debug)]
pub(crate) struct Visit {
    /// The world as it was left.
    pub home: Moment,
    pub hosts: Hosts,
    /// The value of each of the plan's `returns` as the village was founded.
    pub arrival: Vec<f64>,
    plan: Plan,
    hash: u64,
}

/// What leaving would do to one property of the population.
struct Change {
    property: usize,
    legend: Legend,
    before: f64,
    /// None if the village's formula gives none, as when it was 0 on arriving.
    ratio: Option<f64>,
}

impl Change {
    fn after(&self) -> f64 {
        self.before * self.ratio.unwrap_or(1.0)
    }
}

impl Visit {
    /// With no `arrival` yet.
    #[inline(never)]
    pub fn new(home: &Moment, whom: &Whom) -> Result<Visit, Fault> {
        Instalment::World.enter();
        let world = home.scale.world().filter(|_| home.scenario.json.get("visit").is_some());
        let world = world.ok_or_else(|| {
            Fault("visit: this scenario has no `visit`, to say how a village is made".to_owned())
        })?;
        let path = Path::new("visit");
        let hosts = match *whom {
            Whom::At(at) => world.hosts_at(&path, at)?,
            Whom::Population(id) => world.hosts(Subject::Population(id)).ok_or_else(|| {
                path.refuse(format_args!("there is no population {id} at this turn"))
            })?,
        };
        let plan = Plan::read(&home.scenario.json, world.rules())?;
        Ok(Visit { home: home.clone(), hosts, arrival: Vec::new(), plan, hash: home.hash() })
    }

    pub fn call(&self) -> Call {
        Call { began: self.home.step(), population: self.hosts.id, cell: self.hosts.cell }
    }

    fn world(&self) -> &World {
        self.home.scale.world().expect("only a world is left for a visit")
    }

    /// Of the village and the waiting world together.
    pub fn hash(&self, village: u64) -> u64 {
        xxh3_64([village, self.hash, self.hosts.id].map(u64::to_le_bytes).as_flattened())
    }

    /// In the order of the plan's `returns`. A formula that a live edit has broken changes nothing,
    /// since there must always be a way back.
    fn changes(&self, village: &Scale) -> Result<Vec<Change>, Fault> {
        let (world, mut changes) = (self.world(), Vec::new());
        let legends = world.population_legends();
        for (index, (name, formula)) in self.plan.returns.0.iter().enumerate() {
            let property = world.rules().property(&Path::new("visit.returns"), name)?;
            let ratio = village.evaluate(&formula.0).ok().zip(self.arrival.get(index));
            changes.push(Change {
                property,
                legend: legends[property].clone(),
                before: world.ask(self.hosts.id, name)?.value,
                ratio: ratio.map(|(now, then)| now / then).filter(|it| it.is_finite()),
            });
        }
        Ok(changes)
    }
}

impl Moment {
    #[inline]
    pub fn call(&self) -> Option<Call> {
        self.visit.as_deref().map(Visit::call)
    }

    /// Becomes a population's village, at its tick 0.
    #[inline(never)]
    pub(crate) fn begin_visit(&mut self, whom: &Whom, founder: Founder) -> Result<Event, Fault> {
        Instalment::World.enter();
        if self.visits >= MOST_VISITS {
            return Err(Fault(format!("a run can hold {MOST_VISITS} visits, and no more")));
        }
        let mut visit = Visit::new(self, whom)?;
        let (hosts, mut given) = (&visit.hosts, Vec::new());
        for (name, formula) in &visit.plan.given.0 {
            let part = visit.world().ask(hosts.id, &formula.0).map_err(Fault::from);
            given.push(part.map_err(|fault| fault.within(format!("visit.given.{name}")))?.value);
        }
        let scenario = Source::File(visit.plan.scenario_for(hosts, &given)?);
        let link = Link { scenario, seed: Some(hosts.seed.clone()), ..Link::default() };
        let Moment { scale, scenario, .. } =
            founder(&link).map_err(|fault| fault.within("visit.patch"))?.now;
        for (name, formula) in &visit.plan.returns.0 {
            let value = scale.evaluate(&formula.0);
            let value = value.map_err(|fault| fault.within(format!("visit.returns.{name}")))?;
            visit.arrival.push(if value.is_finite() { value } else { 0.0 });
        }
        let text =
            format!("A visit began to {} of the {} ({}).", scale.people(), hosts.name, hosts.place);
        (self.lag, self.visits) = (self.step(), self.visits + 1);
        (self.scale, self.scenario, self.visit) = (scale, scenario, Some(Rc::new(visit)));
        Ok(Event { kind: "visit", importance: 2, about: Vec::new(), text })
    }

    /// Becomes the waiting world again, with what the village carries back.
    #[inline(never)]
    pub(crate) fn end_visit(&mut self, visit: &Visit) -> Result<Event, Fault> {
        Instalment::World.enter();
        let (mut changes, mut world) = (visit.changes(&self.scale)?, visit.world().clone());
        let Hosts { id, identity, name, cell, .. } = &visit.hosts;
        world.revise(*id, &Vec::from_iter(changes.iter().map(|it| (it.property, it.after()))));

        changes.sort_unstable_by_key(|change| change.property);
        let told = Vec::from_iter(changes.iter().filter_map(|change| {
            let [before, after] = [change.before, change.after()].map(figure);
            let label = change.legend.label.to_lowercase();
            (before != after).then(|| format!("{label} went from {before} to {after}"))
        }));
        let outcome = match (world.parent(*id), &told[..]) {
            (None, _) => "Their whole population died out.".to_owned(),
            (_, []) => "It changed nothing on the globe.".to_owned(),
            _ => format!("On the globe, their {}.", told.join(", and ")),
        };
        let deaths = self.scale.village().map(|village| village.deaths()).filter(|&dead| dead > 0);
        let dead = deaths.map_or(String::new(), |deaths| format!(" and {deaths} dead"));
        let text = format!(
            "The visit to the {name} ended on {}, with {} alive{dead}. {outcome}",
            self.scale.period_name(self.scale.step()),
            counted(self.scale.people() as usize, "person", "people"),
        );
        let about =
            vec![Subject::Hex(*cell), Subject::Population(*id), Subject::Identity(*identity)];

        self.lag = self.step() - world.turn();
        (self.scale, self.visit) = (Scale::World(Box::new(world)), None);
        self.scenario = visit.home.scenario.clone();
        Ok(Event { kind: "return", importance: 3, about, text })
    }
}

impl Run {
    /// The visit that this step lies in, if it does.
    pub fn visiting(&self) -> Option<Call> {
        self.now.call()
    }

    /// Who is being visited.
    pub fn hosts(&self) -> Option<&Hosts> {
        Some(&self.now.visit.as_ref()?.hosts)
    }

    /// The command to visit something on the globe, if it can be. Where a place is enough it names
    /// that, which means the same under another seed.
    pub fn visit_to(&self, subject: Subject) -> Option<Command> {
        let Hosts { id, cell, .. } = self.hosts_for(subject)?;
        Some(Command::Visit(if self.hosts_for(Subject::Hex(cell))?.id == id {
            Whom::At(self.scale().world()?.atlas().globe().address(cell))
        } else {
            Whom::Population(id)
        }))
    }

    /// Whom a visit to something on the globe would be to, if there can be one.
    pub fn hosts_for(&self, subject: Subject) -> Option<Hosts> {
        self.scale().world().filter(|_| self.setting("visit").is_some())?.hosts(subject)
    }
}
