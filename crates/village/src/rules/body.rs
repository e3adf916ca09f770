//! Body parts and each species' body, compiled to the whole numbers that bodies count in.

use hexfolk_formula::Program;

use super::{Compiler, HUGE, Path, Refusal, root};
use crate::read::Kind;
use crate::spec::{self, Spec};
use crate::state::{MOST_NUTRIENTS, MOST_PARTS, Nourishment, fixed};

/// The bound on any amount of nutrient, which keeps every product of two within 64 bits.
const PLENTY: f32 = 1_000.0;

#[derive(Debug)]
pub(crate) struct Metabolism {
    pub spec: spec::Metabolism,
    /// The stat that a body sets.
    pub need: usize,
    pub parts: Vec<PartKind>,
    /// The blood's volume, and what it holds at first, when low and when high.
    pub volume: u64,
    pub start: u64,
    pub low: u64,
    pub high: u64,
    /// By [`Nourishment`].
    pub states: Vec<Status>,
    /// By item: units of each nutrient in one unit of it. With none, it gives the eater's own.
    pub meals: Vec<Option<[f32; MOST_NUTRIENTS]>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PartKind {
    /// With none, it lives on the body's own.
    pub nutrient: Option<usize>,
    pub throughput: u64,
    pub pumps: u64,
    pub digests: u64,
    pub holds: u64,
    pub stores: u64,
}

#[derive(Debug)]
pub(crate) struct Status {
    pub alert: Option<String>,
    pub effect: String,
    pub speed: f32,
    pub work: f32,
}

/// What a species' bodies start as.
#[derive(Debug)]
pub(crate) struct Build {
    pub spec: spec::Body,
    pub parts: Vec<u8>,
    pub nutrient: usize,
    /// By kind of part: what an undamaged one uses in a second.
    pub demands: Vec<u64>,
    /// Kinds of part, and the damage that they start with.
    pub wounds: Vec<(usize, Program<f32>)>,
}

pub(super) fn metabolism(spec: &Spec, compiler: &Compiler) -> Result<Option<Metabolism>, Refusal> {
    let Some(written) = &spec.metabolism else { return Ok(None) };
    let (path, blood, fat) = (root().at("metabolism"), written.blood, written.fat);
    let nutrients = &path.at("nutrients").distinct(written.nutrients.clone())?;
    path.at("nutrients").at_most(nutrients.len(), MOST_NUTRIENTS)?;
    if nutrients.is_empty() {
        return Err(path.at("nutrients").refuse("a body needs at least one to live on"));
    }
    for (key, value, range) in [
        ("per_point", written.per_point, 0.0001..=10.0),
        ("blood.volume", blood.volume, 1.0..=PLENTY),
        ("blood.start", blood.start, 0.0..=100.0),
        ("blood.low", blood.low, 0.0..=100.0),
        ("blood.high", blood.high, blood.low..=100.0),
        ("fat.hungry", fat.hungry, 0.0..=HUGE),
        ("fat.heavy", fat.heavy, 0.0..=HUGE),
        ("fat.full", fat.full, 0.0..=HUGE),
        ("fat.heavy_speed", fat.heavy_speed, 0.05..=1.0),
        ("stomach_full", written.stomach_full, 0.01..=1.0),
        ("starving_at", written.starving_at, 0.0..=0.99),
        ("starving_efficiency", written.starving_efficiency, 0.0..=1.0),
        ("damaged_demand", written.damaged_demand, 0.0..=10.0),
        ("heals", written.heals, 0.0..=1.0),
    ] {
        path.number(key, value, range)?;
    }
    let parts = written.parts.ordered(|part| part.order).into_iter().map(|(name, part)| {
        let path = path.at("parts").at(name);
        let amount = |key, value, most| path.number(key, value, 0.0..=most).map(fixed);
        let nutrient = part
            .nutrient
            .as_ref()
            .map(|name| path.at("nutrient").find("nutrient", name, nutrients));
        Ok(PartKind {
            nutrient: nutrient.transpose()?,
            throughput: amount("throughput", part.throughput, PLENTY)?,
            pumps: amount("pumps", part.pumps, 10.0)?,
            digests: amount("digests", part.digests, PLENTY)?,
            holds: amount("holds", part.holds, PLENTY)?,
            stores: amount("stores", part.stores, PLENTY)?,
        })
    });
    let meals = spec.items.ordered(|item| item.order).into_iter().map(|(name, item)| {
        let (path, mut meal) = (root().at("items").at(name).at("nutrients"), None);
        for (name, units) in &item.nutrients.0 {
            meal.get_or_insert([0.0; MOST_NUTRIENTS])[path.find("nutrient", name, nutrients)?] =
                path.number(name, *units, 0.0..=PLENTY)?;
        }
        Ok(meal)
    });
    let share = |percent: f32| fixed(blood.volume * percent / 100.0);
    Ok(Some(Metabolism {
        need: path.at("need").find("need", &written.need, &compiler.roster.stats)?,
        parts: parts.collect::<Result<_, Refusal>>()?,
        meals: meals.collect::<Result<_, Refusal>>()?,
        volume: share(100.0),
        start: share(blood.start),
        low: share(blood.low),
        high: share(blood.high),
        states: states(&path, written)?,
        spec: written.clone(),
    }))
}

fn states(path: &Path, written: &spec::Metabolism) -> Result<Vec<Status>, Refusal> {
    let (names, effects) = (Nourishment::NAMES.map(str::to_owned), &written.effects.0);
    let known = Vec::from_iter(effects.iter().map(|(name, _)| name.clone()));
    for (name, _) in &written.states.0 {
        path.at("states").find("state", name, &names)?;
    }
    let status = |name: &String| {
        let lacking = || path.at("states").refuse(format_args!("it needs an entry for `{name}`"));
        let state = written.states.get(name).ok_or_else(lacking)?;
        let (effect, rates) =
            &effects[path.at("states").at(name).find("effect", &state.effect, &known)?];
        let rate = |key, rate: Option<f32>| {
            path.at("effects").at(effect).number(key, rate.unwrap_or(1.0), 0.05..=4.0)
        };
        Ok(Status {
            alert: state.alert.clone(),
            effect: effect.clone(),
            speed: rate("speed", rates.speed)?,
            work: rate("work", rates.work)?,
        })
    };
    names.iter().map(status).collect()
}

pub(super) fn build(
    path: &Path,
    body: &spec::Body,
    metabolism: Option<&Metabolism>,
    compiler: &mut Compiler,
) -> Result<Build, Refusal> {
    let metabolism = metabolism
        .ok_or_else(|| path.refuse("a body needs the village's `metabolism`; `famine` has one"))?;
    let (kinds, listed) = (&metabolism.parts, path.at("parts"));
    listed.at_most(body.parts.len(), MOST_PARTS)?;
    let parts =
        body.parts.iter().map(|name| Ok(listed.find("part", name, &compiler.roster.parts)? as u8));
    let parts = parts.collect::<Result<Vec<_>, Refusal>>()?;
    let total = |of: fn(&PartKind) -> u64| {
        parts.iter().map(|&part| of(&kinds[usize::from(part)])).sum::<u64>()
    };
    let lack = match [
        total(|part| part.pumps),
        total(|part| part.digests.min(part.holds)),
        total(|part| part.throughput),
    ] {
        [0, ..] => Some("none `pumps` blood, so with no heart it would starve at once"),
        [_, 0, _] => Some("none `holds` and `digests` food, so with no stomach it could never eat"),
        [.., 0] => Some("none has a `throughput`, so nothing would use nutrient"),
        _ => None,
    };
    if let Some(lack) = lack {
        return Err(listed.refuse(lack));
    }
    let uses = fixed(path.number("uses_per_minute", body.uses_per_minute, 0.001..=100.0)?) / 60;
    path.number("minutes_before_starving", body.minutes_before_starving, 0.0..=10_000.0)?;
    path.number("varies", body.varies, 0.0..=1.0)?;
    let throughput = total(|part| part.throughput);
    let demands =
        kinds.iter().map(|kind| (uses * kind.throughput / throughput).min(fixed(100.0))).collect();
    let mut wounds = Vec::new();
    for (name, text) in &body.wounds.0 {
        let path = path.at("wounds");
        wounds.push((
            path.find("part", name, &compiler.roster.parts)?,
            compiler.once(&path.at(name), text, Kind::People)?,
        ));
    }
    let nutrient = body
        .nutrient
        .as_ref()
        .map(|name| path.at("nutrient").find("nutrient", name, &metabolism.spec.nutrients));
    Ok(Build {
        nutrient: nutrient.transpose()?.unwrap_or(0),
        spec: body.clone(),
        parts,
        demands,
        wounds,
    })
}
