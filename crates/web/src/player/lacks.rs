//! What the page fetches after the first instalment, and how the engine asks for it.

use hexfolk_terms::Instalment;
use hexfolk_world::earth;
use wasm_bindgen::prelude::*;

use crate::founding;

const INSTALMENTS: [(&str, Instalment); 4] = [
    ("panels", Instalment::Panels),
    ("god", Instalment::God),
    ("world", Instalment::World),
    ("exports", Instalment::Exports),
];

/// What a refusal with this message was for want of, if it was: an instalment, `earth` or a `run`.
#[wasm_bindgen(js_name = lackIn)]
pub fn lack_in(message: &str) -> Option<String> {
    let code = INSTALMENTS.map(|(name, instalment)| (name, instalment.needed()));
    let run = founding::under_way().then_some(("run", founding::NEEDED));
    let mut lacks = code.into_iter().chain([("earth", earth::NEEDED)]).chain(run);
    lacks.find(|(_, words)| message.contains(words)).map(|(name, _)| name.to_owned())
}

/// Refuses if the panels' instalment, which holds most of a player's methods, has yet to arrive.
#[wasm_bindgen(js_name = requirePanels)]
pub fn require_panels() -> Result<(), JsError> {
    Instalment::Panels.require().map_err(|refusal| JsError::new(&refusal.0))
}

/// Says that an instalment, and each before it, has been linked.
#[wasm_bindgen]
pub fn receive(instalment: &str) {
    INSTALMENTS.iter().filter(|(name, _)| *name == instalment).for_each(|(_, it)| it.receive());
}

/// Takes the contents of `earth.bin`, once the world's instalment has arrived.
#[wasm_bindgen(js_name = supplyEarth)]
pub fn supply_earth(file: &[u8]) -> Result<(), JsError> {
    earth::supply(file).map_err(|refusal| JsError::new(&refusal.0))
}
