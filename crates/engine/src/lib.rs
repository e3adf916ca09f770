//! A run is a scenario, a seed and a list of commands. Links, rewinding and explaining all follow.
//!
//! ```
//! use hexfolk_engine::{Command, Link, Run, View};
//!
//! let mut run = Run::open(&Link::parse("index.html#scenario=tribe&seed=42")?)?;
//! run.seek(600)?;
//! run.send(Command::parse(r#"{"type": "set", "path": "village.noise", "value": 0}"#)?)?;
//! run.seek(900)?;
//!
//! let shared = Link::parse(&run.link(View::default(), false).to_string())?;
//! let mut elsewhere = Run::open(&shared)?;
//! elsewhere.seek(900)?;
//! assert_eq!(elsewhere.hash(), run.hash());
//! # Ok::<(), hexfolk_engine::Fault>(())
//! ```

mod chart;
mod chronicle;
mod command;
mod concerns;
mod dial;
mod distinct;
mod fault;
mod foresight;
mod future;
mod history;
mod inquiry;
mod itinerary;
mod json;
mod keyframes;
mod link;
mod moment;
mod orders;
mod reader;
mod replay;
mod run;
mod save;
mod scale;
mod scenario;
#[cfg(not(target_family = "wasm"))]
mod schema;
mod seed;
mod setting;
mod size;
mod story;
mod visit;

pub use chart::{Backfill, Chart, MOST_CHARTS};
pub use chronicle::Entry;
pub use command::{Command, Stamped, Whom, property_for};
pub use concerns::{Concern, Concerns};
pub use dial::Dial;
pub use fault::Fault;
pub use future::{Course, Future};
pub use history::{History, Mark};
pub use inquiry::{Answer, Inquiry};
pub use link::{LONGEST_LINK, Link, Notes, Stamp, View};
pub use run::{Founder, Offshoot, Run, Sent};
pub use save::{LARGEST_SAVE, is_save};
pub use scale::Scale;
pub use scenario::{BuiltIn, Source, built_ins, patch_between};
#[cfg(not(target_family = "wasm"))]
pub use schema::schema;
pub use seed::{DEFAULT_SEED, seed_from};
pub use setting::Setting;
pub use size::LARGEST_FILE;
pub use story::{Chapter, Sentence, Story};
pub use visit::{Account, Call};

/// Raised whenever a golden run's outcome changes, so that a link can tell that it came from
/// another engine.
pub const VERSION: u32 = 2;

/// A run goes no further: some 19 days of real time at normal speed.
pub const LAST_STEP: u32 = 100_000_000;
