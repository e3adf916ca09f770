//! Bad input, as one message for whoever gave it.

use std::fmt::{self, Write};

use hexfolk_formula::closest;
use hexfolk_terms::Refusal;

/// Characters of a message.
const KEPT_AT_EACH_END: usize = 1_000;

/// Names the place and the cause. Whatever returned it has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(pub(crate) String);

impl Fault {
    /// The same fault, said to lie within `place`.
    pub fn within(self, place: impl fmt::Display) -> Fault {
        Fault(format!("{place}: {}", self.0))
    }

    /// Whether the run would open, or the command apply, once [`hexfolk_world::earth::supply`] is called.
    pub fn needs_earth(&self) -> bool {
        self.0 == hexfolk_world::earth::NEEDED
    }

    /// For a `word` that is none of the `known` ones.
    pub(crate) fn unknown(what: &str, word: &str, known: &[&str]) -> Fault {
        let hint = match closest(word, known.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("it can be `{}`", known.join("`, `")),
        };
        Fault(format!("unknown {what} {}; {hint}", quoted(word)))
    }
}

/// Someone's own text in a message, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(60).collect();
    format!(
        "`{}{}`",
        shown.replace(char::is_control, " "),
        if shown.len() < text.len() { "…" } else { "" }
    )
}

/// A message may repeat any text that it was given, so it loses its middle if that is very long,
/// and holds nothing that a terminal would obey.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = self.0.chars().count().saturating_sub(KEPT_AT_EACH_END);
        for (index, letter) in self.0.chars().enumerate() {
            match letter {
                _ if index == KEPT_AT_EACH_END && index < last => f.write_char('…')?,
                _ if (KEPT_AT_EACH_END..last).contains(&index) => {}
                _ if letter.is_control() && letter != '\n' => f.write_char(' ')?,
                _ => f.write_char(letter)?,
            }
        }
        Ok(())
    }
}

impl std::error::Error for Fault {}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Fault {
        Fault(refusal.0)
    }
}
