//! A whole run as a file. `docs/saves.md` gives the format.

mod column;
mod envelope;
mod outline;
mod pack;
mod read;
mod unpack;
mod write;

pub use envelope::{LARGEST_SAVE, is_save};

/// Bytes of JSON that are written or read between pauses: a millisecond or two of work.
const PIECE: usize = 64 << 10;
