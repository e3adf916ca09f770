//! The module that every page starts with. It leaves the world out, to keep that download small.
//!
//! Each module is a crate of its own so that building one does not undo the other's build.

pub use hexfolk_web::Player;
