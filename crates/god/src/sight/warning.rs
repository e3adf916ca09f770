//! Reading trouble off a forecast.

use hexfolk_engine::Run;
use hexfolk_terms::Subject;

use super::{Forecast, Reading};

/// It is a collapse when this share of the people is lost, and at least two.
const COLLAPSE: f64 = 0.2;

/// Stores are bare when they hold less than this many meals a head.
const BARE: f64 = 0.025;

#[derive(Clone)]
pub(crate) struct Warning {
    pub name: String,
    pub step: u32,
    /// Without its time.
    pub says: String,
    /// The step at which it hurts, which for a famine is later.
    pub crisis: u32,
    /// The place of `step` among the readings.
    pub reading: usize,
    /// The place of its sign in the lore, and of `crisis` among the readings.
    pub sign: Option<(usize, usize)>,
}

impl Forecast {
    /// Soonest first.
    pub fn warnings(&self, run: &Run) -> Vec<Warning> {
        let signs = (0..self.lore.signs.len()).filter_map(|sign| self.onset(sign));
        let mut sorted: Vec<Warning> = Vec::new();
        for warning in signs.chain(self.collapse()).chain(self.fall(run)) {
            sorted.insert(sorted.partition_point(|other| other.step <= warning.step), warning);
        }
        sorted
    }

    fn onset(&self, index: usize) -> Option<Warning> {
        let holds = |readings: &[Reading]| readings.iter().all(|it| it.signs[index].is_some());
        let sign = &self.lore.signs[index];
        let lasts = sign.lasts.min((self.lore.ahead / self.lore.every) as usize);
        let crisis = self.readings.windows(lasts).position(holds)?;
        let mut warning = self.warning(&sign.name, &sign.says[usize::from(crisis == 0)], crisis);
        if sign.of_food {
            // It dates from the stores' running out, which may be days before anyone starves.
            let stocked = |it: &Reading| it.food[0] > BARE * it.people;
            warning = match (self.readings[..=crisis].iter().rposition(stocked), crisis) {
                (Some(last), _) if last < crisis => {
                    self.warning(&sign.name, &sign.says[0], last + 1)
                }
                (None, 0) => warning,
                (Some(_), 0) => self.warning(&sign.name, "People are going hungry", 0),
                _ => self.warning(&sign.name, "People go hungry", crisis),
            };
        }
        Some(Warning { crisis: self.readings[crisis].step, sign: Some((index, crisis)), ..warning })
    }

    fn warning(&self, name: &str, says: &str, reading: usize) -> Warning {
        let (name, says, step) = (name.to_owned(), says.to_owned(), self.readings[reading].step);
        Warning { name, says, step, crisis: step, reading, sign: None }
    }

    fn collapse(&self) -> Option<Warning> {
        let mut peak = 0.0_f64;
        let reading = self.readings.iter().position(|reading| {
            peak = peak.max(reading.people);
            peak - reading.people >= (COLLAPSE * peak).max(2.0)
        })?;
        Some(self.warning("collapse", "A fifth of the people are lost", reading))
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
            ..self.warning("fall", &format!("The {name} fall"), reading)
        })
    }

    /// As in "Food runs out in about 2 days".
    pub fn headline(&self, run: &Run, warning: &Warning) -> String {
        match warning.reading {
            0 => warning.says.clone(),
            _ => {
                let wait = self.lore.span(warning.step.saturating_sub(run.step()));
                format!("{} in about {wait}", warning.says)
            }
        }
    }
}
