//! Errors that give the place, the cause and a hint.

use std::fmt;

/// A stretch of a formula's text, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.start..self.end]
    }

    pub fn mistake(self, cause: impl Into<String>) -> Mistake {
        Mistake { span: self, cause: cause.into(), hint: None }
    }
}

/// An [`Error`] that has not yet been set against its text.
#[derive(Debug)]
pub(crate) struct Mistake {
    span: Span,
    cause: String,
    hint: Option<String>,
}

/// Characters of the faulty line that are quoted on each side of the place.
const CONTEXT: usize = 40;

impl Mistake {
    pub fn hint(self, hint: impl Into<String>) -> Mistake {
        Mistake { hint: Some(hint.into()), ..self }
    }

    /// Hints at the candidate nearest to `word`, if any is near.
    pub fn suggest<'a>(self, word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Mistake {
        match closest(word, candidates) {
            Some(name) => self.hint(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    pub fn locate(self, text: &str) -> Error {
        let (before, after) = text.split_at(self.span.start);
        let lead = before.rsplit('\n').next().unwrap_or_default();
        let rest = after.lines().next().unwrap_or_default();
        let column = lead.chars().count();
        let width = self.span.of(text).chars().take_while(|&c| c != '\n').count().clamp(1, CONTEXT);
        let shown = column.min(CONTEXT);
        let quote: String =
            lead.chars().skip(column - shown).chain(rest.chars().take(width + CONTEXT)).collect();
        Error {
            line: before.matches('\n').count() + 1,
            column: column + 1,
            cause: self.cause,
            hint: self.hint,
            excerpt: format!(
                "  {}\n  {}{}",
                quote.replace(char::is_control, " "),
                " ".repeat(shown),
                "^".repeat(width)
            ),
        }
    }
}

/// Why a formula was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// What is wrong.
    pub cause: String,
    /// What to write instead.
    pub hint: Option<String>,
    excerpt: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)?;
        if let Some(hint) = &self.hint {
            write!(f, "; {hint}")?;
        }
        write!(f, "\n{}", self.excerpt)
    }
}

impl std::error::Error for Error {}

/// The candidate that `word` is most likely a slip for, ignoring letter case.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let allowed = word.len().div_ceil(3).min(4);
    candidates
        .into_iter()
        .filter(|name| name.len().abs_diff(word.len()) <= allowed)
        .map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= allowed && distance < word.len())
        .min()
        .map(|(_, name)| name)
}
