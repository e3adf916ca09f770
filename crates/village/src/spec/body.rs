//! Bodies, as written. Amounts are in units of nutrient.

use serde::Deserialize;

use super::{Named, Text};

/// How a species gets hungry.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Hunger {
    #[default]
    Meter,
    Body,
}

/// What all bodies have in common.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Metabolism {
    pub need: String,
    pub nutrients: Vec<String>,
    pub per_point: f32,
    pub blood: Blood,
    pub fat: Fat,
    pub stomach_full: f32,
    pub starving_at: f32,
    pub starving_efficiency: f32,
    pub damaged_demand: f32,
    pub heals: f32,
    pub parts: Named<Part>,
    pub states: Named<Condition>,
    pub effects: Named<Effect>,
}

/// All but the volume are percentages of it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Blood {
    pub volume: f32,
    pub start: f32,
    pub low: f32,
    pub high: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Fat {
    pub hungry: f32,
    pub heavy: f32,
    pub full: f32,
    pub heavy_speed: f32,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub(crate) struct Part {
    pub order: Option<i32>,
    pub nutrient: Option<String>,
    pub throughput: f32,
    pub pumps: f32,
    pub digests: f32,
    pub holds: f32,
    pub stores: f32,
}

/// What goes with one state of hunger.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Condition {
    pub alert: Option<String>,
    pub effect: String,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Effect {
    pub speed: Option<f32>,
    pub work: Option<f32>,
}

/// One species' body.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Body {
    pub parts: Vec<String>,
    pub nutrient: Option<String>,
    pub uses_per_minute: f32,
    pub minutes_before_starving: f32,
    pub varies: f32,
    #[serde(default)]
    pub wounds: Named<Text>,
}
