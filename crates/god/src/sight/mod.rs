//! What the God knows without a model: the present in brief, and what is coming.

mod crier;
mod digest;
mod forecast;
mod gauge;
mod lore;
mod petition;
mod ranking;
mod reading;
mod reasons;
mod rules;
mod warning;

pub(crate) use crier::Crier;
pub(crate) use digest::digest;
pub(crate) use forecast::Forecast;
pub use forecast::SMALL_WORK;
pub(crate) use gauge::{Figures, Gauge, Town};
pub(crate) use lore::Lore;
pub(crate) use petition::pleas;
pub(crate) use ranking::leaders;
pub(crate) use reading::Reading;
pub(crate) use rules::{Condition, Diet, entries, homes, names, plural, rules};
pub(crate) use warning::Warning;
