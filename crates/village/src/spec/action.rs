//! Actions and their workflows, as written.

use serde::{Deserialize, Serialize};

use super::{Named, Text};

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Action {
    pub order: Option<i32>,
    pub label: Option<String>,
    pub going: Option<String>,
    pub doing: Option<String>,
    pub icon: Option<String>,
    pub species: Option<Vec<String>>,
    pub score: Text,
    #[serde(default)]
    pub because: Named<String>,
    #[serde(default)]
    pub unless: Named<Text>,
    #[serde(default)]
    pub trains: Vec<String>,
    pub target: Option<Target>,
    pub workflow: Vec<Step>,
    #[serde(default)]
    pub otherwise: Vec<Vec<Step>>,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Target {
    pub among: Among,
    pub item: Option<String>,
    pub amount: Option<f32>,
    pub tries: Option<u32>,
    pub within: Option<f32>,
    pub rank: Option<Text>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Among {
    Memories,
    Hexes,
    Sources,
    People,
    Beasts,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Step {
    #[serde(rename = "do")]
    pub verb: Verb,
    pub at: Option<Site>,
    pub name: Option<String>,
    pub says: Option<String>,
    #[serde(rename = "if")]
    pub test: Option<Text>,
    pub then: Option<String>,
    #[serde(rename = "else")]
    pub otherwise: Option<String>,
    pub kind: Option<String>,
    pub item: Option<String>,
    #[serde(default)]
    pub indoors: bool,
    pub seconds: Option<f32>,
    pub pose: Option<Pose>,
    pub eat: Option<f32>,
    pub pack: Option<f32>,
    pub amount: Option<f32>,
    #[serde(default)]
    pub change: Named<Text>,
    #[serde(default)]
    pub affect: Named<Text>,
    pub bond: Option<Text>,
    pub wound: Option<Text>,
    pub asks: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verb {
    Wait,
    Harvest,
    Deposit,
    Eat,
    Report,
    Consult,
    Branch,
    Cut,
    Collect,
    Fetch,
    Deliver,
    Produce,
    Terraform,
    Demolish,
    Clear,
    Install,
    Build,
    Meet,
    Obtain,
    Talk,
    Share,
}

/// Where a step is done. The walk there is implied.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Site {
    Here,
    Target,
    Home,
    Centre,
    Depot,
    Workplace,
    Node,
    Pile,
    /// A site, a condemned building or ground to be changed.
    Works,
    /// The nearest of a kind.
    Building,
}

/// What a person's body is doing. It is drawn, and formulas read it as `pose`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Pose {
    #[default]
    Standing,
    Walking,
    Working,
    Talking,
    Eating,
    Resting,
    Sleeping,
}

impl Pose {
    pub(crate) const NAMES: [&str; 7] =
        ["standing", "walking", "working", "talking", "eating", "resting", "sleeping"];
}
