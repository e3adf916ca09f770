//! A long text on its way to being a file.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsValue;
use web_sys::Blob;

/// In bytes. The browser copies a piece in well under a frame.
const PIECE: usize = 1 << 19;

/// Hands the browser a piece at a time, so that the whole is never held or copied here.
#[derive(Default)]
pub struct Parcel {
    pieces: Array,
    rest: String,
}

impl Parcel {
    pub fn add(&mut self, text: &str) {
        self.rest += text;
        if self.rest.len() >= PIECE {
            self.hand_over();
        }
    }

    /// A `Blob` of all that was added.
    pub fn seal(mut self) -> Result<JsValue, JsValue> {
        self.hand_over();
        Ok(Blob::new_with_blob_sequence(&self.pieces)?.into())
    }

    fn hand_over(&mut self) {
        let bytes = Array::of1(&Uint8Array::from(self.rest.as_bytes()));
        self.pieces.push(&Blob::new_with_u8_array_sequence(&bytes).expect("they are bytes"));
        self.rest.clear();
    }
}
