//! What leaves Hexfolk for other programs: tables, maps and sweeps. The command line and the page
//! both call this, so their files are the same.
//!
//! ```
//! use hexfolk_engine::{Link, Run};
//!
//! let run = Run::open(&Link::parse("#scenario=tribe&set=village.people=3")?)?;
//! let mut people = String::new();
//! hexfolk_export::entities(run.scale(), "people", &mut |text| people += text).finish()?;
//! assert!(people.starts_with("id,name,") && people.lines().count() == 1 + 3);
//! # Ok::<(), hexfolk_engine::Fault>(())
//! ```

mod cell;
mod entities;
mod geojson;
mod outline;
mod series;
mod sweep;
mod table;

pub use entities::entities;
pub use geojson::geojson;
pub use series::Series;
pub use sweep::{Plan, Row, Sweep, Trial, leave_alone};

/// Takes a file's text, a part at a time.
pub type Sink<'a> = &'a mut dyn FnMut(&str);

/// How many rows or features are written between pauses.
const BATCH: usize = 128;

fn refuse(cause: impl Into<String>) -> hexfolk_engine::Fault {
    hexfolk_terms::Refusal(cause.into()).into()
}
