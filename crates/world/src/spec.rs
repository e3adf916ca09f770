//! The `world` part of a scenario, as it is written. `docs/worlds.md` describes every field.

use hexfolk_terms::{Instalment, Named, Property, Stop, Text};
use serde::{Deserialize, Deserializer, de};

use crate::import::Import;

/// Everything that a scenario says of its world.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Spec {
    /// Of the H3 grid: 2, 3 or 4.
    pub resolution: u32,
    #[serde(default)]
    pub(crate) earth: bool,
    pub(crate) start_year: f64,
    pub(crate) years_per_turn: f64,
    pub(crate) terrains: Named<Terrain>,
    #[serde(default)]
    pub(crate) hexes: Named<Property>,
    pub(crate) populations: Named<Property>,
    pub(crate) migration: Migration,
    pub(crate) join: Join,
    pub(crate) split: Split,
    #[serde(default)]
    pub(crate) identities: Named<Founder>,
    #[serde(default)]
    pub(crate) imports: Named<Import>,
    #[serde(default)]
    pub(crate) stops: Named<Stop>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Terrain {
    pub order: Option<i32>,
    pub colour: String,
    #[serde(default)]
    pub water: bool,
    #[serde(default)]
    pub fertility: f32,
    #[serde(rename = "where")]
    pub place: Text,
    pub sprite: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Migration {
    pub score: Text,
    pub share: Text,
    #[serde(default)]
    pub because: Named<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Join {
    pub when: Text,
    pub dominance: Option<Text>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Split {
    pub when: Text,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Founder {
    pub order: Option<i32>,
    pub colour: Option<String>,
    pub at: Option<[f64; 2]>,
    #[serde(rename = "where")]
    pub place: Option<Text>,
    pub size: Option<f64>,
}

/// A [`Spec`] that is refused until the code for worlds has arrived. Every world comes from one,
/// so that code is there for whatever holds a world.
pub struct Gated(pub Spec);

impl<'de> Deserialize<'de> for Gated {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[inline(never)]
        fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Gated, D::Error> {
            Instalment::World.enter();
            Spec::deserialize(deserializer).map(Gated)
        }
        Instalment::World.require().map_err(de::Error::custom)?;
        read(deserializer)
    }
}
