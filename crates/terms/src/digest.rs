//! The hash of a state.

use std::convert::Infallible;

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

/// XXH3 of a state's `postcard` encoding, which is the same on every platform.
pub fn digest(state: &impl Serialize) -> u64 {
    let stream = Stream { hasher: Xxh3Default::new(), buffer: [0; 2 * BUFFER], filled: 0 };
    postcard::serialize_with_flavor(state, stream).expect("a state is plain data")
}

/// Bytes that are gathered before they are hashed.
const BUFFER: usize = 4096;

/// The most bytes in a number.
const LONGEST: usize = 10;

/// Hashes bytes as they come.
struct Stream {
    hasher: Xxh3Default,
    /// It has room for a number to run past the end, so that no place in it needs checking.
    buffer: [u8; 2 * BUFFER],
    filled: usize,
}

impl Stream {
    #[inline(never)]
    fn flush(&mut self) {
        self.hasher.update(&self.buffer[..std::mem::take(&mut self.filled)]);
    }
}

impl Flavor for Stream {
    type Output = u64;
    type PushError = Infallible;
    type FinalizeError = Infallible;

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> Result<(), Infallible> {
        self.try_extend(&[byte])
    }

    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        let end = self.filled % BUFFER;
        // In WebAssembly a copy of unknown length is a call out of the module.
        match bytes.len() {
            1 => self.buffer[end] = bytes[0],
            4 => self.buffer[end..end + 4].copy_from_slice(bytes),
            ..=LONGEST => (end..)
                .zip(bytes)
                .for_each(|(place, &byte)| self.buffer[place % (2 * BUFFER)] = byte),
            _ => {
                self.flush();
                self.hasher.update(bytes);
                return Ok(());
            }
        }
        self.filled = end + bytes.len();
        if self.filled >= BUFFER {
            self.flush();
        }
        Ok(())
    }

    fn finalize(mut self) -> Result<u64, Infallible> {
        self.flush();
        Ok(self.hasher.digest())
    }
}
