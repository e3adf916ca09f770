//! The God: it looks ahead, warns, answers, and proposes miracles.
//!
//! It is only ever lent a run to read. The one way in which it changes anything is to hand over a
//! proposal's command, for whoever holds the run to send. It does no I/O: a call to a language
//! model leaves as a [`ModelRequest`], and comes back as [`Heard`].
//!
//! ```
//! use hexfolk_engine::{Link, Run};
//! use hexfolk_god::God;
//!
//! let mut run = Run::open(&Link::parse("#scenario=tribe&seed=42")?)?;
//! let mut god = God::default();
//! god.command(&run, "send 3 settlers", None);
//! while god.ponder(&run, 0.0, &mut |_| true) {}
//!
//! let accepted = god.accept(&run).expect("there is a proposal");
//! let outcome = run.send(accepted.command());
//! god.report(&run, accepted, outcome.err());
//! assert_eq!(run.scale().people(), 27.0);
//! # Ok::<(), hexfolk_engine::Fault>(())
//! ```

mod god;
mod model;
mod powers;
mod sight;
mod talk;
mod view;
mod words;

pub use god::God;
pub use model::{Endpoint, Heard, ModelRequest, PRESETS, Preset};
pub use powers::{Accepted, Amount, GodPower, Wish};
pub use sight::SMALL_WORK;
pub use view::{Alarm, Effect, Herald, Offer, Petition, Said, Tidings, Voice, Watching};
pub use words::Span;

/// Asked before each piece of work whether there is time for it, given its size in the units of
/// [`Scale::work`](hexfolk_engine::Scale::work).
pub type Spare<'a> = &'a mut dyn FnMut(u32) -> bool;

/// Why something was not done, in words for the user.
type Outcome<T> = Result<T, String>;
