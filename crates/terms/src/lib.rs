//! The terms that a village and a world share, so that neither has to know the other: how a
//! scenario is written and refused, hex properties and brushes, stop points, and what panels show.
//!
//! ```
//! use hexfolk_terms::{Path, figure};
//!
//! let refusal = Path::new("village").number("noise", -1.0, 0.0..=100.0).unwrap_err();
//! assert_eq!(refusal.to_string(), "village.noise: -1 is not between 0 and 100");
//! assert_eq!([-1234567.4, 999.7, 4.5, 0.01234, 20.0, 0.0].map(figure), ["-1,234,567", "1,000", "4.5", "0.0123", "20", "0"]);
//! ```

mod anatomy;
mod card;
mod digest;
mod event;
mod instalment;
mod ledger;
mod named;
mod property;
mod question;
mod refusal;
mod saved;
mod stop;
mod stroke;
mod subject;
mod task;
mod text;
mod why;

pub use anatomy::{Anatomy, Organ, Vessel};
pub use card::{Card, Looks, Row, Section, Tab, counted, figure, heading};
pub use digest::{Digest, Hashed};
pub use event::Event;
pub use instalment::Instalment;
pub use ledger::{Ledger, When};
pub use named::{Named, moves, rearrange};
pub use property::{Legend, Property, Rule, TERRAIN};
pub use question::{Asked, Question};
pub use refusal::{Path, Refusal};
pub use saved::{Join, Saved};
pub use stop::{Stop, Stopped, Stops, Watch, Watched};
pub use stroke::{Ink, Stroke};
pub use subject::Subject;
pub use task::{Task, pause};
pub use text::Text;
pub use why::{Choice, Why, strongest};
