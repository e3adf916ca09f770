//! Populations on a globe of hexes, which migrate, join and split, a turn at a time.
//!
//! A [`Spec`] is the `world` part of a scenario. It compiles to [`Rules`], which with a seed found a
//! [`World`]. One list in `turn` gives the six phases.
//!
//! ```
//! use hexfolk_world::{Rules, Spec, World};
//!
//! let scenario: serde_json::Value = serde_json::from_str(include_str!("../../engine/scenarios/earth.json"))?;
//! let spec: Spec = serde_json::from_value(scenario["world"].clone())?;
//! let mut world = World::found(Rules::new(spec)?, "first-fires")?;
//! for _ in 0..100 {
//!     world.advance();
//! }
//! assert!(world.evaluate("count(hexes, people > 0)")? > 100.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod almanac;
mod amend;
mod atlas;
mod audit;
mod census;
mod coast;
mod column;
pub mod earth;
mod edit;
mod generate;
mod globe;
mod hosts;
mod import;
mod inspect;
mod names;
mod read;
mod rules;
mod save;
mod spec;
mod state;
mod stops;
mod turn;
mod world;

pub use atlas::{Atlas, People, Settlers, Voyage};
pub use edit::Newcomers;
pub use globe::{Globe, Point};
pub use hosts::Hosts;
pub use import::Import;
pub use inspect::{Power, WorldSummary};
pub use rules::Rules;
pub use spec::{Gated, Spec};
pub use turn::PHASES;
pub use world::World;
