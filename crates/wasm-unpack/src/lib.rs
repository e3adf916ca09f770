//! The page's other modules are fetched as LZMA, which is a fifth smaller than the gzip of a
//! static host and which no browser unpacks by itself.

use std::io::{Cursor, Read};

use lzma_rust2::LzmaReader;
use wasm_bindgen::prelude::*;

/// In KB. It keeps some other file's first bytes from being taken for a vast dictionary.
const MOST_MEMORY: u32 = 64 << 10;

/// In bytes, which take a few milliseconds.
const PIECE: u64 = 48 << 10;

/// Unpacks an `.lzma` file a piece at a time.
#[wasm_bindgen]
pub struct Unpacker {
    /// There is none once the file has proved damaged.
    reader: Option<LzmaReader<Cursor<Vec<u8>>>>,
    contents: Vec<u8>,
}

#[wasm_bindgen]
impl Unpacker {
    /// Unpacks nothing yet.
    #[wasm_bindgen(constructor)]
    pub fn new(file: Vec<u8>) -> Unpacker {
        let reader = LzmaReader::new_mem_limit(Cursor::new(file), MOST_MEMORY, None).ok();
        Unpacker { reader, contents: Vec::new() }
    }

    /// Unpacks a piece, and says whether there may be more.
    pub fn work(&mut self) -> bool {
        let Some(reader) = &mut self.reader else { return false };
        let read = reader.take(PIECE).read_to_end(&mut self.contents);
        self.reader.take_if(|_| read.is_err());
        read.is_ok_and(|length| length as u64 == PIECE)
    }

    /// What the file held, or nothing if it is damaged.
    pub fn contents(self) -> Option<Vec<u8>> {
        self.reader.and(Some(self.contents))
    }
}
