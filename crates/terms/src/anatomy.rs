//! A body as the inspector draws it: stomach to blood, and blood to organs and fat.

use serde::Serialize;

/// One body at one moment. Flows are in units of nutrient a minute.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Anatomy {
    /// The whole creature's: `full`, `normal`, `hungry`, `malnourished` or `starving`.
    pub state: &'static str,
    /// Why it is in that state, and how long its reserves will last.
    pub sentence: String,
    /// All stomachs together.
    pub stomach: Vessel,
    /// The nutrient in it.
    pub blood: Vessel,
    /// All stores together.
    pub fat: Vessel,
    /// From stomach to blood.
    pub digesting: f32,
    /// From blood to fat; below 0 while fat is released.
    pub storing: f32,
    /// From blood to the parts.
    pub burning: f32,
    /// The formulas for those three flows, to chart.
    pub formulas: [String; 3],
    /// Every part.
    pub organs: Vec<Organ>,
}

/// Something that holds nutrient.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Vessel {
    /// As in "3.2 of 10".
    pub text: String,
    /// How full it looks, from 0 to 1.
    pub level: f32,
    /// Its own state of hunger, by the same names as the creature's.
    pub state: &'static str,
    /// The formula for its amount, to chart.
    pub formula: String,
}

/// One part of a body.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Organ {
    /// Its kind.
    pub label: String,
    /// As in "needs 0.25 a minute".
    pub text: String,
    /// From 0 to 1.
    pub damage: f32,
    /// From 0 to 1.
    pub efficiency: f32,
    /// Whether its last delivery failed.
    pub starving: bool,
    /// The formulas for the mean need, damage and efficiency of the parts of its kind, to chart.
    pub formulas: [String; 3],
    /// Labels, each with the JSON of the command that it sends.
    pub buttons: Vec<(String, String)>,
}
