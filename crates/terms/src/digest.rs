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

/// Any part of a state.
pub trait Hashed {
    /// Adds its encoding.
    fn add_to(&self, digest: &mut Digest);
}

impl<T: Serialize> Hashed for T {
    fn add_to(&self, Digest { hasher, .. }: &mut Digest) {
        let stream = Stream { hasher, buffer: &mut [0; 2 * BUFFER], filled: 0 };
        postcard::serialize_with_flavor(self, stream).expect("a state is plain data");
    }
}

impl Digest {
    /// Has a state add one part after another, until that gives its hash.
    pub fn whole(mut add_next: impl FnMut(&mut Digest) -> Option<u64>) -> u64 {
        let mut digest = Digest::default();
        loop {
            if let Some(hash) = add_next(&mut digest) {
                return hash;
            }
        }
    }

    /// Adds the first of a state's parts that has not been added, and after the last gives the hash.
    pub fn add_next(&mut self, parts: &[&dyn Hashed]) -> Option<u64> {
        parts[self.parts].add_to(self);
        self.parts += 1;
        (self.parts == parts.len()).then(|| self.hasher.digest())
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
struct Stream<'a> {
    hasher: &'a mut Xxh3Default,
    /// It has room for a number to run past the end, so that no place in it needs checking.
    buffer: &'a mut [u8; 2 * BUFFER],
    filled: usize,
}

impl Stream<'_> {
    #[inline(never)]
    fn flush(&mut self) {
        self.hasher.update(&self.buffer[..take(&mut self.filled)]);
    }
}

impl Flavor for Stream<'_> {
    type Output = ();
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

    fn finalize(mut self) -> Result<(), Infallible> {
        self.flush();
        Ok(())
    }
}
