//! The God at work on real runs.

mod miracles;
mod models;
mod questions;
mod stage;
mod warnings;
