//! Asking one thing of everybody.

use hexfolk_terms::{Question, Refusal};

use crate::read::{Kind, Members};
use crate::village::Village;

impl Village {
    /// A formula's value for each living person, with her id.
    pub fn poll(&self, formula: &str) -> Result<Vec<(u32, f64)>, Refusal> {
        let (reader, scope, people) = (self.reader(), Kind::People.scope(), &self.state.people);
        let (vocabulary, rows) =
            (&self.rules.lexicon.vocabulary, Members::of(reader, Kind::People));
        let values = Question::new(formula, vocabulary, &reader, Some(scope), &rows)?.values();
        let humans = people.living_rows().filter(|&row| !people.wild[row]);
        Ok(humans.map(|row| (people.id[row], values[row])).collect())
    }

    /// The whole name of anyone who lives or is remembered.
    pub fn name_of(&self, person: u32) -> Option<String> {
        self.reader().name(person).map(|name| name.full())
    }
}
