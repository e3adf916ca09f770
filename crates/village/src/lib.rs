//! People and land on a hex map, 60 ticks a second.
//!
//! A [`Spec`] is the `village` part of a scenario. It compiles to [`Rules`], which with a seed
//! found a [`Village`]. The nouns are in `state`, the verbs in `systems`, and one list there gives
//! the order of a tick.
//!
//! ```
//! use hexfolk_village::{Rules, Spec, Village};
//!
//! let scenario: serde_json::Value = serde_json::from_str(include_str!("../../engine/scenarios/tribe.json"))?;
//! let spec: Spec = serde_json::from_value(scenario["village"].clone())?;
//! let mut village = Village::found(Rules::new(spec)?, "amber-heron")?;
//! for _ in 0..600 {
//!     village.advance();
//! }
//! assert_eq!(village.evaluate("count(people)")?, 24.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod amend;
mod audit;
mod clock;
mod generate;
mod grid;
mod inspect;
mod names;
mod orders;
mod paint;
mod path;
mod place;
mod read;
mod rules;
mod save;
mod scene;
mod spec;
mod state;
mod surgery;
mod systems;
mod village;
mod wonders;

pub use clock::TICKS_PER_SECOND;
pub use grid::{Cell, Grid};
pub use hexfolk_terms::{Card, Looks, Subject, Why};
pub use hexx::Vec2;
pub use inspect::{Buildable, Census, Placeable, Summary, Tally};
pub use orders::Order;
pub use rules::Rules;
pub use scene::{
    Belief, Bite, BuildingSight, Figure, Known, NodeSight, PileSight, Scene, SettlementSight,
    Weather,
};
pub use spec::{Look, Pose, Spec};
pub use systems::SYSTEMS;
pub use village::Village;
pub use wonders::Prayer;
