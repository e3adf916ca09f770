//! The hash of a state.

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

/// XXH3 of a state's `postcard` encoding, which is the same on every platform.
pub fn digest(state: &impl Serialize) -> u64 {
    let stream = Stream { hasher: Xxh3Default::new(), buffer: [0; BUFFER], filled: 0 };
    postcard::serialize_with_flavor(state, stream).expect("a state is plain data")
}

const BUFFER: usize = 4096;

/// Hashes bytes as they come. It takes them one by one, since most values have under five, and in
/// WebAssembly a copy of unknown length is a call out of the module.
struct Stream {
    hasher: Xxh3Default,
    buffer: [u8; BUFFER],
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

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.buffer[self.filled % BUFFER] = byte;
        self.filled += 1;
        if self.filled == BUFFER {
            self.flush();
        }
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<u64> {
        self.flush();
        Ok(self.hasher.digest())
    }
}
