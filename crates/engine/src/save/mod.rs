//! A whole run as a file. `docs/saves.md` gives the format.

mod column;
mod envelope;
mod pack;
mod read;
mod unpack;
mod write;

pub use envelope::{LARGEST_SAVE, is_save};
