//! The `god` part of a scenario: what to warn of, besides what follows from the rules.

use hexfolk_terms::{Named, Path, Refusal, Text};
use serde::Deserialize;

use crate::run::Run;

const MOST_WARNINGS: usize = 12;

/// As it is written. Its formulas are checked when they are used, since a live edit may add or
/// remove the names that they read.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct Concerns {
    /// How far to look: days in a village, turns in a world.
    pub ahead: Option<u32>,
    /// One with the name of a built-in warning replaces it.
    pub warnings: Named<Concern>,
}

/// One trouble to look out for.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Concern {
    /// What goes before "in about 2 days".
    pub says: String,
    /// True while there is trouble.
    pub when: Text,
    /// Highest for the people or populations that are worst off.
    pub who: Option<Text>,
}

impl Concerns {
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        let path = Path::new("god");
        path.whole("ahead", self.ahead.unwrap_or(1), 1..=1_000)?;
        path.at("warnings").at_most(self.warnings.0.len(), MOST_WARNINGS)
    }
}

impl Run {
    /// Its scenario's `god`, as it stands at this step.
    pub fn concerns(&self) -> &Concerns {
        &self.now.scenario.god
    }
}
