//! What a globe needs fetched, and the ways of looking at the land.

use hexfolk_engine::WORLD_NEEDED;
use hexfolk_terms::Legend;
use hexfolk_world::{World, earth};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Player;

/// Something that the page can fetch, and then try again.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Lack {
    /// The module that runs both scales.
    World,
    Earth,
}

/// The properties that a scale has now.
#[derive(Serialize, Tsify)]
pub struct Legends {
    hexes: Vec<Legend>,
    populations: Vec<Legend>,
}

/// What a refusal with this message was for want of, if it was.
#[wasm_bindgen(js_name = lackIn)]
pub fn lack_in(message: &str) -> Result<Option<Ts<Lack>>, JsError> {
    let lacks = [(WORLD_NEEDED, Lack::World), (earth::NEEDED, Lack::Earth)];
    let found = lacks.into_iter().find(|(words, _)| message.contains(words));
    Ok(found.map(|(_, lack)| lack.into_ts()).transpose()?)
}

/// Takes the contents of `earth.bin`.
#[cfg(feature = "world")]
#[wasm_bindgen(js_name = supplyEarth)]
pub fn supply_earth(file: &[u8]) -> Result<(), JsError> {
    earth::supply(file).map_err(|refusal| JsError::new(&refusal.0))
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
