//! The `village` part of a scenario, as it is written. `docs/village.md` describes every field.
//!
//! Times are in seconds, rates are per second and lengths are in hexes, unless a name says otherwise.

mod action;
mod body;
mod land;
mod town;

use serde::Deserialize;

pub use action::Pose;
pub(crate) use action::{Action, Among, Site, Step, Target, Verb};
pub(crate) use body::{Body, Hunger, Metabolism};
pub(crate) use hexfolk_terms::{Named, Text};
use hexfolk_terms::{Property, Stop};
pub use land::Look;
pub(crate) use land::{Building, Land, Node};
pub(crate) use town::{Family, Job, Recipe, Species, Watchdog};

/// Everything that a scenario says of its village.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Spec {
    /// The first settlement's, in place of one from the seed.
    pub(crate) name: Option<String>,
    /// What those with no job or title wear, as `#rrggbb`.
    pub(crate) colour: Option<String>,
    pub(crate) people: u32,
    pub(crate) settlements: u32,
    pub(crate) think_every: u32,
    pub(crate) noise: f32,
    pub(crate) commitment: Text,
    pub(crate) retry_after: f32,
    pub(crate) path_budget: Text,
    pub(crate) clock: Clock,
    pub(crate) person: Person,
    pub(crate) knowledge: Knowledge,
    pub(crate) titling: Titling,
    pub(crate) watchdog: Watchdog,
    pub(crate) cities_per_kingdom: Option<u32>,
    pub(crate) family: Option<Family>,
    pub(crate) metabolism: Option<Metabolism>,
    #[serde(default)]
    pub(crate) conditions: Named<Property>,
    #[serde(default)]
    pub(crate) notices: Named<Notice>,
    #[serde(default)]
    pub(crate) witness: Named<f32>,
    #[serde(default)]
    pub(crate) species: Named<Species>,
    #[serde(default)]
    pub(crate) jobs: Named<Job>,
    #[serde(default)]
    pub(crate) recipes: Named<Recipe>,
    pub(crate) land: Land,
    #[serde(default)]
    pub(crate) hexes: Named<Property>,
    #[serde(default)]
    pub(crate) stops: Named<Stop>,
    #[serde(default)]
    pub(crate) needs: Named<Stat>,
    #[serde(default)]
    pub(crate) traits: Named<Stat>,
    #[serde(default)]
    pub(crate) skills: Named<Stat>,
    #[serde(default)]
    pub(crate) stats: Named<Stat>,
    #[serde(default)]
    pub(crate) items: Named<Item>,
    #[serde(default)]
    pub(crate) nodes: Named<Node>,
    pub(crate) buildings: Named<Building>,
    #[serde(default)]
    pub(crate) actions: Named<Action>,
    #[serde(default)]
    pub(crate) titles: Named<Title>,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Clock {
    pub day: f32,
    pub days_per_year: f32,
    pub start_hour: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Person {
    pub speed: f32,
    pub sight: f32,
    pub reach: f32,
    pub pack: Text,
    #[serde(default)]
    pub adult: f32,
    pub age: Text,
    pub scatter: Text,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Knowledge {
    pub finds: u32,
    pub entries: u32,
    pub fade_per_hour: f32,
    pub confirm_under: f32,
    pub worth: f32,
    pub spent: f32,
    #[serde(default)]
    pub fog: bool,
    pub learning: Option<Learning>,
}

/// How a node's score follows its fruit.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Learning {
    pub start: f32,
    pub sweet: f32,
    pub rotten: f32,
    pub fade_per_day: f32,
}

/// A line for the chronicle, each time that something comes true of a settlement.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Notice {
    pub when: Text,
    pub until: Text,
    pub says: String,
    pub importance: u32,
}

/// A need, a trait, a skill or any other number that a person has.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Stat {
    pub order: Option<i32>,
    pub start: Text,
    #[serde(default)]
    pub min: f32,
    pub max: f32,
    pub change: Option<Text>,
    #[serde(default)]
    pub rise: f32,
    #[serde(default)]
    pub drift: f32,
    #[serde(default)]
    pub inherit: f32,
    pub fatal: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Item {
    pub order: Option<i32>,
    pub icon: String,
    pub plural: Option<String>,
    pub weight: f32,
    #[serde(default)]
    pub remember: u32,
    #[serde(default)]
    pub keep: f32,
    #[serde(default)]
    pub seconds: f32,
    #[serde(default)]
    pub restores: Named<f32>,
    #[serde(default)]
    pub nutrients: Named<f32>,
    pub lasts_hours: Option<f32>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Titling {
    pub minimum: f32,
    pub lead: f32,
    pub every: f32,
    pub otherwise: String,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Title {
    pub order: Option<i32>,
    pub skills: Vec<String>,
    pub shares_news: Option<Call>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Call {
    pub every: f32,
    pub radius: f32,
}
