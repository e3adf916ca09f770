//! Reading trouble off a forecast.

use hexfolk_engine::Run;
use hexfolk_terms::Subject;

use super::{Forecast, Reading, Town};
use crate::words::town;

/// It is a collapse when this share of the people is lost, and at least two.
const COLLAPSE: f64 = 0.2;

/// Stores are bare when they hold less than this many meals a head.
const BARE: f64 = 0.025;

/// Settlements that are warned of one trouble at once: those that it comes to first.
const MOST_TOWNS: usize = 3;

#[derive(Clone)]
pub(crate) struct Warning {
    pub name: String,
    pub town: Town,
    pub step: u32,
    /// Without its time or its place.
    pub says: String,
    /// The step at which it hurts, which for a famine is later.
    pub crisis: u32,
    /// The place of `step` among the readings.
    pub reading: usize,
    /// The place of its sign in the lore, and of `crisis` among the readings.
    pub sign: Option<(usize, usize)>,
}

impl Warning {
    /// Tells it from the same trouble elsewhere.
    pub fn key(&self) -> String {
        self.town.map_or(self.name.clone(), |id| format!("{} {id}", self.name))
    }
}

impl Forecast {
    /// Soonest first.
    pub fn warnings(&self, run: &Run) -> Vec<Warning> {
        let signs = (0..self.lore.signs.len()).flat_map(|sign| self.onsets(sign));
        let mut sorted: Vec<Warning> = Vec::new();
        for warning in signs.chain(self.collapses()).chain(self.fall(run)) {
            sorted.insert(sorted.partition_point(|other| other.step <= warning.step), warning);
        }
        sorted
    }

    fn onsets(&self, index: usize) -> Vec<Warning> {
        let lasts = self.lore.signs[index].lasts.min((self.lore.ahead / self.lore.every) as usize);
        let mut found: Vec<Warning> = Vec::new();
        for (crisis, readings) in self.readings.windows(lasts).enumerate() {
            for &(town, _) in &readings[0].signs[index] {
                if found.len() == MOST_TOWNS {
                    return found;
                }
                let known = found.iter().any(|warning| warning.town == town);
                if !known && readings.iter().rev().all(|it| it.shows(index, town).is_some()) {
                    found.push(self.onset(index, town, crisis));
                }
            }
        }
        found
    }

    fn onset(&self, index: usize, town: Town, crisis: usize) -> Warning {
        let sign = &self.lore.signs[index];
        // A famine dates from the stores' running out, which may be days before anyone starves.
        let stocked = |it: &Reading| it.stored(town) > BARE * it.people.of(town);
        let (says, reading) = match (self.readings[..=crisis].iter().rposition(stocked), crisis) {
            _ if !sign.of_food => (&*sign.says[usize::from(crisis == 0)], crisis),
            (Some(last), _) if last < crisis => (&*sign.says[0], last + 1),
            (None, 0) => (&*sign.says[1], 0),
            (Some(_), 0) => ("People are going hungry", 0),
            _ => ("People go hungry", crisis),
        };
        let warning = self.warning(&sign.name, town, says, reading);
        Warning { crisis: self.readings[crisis].step, sign: Some((index, crisis)), ..warning }
    }

    fn warning(&self, name: &str, town: Town, says: &str, reading: usize) -> Warning {
        let (name, says, step) = (name.to_owned(), says.to_owned(), self.readings[reading].step);
        Warning { name, town, says, step, crisis: step, reading, sign: None }
    }

    /// Settlements that are each too small for one can still have one together.
    fn collapses(&self) -> Vec<Warning> {
        let collapse = |town: Town| {
            let mut peak = 0.0_f64;
            let reading = self.readings.iter().position(|reading| {
                let people = reading.people.of(town);
                peak = peak.max(people);
                peak - people >= (COLLAPSE * peak).max(2.0)
            })?;
            Some((reading, town))
        };
        let mut found: Vec<(usize, Town)> = Vec::new();
        for fall in self.first().people.each().filter_map(|(town, _)| collapse(town)) {
            found.insert(found.partition_point(|other| *other < fall), fall);
            found.truncate(MOST_TOWNS);
        }
        if found.is_empty() {
            found.extend(collapse(None));
        }
        let says = "A fifth of the people are lost";
        found
            .into_iter()
            .map(|(reading, town)| self.warning("collapse", town, says, reading))
            .collect()
    }

    /// The end of a world's largest people.
    fn fall(&self, run: &Run) -> Option<Warning> {
        let peoples = run.scale().world()?.atlas().peoples(0);
        let largest = peoples.max_by(|a, b| a.size.total_cmp(&b.size))?;
        let (name, greatest) = (largest.name, Subject::Identity(largest.id));
        let end =
            self.events.iter().find(|event| event.is_end() && event.chief == Some(greatest))?;
        let reading = self.readings.iter().position(|reading| reading.step >= end.step)?;
        Some(Warning {
            step: end.step,
            ..self.warning("fall", None, &format!("The {name} fall"), reading)
        })
    }

    /// As in "Food runs out in about 2 days", after a settlement's name if there are several.
    pub fn headline(&self, run: &Run, warning: &Warning) -> String {
        let says = match warning.town.and_then(|id| town(run.scale(), id)) {
            Some((name, _)) => format!("{name}: {}", warning.says),
            None => warning.says.clone(),
        };
        match warning.reading {
            0 => says,
            _ => {
                let wait = self.lore.span(warning.step.saturating_sub(run.step()));
                format!("{says} in about {wait}")
            }
        }
    }
}
