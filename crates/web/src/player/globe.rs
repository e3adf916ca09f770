//! The ways of looking at the land.

use hexfolk_terms::Legend;
use hexfolk_world::World;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Player;

/// The properties that a scale has now.
#[derive(Serialize, Tsify)]
pub struct Legends {
    hexes: Vec<Legend>,
    populations: Vec<Legend>,
}

#[wasm_bindgen]
impl Player {
    /// The properties of hexes and of populations.
    pub fn legends(&self) -> Result<Ts<Legends>, JsError> {
        let stage = self.stage();
        let scale = stage.run.scale();
        let populations = scale.world().map(World::population_legends).unwrap_or_default();
        Ok(Legends { hexes: scale.hex_legends(), populations }.into_ts()?)
    }

    /// Colours hexes by a formula, or by nothing. A bad one leaves the colours as they were.
    #[wasm_bindgen(js_name = setOverlay)]
    pub fn set_overlay(&self, formula: Option<String>) -> Result<(), JsError> {
        Ok(self.change(|stage| stage.set_overlay(formula.as_deref()))?)
    }

    /// Shows the globe as a flat map, or as a globe.
    #[wasm_bindgen(js_name = setFlat)]
    pub fn set_flat(&self, flat: bool) {
        self.change(|stage| stage.lens.set_flat(flat));
    }

    /// Shows or hides identities' colours, borders and names.
    #[wasm_bindgen(js_name = setPeoples)]
    pub fn set_peoples(&self, shown: bool) {
        self.change(|stage| stage.peoples = shown);
    }

    /// Deals the identities' colours anew.
    pub fn reshuffle(&self) {
        self.change(|stage| stage.shuffle = stage.shuffle.wrapping_add(1));
    }
}
