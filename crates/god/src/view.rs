//! What the page shows of the God.

use serde::Serialize;

use crate::words::Span;

/// Who is speaking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Voice {
    /// The user.
    User,
    /// Words that were computed from the run.
    Simulation,
    /// A model's own words.
    Model,
    /// Why something was not done.
    Failure,
}

/// One turn of the conversation.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Said {
    /// It rises with each turn.
    pub id: u32,
    /// Whose it is.
    pub voice: Voice,
    /// The words.
    pub spans: Vec<Span>,
    /// What a model had to go on.
    pub facts: Vec<Span>,
    /// Figures of a model's that are not among those facts.
    pub doubt: Option<String>,
    /// Whether it reports the run's latest command.
    pub undoable: bool,
}

/// A warning in the list.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Alarm {
    /// As in `famine`.
    pub name: String,
    /// Tells it from the same trouble in another settlement.
    pub key: String,
    /// As in "Food runs out in about 2 days".
    pub headline: String,
    /// When it comes.
    pub step: u32,
}

/// What some of the people have prayed for.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Petition {
    /// As in "food".
    pub wish: String,
    /// How many ask for it.
    pub count: u32,
    /// Who they are.
    pub says: Vec<Span>,
}

/// One figure at the end of the forecast.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Effect {
    /// What it is.
    pub label: String,
    /// If the proposal is declined.
    pub without: String,
    /// If it is accepted.
    pub with: String,
}

/// A proposal.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Offer {
    /// What would be done, written from its commands.
    pub says: Vec<Span>,
    /// How it compares, if several were tried.
    pub verdict: String,
    /// How far its forecast reaches.
    pub span: String,
    /// Empty until the forecast is complete.
    pub effects: Vec<Effect>,
    /// Of the forecast, from 0 to 1.
    pub progress: f32,
    /// Whether it can be accepted.
    pub ready: bool,
    /// Whether the run has moved since the forecast began.
    pub stale: bool,
}

/// Calls that a model may make unasked.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Watching {
    /// Those made, retries included.
    pub used: u32,
    /// 0 when it is not watching.
    pub cap: u32,
}

/// What shows while the panel is closed.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Herald {
    /// Changes with each new cry.
    pub count: u32,
    /// A warning that has yet to be dismissed.
    pub cry: Option<Alarm>,
    /// A model's remark that has yet to be.
    pub remark: Option<String>,
    /// Whether any warning stands.
    pub troubled: bool,
    /// Whether a proposal awaits a yes or a no.
    pub proposing: bool,
    /// The id of the request whose reply is wanted.
    pub awaited: Option<u32>,
}

/// What the open panel shows.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Tidings {
    /// Soonest first.
    pub alarms: Vec<Alarm>,
    /// How far ahead it has seen, in words.
    pub sight: String,
    /// Warnings of the scenario's that cannot be watched for, with the cause.
    pub faults: Vec<String>,
    /// The present in brief.
    pub digest: Vec<Span>,
    /// The most often made first.
    pub petitions: Vec<Petition>,
    /// Oldest first.
    pub talk: Vec<Said>,
    /// A reply as it arrives.
    pub arriving: Vec<Span>,
    /// What it is busy with.
    pub busy: Option<String>,
    /// Questions that need no model.
    pub questions: Vec<String>,
    /// What awaits a yes or a no.
    pub offer: Option<Offer>,
    /// The connected model's name.
    pub model: Option<String>,
    /// Whether it is still offered tools.
    pub tools: bool,
    /// Its calls unasked.
    pub watching: Watching,
}
