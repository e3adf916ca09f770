//! Wall-clock time. It decides how many steps a frame takes, never what a step does.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Milliseconds, on the same clock as animation frames.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
}

/// Says yes for some milliseconds.
pub fn within(milliseconds: f64) -> impl FnMut() -> bool {
    let deadline = now() + milliseconds;
    move || now() < deadline
}

/// The same for steps. Reading the clock costs about as much as a small village's, so it is read
/// the more seldom the more answers have fitted in.
pub fn for_the_next(milliseconds: f64) -> impl FnMut() -> bool {
    let (deadline, mut asked) = (now() + milliseconds, 0_u32);
    move || {
        asked += 1;
        asked == 1 || !asked.is_multiple_of((asked / 8).next_power_of_two()) || now() < deadline
    }
}
