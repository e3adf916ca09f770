//! The map and what stands on it, as written.

use serde::Deserialize;

use super::{Named, Text};

#[derive(Clone, Debug, Deserialize, PartialEq)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Land {
    pub size: Option<[u32; 2]>,
    pub territory: [u32; 2],
    pub hexes_per_person: f32,
    pub margin: u32,
    pub latitude: f32,
    pub longitude: f32,
    pub terrains: Named<Terrain>,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Terrain {
    pub order: Option<i32>,
    pub look: Look,
    #[serde(rename = "where")]
    pub place: Text,
    pub cost: Option<f32>,
    pub sight: Option<f32>,
    #[serde(default)]
    pub fertility: f32,
}

/// How a terrain is drawn.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Look {
    Sea,
    Pond,
    Sand,
    Meadow,
    Forest,
    Conifers,
    Hill,
    Mountain,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Node {
    pub order: Option<i32>,
    pub label: String,
    pub sprite: String,
    pub spent_sprite: String,
    pub item: String,
    pub capacity: f32,
    pub regrow: f32,
    pub growth: Option<Text>,
    #[serde(default)]
    pub takes: f32,
    pub chance: Option<f32>,
    pub tool: Option<String>,
    pub blight: Option<Blight>,
    pub count: Text,
    #[serde(rename = "where")]
    pub place: Text,
}

/// A hidden disease of nodes.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Blight {
    pub share: f32,
    pub days: f32,
    pub rots: f32,
    pub otherwise: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Building {
    pub order: Option<i32>,
    pub label: String,
    pub sprite: String,
    pub solid: bool,
    #[serde(default)]
    pub centre: bool,
    #[serde(default)]
    pub beds: u32,
    #[serde(default)]
    pub stores: Named<Store>,
    #[serde(default)]
    pub cost: Named<u32>,
    pub work: Option<f32>,
    #[serde(default)]
    pub slots: Named<u32>,
    pub recipe: Option<String>,
    pub harvests: Option<String>,
    #[serde(default)]
    pub fields: u32,
    pub planned: Option<Text>,
    pub wanted: Option<Text>,
    pub yard: Option<f32>,
    pub count: Option<Text>,
    #[serde(rename = "where")]
    pub place: Option<Text>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Store {
    pub order: Option<i32>,
    pub capacity: Text,
    pub start: Option<Text>,
    #[serde(default)]
    pub decay: f32,
}

impl Look {
    /// Its colour in a legend.
    pub(crate) fn colour(self) -> &'static str {
        ["#3c9db5", "#5cbdc4", "#f5e2ad", "#a2c96e", "#75b257", "#5ca257", "#c2ce82", "#b9b5b8"]
            [self as usize]
    }

    /// A sprite that stands for it.
    pub(crate) fn sprite(self) -> &'static str {
        match self {
            Look::Sea => "item-fish",
            Look::Pond => "reeds",
            Look::Sand => "tree-palm",
            Look::Meadow => "wheat-young",
            Look::Forest => "tree-broadleaf",
            Look::Conifers => "tree-conifer",
            Look::Hill => "rocks",
            Look::Mountain => "mountain",
        }
    }
}
