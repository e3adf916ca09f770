//! The figures of a whole village.

use serde::Serialize;

use crate::village::Village;

/// What the top bar and the transport show.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Summary {
    /// Counted from 1.
    pub day: u32,
    /// From 0 to 24.
    pub hour: f32,
    /// As in "Day 12, 14:20".
    pub clock: String,
    /// Whether the sun is down.
    pub night: bool,
    /// As in "autumn", if the scenario has seasons.
    pub season: Option<&'static str>,
    /// `rain`, `snow` or `drought`.
    pub weather: Option<&'static str>,
    /// The length of a day.
    pub ticks_per_day: u32,
    /// The hour at tick 0.
    pub start_hour: f32,
    /// The living.
    pub people: u32,
    /// The dead.
    pub deaths: u32,
    /// What all depots hold, by item.
    pub stores: Vec<Tally>,
    /// The kinds of node.
    pub placeable: Vec<Placeable>,
    /// The kinds of building that can be ordered.
    pub buildable: Vec<Buildable>,
    /// How many hold each title.
    pub titles: Vec<Tally>,
}

/// An amount of something.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Tally {
    /// Of what.
    pub name: String,
    /// The same, as it is said of several, where the scenario tells how.
    pub plural: String,
    /// A sprite.
    pub icon: String,
    /// How much.
    pub amount: f32,
}

/// A kind of node that a command can place.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Placeable {
    /// Its name in a command.
    pub kind: String,
    /// Its name on the page.
    pub label: String,
    /// A sprite.
    pub icon: String,
}

/// A kind of building that can be ordered.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Buildable {
    /// Its name in a command.
    pub kind: String,
    /// Its name on the page.
    pub label: String,
    /// A sprite.
    pub icon: String,
    /// What it takes to build.
    pub cost: Vec<Tally>,
}

impl Village {
    /// Its figures at this moment.
    pub fn summary(&self) -> Summary {
        let (rules, roster, tick) = (&self.rules, &self.rules.roster, self.tick());
        let tally = |item: usize, amount| Tally {
            name: roster.items[item].clone(),
            plural: rules.items[item].plural.replace('_', " "),
            icon: rules.items[item].icon.clone(),
            amount,
        };
        let stock = |item| {
            (0..self.state.settlements.len() as u32).map(|id| self.reader().stock(id, item).0).sum()
        };
        let mut holders = vec![0.0; roster.titles.len()];
        self.humans().for_each(|row| holders[self.state.people.title[row] as usize] += 1.0);
        let (season, weather) = self.scene().season().unzip();
        Summary {
            season,
            weather: weather.flatten(),
            day: rules.calendar.day(tick) as u32 + 1,
            hour: self.scene().hour(),
            clock: rules.calendar.tell(tick),
            night: self.scene().sun() < 0.0,
            ticks_per_day: rules.calendar.day,
            start_hour: rules.spec.clock.start_hour,
            people: self.people(),
            deaths: self.deaths(),
            stores: (0..rules.items.len()).map(|item| tally(item, stock(item))).collect(),
            placeable: Vec::from_iter(roster.nodes.iter().zip(&rules.nodes).map(|(name, kind)| {
                Placeable {
                    kind: name.clone(),
                    label: kind.spec.label.clone(),
                    icon: kind.spec.sprite.clone(),
                }
            })),
            buildable: Vec::from_iter(
                roster
                    .buildings
                    .iter()
                    .zip(&rules.buildings)
                    .filter(|(_, kind)| kind.spec.work.is_some() && !kind.spec.centre)
                    .map(|(name, kind)| {
                        let cost = kind.cost.iter().enumerate().filter(|(_, units)| **units > 0);
                        let cost = cost.map(|(item, &units)| tally(item, units as f32)).collect();
                        Buildable {
                            kind: name.clone(),
                            label: kind.spec.label.clone(),
                            icon: kind.spec.sprite.clone(),
                            cost,
                        }
                    }),
            ),
            titles: Vec::from_iter(roster.titles.iter().zip(holders).map(|(name, amount)| Tally {
                name: name.clone(),
                plural: name.clone(),
                icon: "person-walk-2".to_owned(),
                amount,
            })),
        }
    }
}
