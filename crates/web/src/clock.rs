//! Wall-clock time. It decides how many steps a frame takes, never what a step does.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Milliseconds, on the same clock as animation frames.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
}
