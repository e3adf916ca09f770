//! Needs, traits, skills and titles, compiled.

use hexfolk_formula::{Formula, Program};

use super::{Compiler, HUGE, LONG, Refusal, root};
use crate::clock::{TICK, ticks};
use crate::read::Kind;
use crate::spec::{self, Spec};

/// Where a stat is listed. All four work alike; only the panels tell them apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Group {
    Needs,
    Traits,
    Skills,
    Stats,
}

impl Group {
    pub fn key(self) -> &'static str {
        ["needs", "traits", "skills", "stats"][self as usize]
    }
}

#[derive(Debug)]
pub(crate) struct Stat {
    pub group: Group,
    pub spec: spec::Stat,
    pub range: Bounds,
    pub start: Program<f32>,
    pub change: Option<Formula>,
}

/// The values that a stat can take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub min: f32,
    pub max: f32,
}

impl Bounds {
    #[inline(always)]
    pub fn clamp(self, value: f32) -> f32 {
        let value = if self.min > value { self.min } else { value };
        if self.max < value { self.max } else { value }
    }

    /// `value + change`, in bounds. A change that is not a number is none, and -0 never results.
    #[inline(always)]
    pub fn add(self, value: f32, change: f32) -> f32 {
        self.clamp(value + if change.is_nan() { 0.0 } else { change })
    }

    /// How far up `value` is, from 0 to 1.
    pub fn level(self, value: f32) -> f32 {
        (value - self.min) / (self.max - self.min)
    }
}

#[derive(Debug)]
pub(crate) struct Stats {
    pub all: Vec<Stat>,
    /// The stats that have a `change` formula, in the order of the outputs of `changes`.
    pub changing: Vec<usize>,
    pub changes: Program<f32>,
}

/// Every stat of every group, in the order of their indexes.
pub(super) fn listed(spec: &Spec) -> impl Iterator<Item = (Group, &str, &spec::Stat)> {
    [
        (Group::Needs, &spec.needs),
        (Group::Traits, &spec.traits),
        (Group::Skills, &spec.skills),
        (Group::Stats, &spec.stats),
    ]
    .into_iter()
    .flat_map(|(group, stats)| {
        stats.ordered(|stat| stat.order).into_iter().map(move |(name, stat)| (group, name, stat))
    })
}

impl Stats {
    pub(super) fn new(spec: &Spec, compiler: &mut Compiler) -> Result<Stats, Refusal> {
        let mut all = Vec::new();
        for (group, name, stat) in listed(spec) {
            let path = root().at(group.key()).at(name);
            let range = Bounds {
                min: path.number("min", stat.min, -HUGE..=HUGE)?,
                max: path.number("max", stat.max, -HUGE..=HUGE)?,
            };
            if range.max <= range.min {
                return Err(path
                    .at("max")
                    .refuse(format_args!("it must be above `min`, which is {}", stat.min)));
            }
            path.number("rise", stat.rise, -HUGE..=HUGE)?;
            path.number("inherit", stat.inherit, 0.0..=1.0)?;
            path.number("drift", stat.drift, 0.0..=60.0)?;
            let change = stat
                .change
                .as_ref()
                .map(|text| compiler.formula(&path.at("change"), text, Kind::People.scope()));
            let start = compiler.once(&path.at("start"), &stat.start, Kind::People)?;
            all.push(Stat { group, spec: stat.clone(), range, start, change: change.transpose()? });
        }
        Ok(Stats {
            changing: (0..all.len()).filter(|&stat| all[stat].change.is_some()).collect(),
            changes: compiler.ticking(
                &root().at("needs"),
                all.iter().filter_map(|stat| stat.change.as_ref()),
                compiler.one_in(1),
            )?,
            all,
        })
    }
}

#[derive(Debug)]
pub(crate) struct Title {
    pub skills: Vec<usize>,
    /// Ticks between its holders' calls, and how far they carry.
    pub call: Option<(u32, f32)>,
}

pub(super) fn titles(spec: &Spec, compiler: &Compiler) -> Result<Vec<Title>, Refusal> {
    let mut titles = Vec::new();
    for (name, title) in spec.titles.ordered(|title| title.order) {
        let path = root().at("titles").at(name);
        let skills = path.at("skills");
        if title.skills.is_empty() {
            return Err(skills.refuse("a title needs at least one skill"));
        }
        skills.at_most(title.skills.len(), compiler.roster.stats.len())?;
        let call = match title.shares_news {
            Some(call) => Some((
                ticks(path.number("shares_news.every", call.every, TICK..=LONG)?),
                path.number("shares_news.radius", call.radius, 0.1..=HUGE)?,
            )),
            None => None,
        };
        let skills =
            title.skills.iter().map(|skill| skills.find("skill", skill, &compiler.roster.stats));
        titles.push(Title { skills: skills.collect::<Result<_, _>>()?, call });
    }
    Ok(titles)
}
