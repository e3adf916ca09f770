//! The conversation: look-ups, prompts, and what can be understood without a model.

mod exchange;
mod lookup;
mod plain;
mod prompts;

pub(crate) use exchange::{Ending, Exchange, Purpose};
pub(crate) use lookup::{Library, Lookup, chronicle};
pub(crate) use plain::{common_questions, wishes_in};
