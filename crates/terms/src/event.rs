//! Something worth a line in the chronicle, at either scale.

use crate::subject::Subject;

/// One thing that happened. Events are no part of the state, so reading them changes no run.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// One word, such as `birth` or `conquest`.
    pub kind: &'static str,
    /// 1 belongs in one person's story, 2 in the run's, and 3 is a turning point.
    pub importance: u8,
    /// Whom and what it concerns, the chief one first.
    pub about: Vec<Subject>,
    /// A whole sentence, with the cause where there is one.
    pub text: String,
}
