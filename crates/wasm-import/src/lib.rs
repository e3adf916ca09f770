//! The module that reads layers from files. A page fetches it when a file is first chosen.

use hexfolk_import::Options;
use serde::{Serialize, Serializer};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A layer that has been read, and has yet to change anything.
#[derive(Serialize, Tsify)]
pub struct Preview {
    /// The `layer` of an import command, as JSON.
    layer: String,
    description: String,
    width: u32,
    height: u32,
    #[serde(serialize_with = "as_bytes")]
    #[tsify(type = "Uint8Array")]
    rgba: Vec<u8>,
}

fn as_bytes<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

/// Reads a PNG, a GeoTIFF or a CSV file for the globe of an H3 resolution.
#[wasm_bindgen]
pub fn read(file: &[u8], options: Ts<Options>, resolution: u32) -> Result<Ts<Preview>, JsError> {
    let hexfolk_import::Preview { import, description, width, height, rgba } =
        hexfolk_import::read(file, &options.to_rust()?, resolution)
            .map_err(|refusal| JsError::new(&refusal.0))?;
    let layer = serde_json::to_string(&import)?;
    Ok(Preview { layer, description, width, height, rgba }.into_ts()?)
}
