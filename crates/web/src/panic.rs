//! Keeps a panic's message, which the trap that follows it does not carry.

use std::cell::Cell;

use wasm_bindgen::prelude::*;

thread_local! {
    static MESSAGE: Cell<Option<String>> = const { Cell::new(None) };
}

#[wasm_bindgen(start, private)]
fn keep_panics() {
    std::panic::set_hook(Box::new(|panic| MESSAGE.set(Some(panic.to_string()))));
}

/// The one call that is safe after a trap, since it touches nothing else.
#[wasm_bindgen(js_name = takePanic)]
pub fn take_panic() -> Option<String> {
    MESSAGE.take()
}
