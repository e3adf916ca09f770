//! A village in words and figures, for the panels.

mod body;
mod building;
mod events;
mod knowledge;
mod person;
mod places;
mod poll;
mod summary;
mod watch;
mod why;
mod work;

use hexfolk_terms::{Card, Subject, counted};

pub use poll::Census;
pub use summary::{Buildable, Placeable, Summary, Tally};

use crate::grid::Cell;
use crate::read::Reader;
use crate::village::Village;

/// As in "an Elder".
pub(crate) fn one(noun: &str) -> String {
    let vowel = noun.starts_with(|letter: char| "aeiou".contains(letter.to_ascii_lowercase()));
    format!("{} {}", if vowel { "an" } else { "a" }, noun.replace('_', " "))
}

/// A name as a JSON string.
fn quoted(name: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' | '\0'..' ' => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.to_string(),
    };
    format!("\"{}\"", String::from_iter(name.chars().map(escape)))
}

impl Reader<'_> {
    /// As in "1 apple" and "13 apples".
    fn units(self, item: usize, amount: f32) -> String {
        let (one, many) = (&self.rules.roster.items[item], &self.rules.items[item].plural);
        counted(amount as usize, one, many).replace('_', " ")
    }
}

impl Village {
    /// Describes something, if the village has it at this moment.
    pub fn card(&self, subject: Subject) -> Option<Card> {
        let here = self.scene().position(subject);
        match subject {
            Subject::Person(id) => {
                self.scene().person(id).map(|figure| figure.card()).or_else(|| self.grave_card(id))
            }
            Subject::Building(id) => here.map(|_| self.building_card(id)),
            Subject::Node(id) => here.map(|_| self.node_card(id)),
            Subject::Hex(id) => here.map(|_| self.hex_card(Cell(id))),
            Subject::Population(_) | Subject::Identity(_) => None,
        }
    }
}
