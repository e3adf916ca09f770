//! Speaking the OpenAI chat protocol, without doing the I/O.

mod call;
mod endpoint;
mod reply;

pub(crate) use call::{Call, Chat, Progress};
pub use call::{Heard, ModelRequest};
pub(crate) use endpoint::Model;
pub use endpoint::{Endpoint, PRESETS, Preset};
pub(crate) use reply::{Reply, ToolCall};
