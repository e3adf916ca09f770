//! The season and the weather, read from properties and conditions that a scenario need not have.

use super::Scene;
use crate::clock::SEASONS;

/// How things stand at the first settlement.
#[derive(Clone, Copy, Debug)]
pub struct Weather {
    /// The hex property `temperature`: the mean of the year, in °C.
    pub temperature: Option<f32>,
    /// The hex property `rainfall`, in mm a year.
    pub rainfall: Option<f32>,
    /// The condition `warmth`, in °C. Without it, a scenario's seasons do not show.
    pub warmth: Option<f32>,
    /// The condition `rain`, from 0 to 1.
    pub rain: f32,
    /// The condition `snow`: how much lies on the ground, from 0 to 1.
    pub snow: f32,
    /// Whether the condition `harvest` is under a half.
    pub barren: bool,
}

impl Weather {
    /// Whether it is cold enough for the snow on the ground to be deepening.
    pub fn is_snowing(self) -> bool {
        self.snow > 0.0 && self.warmth.is_some_and(|warmth| warmth < 1.0)
    }
}

impl Scene<'_> {
    /// It is cheap enough to ask for in every frame.
    pub fn weather(self) -> Weather {
        let (state, names) = (&self.village.state, &self.village.rules.roster.hexes);
        let property = |name: &str| {
            let property = names.iter().position(|known| known == name)?;
            let centre = &state.buildings[state.settlements.first()?.centre as usize];
            Some(state.land.properties[property][centre.cell])
        };
        let share = |name| self.condition(0, name).unwrap_or(0.0).clamp(0.0, 1.0);
        Weather {
            temperature: property("temperature"),
            rainfall: property("rainfall"),
            warmth: self.condition(0, "warmth"),
            rain: share("rain"),
            snow: share("snow"),
            barren: self.condition(0, "harvest").is_some_and(|harvest| harvest < 0.5),
        }
    }

    /// The season's name, and a word for any weather worth telling of.
    pub(crate) fn season(self) -> Option<(&'static str, Option<&'static str>)> {
        let (weather, season) = (self.weather(), self.village.rules.calendar.season(self.tick()));
        let words = [
            (weather.is_snowing(), "snow"),
            (weather.rain > 0.0, "rain"),
            (weather.barren, "drought"),
        ];
        let word = words.into_iter().find_map(|(holds, word)| holds.then_some(word));
        weather.warmth.map(|_| (SEASONS[season], word))
    }
}
