//! The page's other modules are fetched as LZMA, which is a fifth smaller than the gzip of a
//! static host and which no browser unpacks by itself.

use std::io::Read;

use lzma_rust2::LzmaReader;
use wasm_bindgen::prelude::*;

/// The contents of an `.lzma` file, or nothing if it is damaged.
#[wasm_bindgen]
pub fn unpack(file: &[u8]) -> Option<Vec<u8>> {
    /// In KB. It keeps some other file's first bytes from being taken for a vast dictionary.
    const MOST_MEMORY: u32 = 64 << 10;

    let mut contents = Vec::new();
    LzmaReader::new_mem_limit(file, MOST_MEMORY, None).ok()?.read_to_end(&mut contents).ok()?;
    Some(contents)
}
