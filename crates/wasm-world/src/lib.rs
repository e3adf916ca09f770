//! The player at both scales, as one module, which `cargo xtask build` cuts into instalments.
//!
//! It is a crate of its own because linking runs at the last crate's level of optimisation.

pub use hexfolk_web::Player;
