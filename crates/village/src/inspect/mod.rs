//! A village in words and figures, for the panels.

mod card;
mod person;
mod places;
mod summary;
mod why;

pub use card::{Card, Row, Section, Tab};
pub use summary::{Placeable, Summary, Tally};
pub use why::{Choice, Why};

/// With a capital, and spaces for underscores.
fn heading(name: &str) -> String {
    let mut letters = name.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect::<String>()
        .replace('_', " ")
}

/// As in "1 bed" and "3 beds".
fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
