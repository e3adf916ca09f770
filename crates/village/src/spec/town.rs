//! Jobs, recipes, species and families, as written.

use serde::Deserialize;

use super::{Body, Hunger, Named, Text};

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Job {
    pub order: Option<i32>,
    /// Makes it a job held of the city, with this many posts. The rest are held of a workplace.
    pub city: Option<Text>,
    pub suits: Option<Text>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Recipe {
    #[serde(default)]
    pub inputs: Named<u32>,
    pub outputs: Named<u32>,
    pub tool: Option<String>,
    pub seconds: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Species {
    pub order: Option<i32>,
    pub founders: Option<Text>,
    #[serde(default)]
    pub marries: Vec<String>,
    pub speed: Option<f32>,
    #[serde(default)]
    pub hunger: Hunger,
    pub body: Option<Body>,
    pub wild: Option<Wild>,
}

/// A species that lives round a settlement, and is no part of it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Wild {
    pub sprite: String,
    pub count: Text,
    #[serde(rename = "where")]
    pub place: Text,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Family {
    pub need: String,
    pub married: f32,
    pub weddings_per_day: f32,
    pub conception: f32,
    pub twins: f32,
    pub largest_birth: u32,
    pub pregnancy_days: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Watchdog {
    pub after: f32,
    pub rings: u32,
    pub patience: f32,
}
