//! The hash of a state.

use std::convert::Infallible;
use std::fmt;
use std::mem::take;

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

/// XXH3 of a state's `postcard` encoding, which is the same on every platform. That of a struct is
/// those of its fields in a row, so a state can be added a few fields at a time.
#[derive(Default)]
pub struct Digest {
    hasher: Xxh3Default,
    parts: usize,
}

impl Digest {
    /// Adds the next part.
    pub fn add(&mut self, part: &impl Serialize) {
        let stream = Stream { hasher: take(&mut self.hasher), buffer: [0; 2 * BUFFER], filled: 0 };
        self.hasher = postcard::serialize_with_flavor(part, stream).expect("a state is plain data");
        self.parts += 1;
    }

    /// How many have been added.
    pub fn parts(&self) -> usize {
        self.parts
    }

    /// Adds the last part, and gives the hash.
    pub fn finish(&mut self, part: &impl Serialize) -> u64 {
        self.add(part);
        self.hasher.digest()
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Digest")
    }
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
        self.hasher.update(&self.buffer[..take(&mut self.filled)]);
    }
}

impl Flavor for Stream {
    type Output = Xxh3Default;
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

    fn finalize(mut self) -> Result<Xxh3Default, Infallible> {
        self.flush();
        Ok(self.hasher)
    }
}
