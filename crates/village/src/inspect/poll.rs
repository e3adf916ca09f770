//! Asking one thing of everybody.

use hexfolk_terms::{Question, Refusal};

use crate::read::{Kind, Members};
use crate::village::Village;

/// A collection whose members each belong to a settlement.
#[derive(Clone, Copy, Debug)]
pub enum Census {
    /// The living.
    People,
    /// Sites among them.
    Buildings,
    /// Those of its territory.
    Nodes,
    /// Each belongs to itself.
    Settlements,
}

impl Village {
    fn ask_all(&self, kind: Kind, formula: &str) -> Result<Vec<f64>, Refusal> {
        let (reader, vocabulary) = (self.reader(), &self.rules.lexicon.vocabulary);
        let rows = Members::of(reader, kind);
        Ok(Question::new(formula, vocabulary, &reader, kind.scope(), &rows)?.values())
    }

    pub(super) fn humans(&self) -> impl Iterator<Item = usize> {
        self.state.people.living_rows().filter(|&row| !self.state.people.wild[row])
    }

    /// A formula's value for each living person, with her id.
    pub fn poll(&self, formula: &str) -> Result<Vec<(u32, f64)>, Refusal> {
        let values = self.ask_all(Kind::People, formula)?;
        Ok(self.humans().map(|row| (self.state.people.id[row], values[row])).collect())
    }

    /// For each settlement, the sum of a formula over its own members of a collection.
    pub fn census(&self, of: Census, formula: &str) -> Result<Vec<f64>, Refusal> {
        let (state, scene) = (&self.state, self.scene());
        let mut sums = vec![0.0; state.settlements.len()];
        let mut add = |settlement: u32, value: f64| sums[settlement as usize] += value;
        match of {
            Census::Settlements => return self.ask_all(Kind::Settlements, formula),
            Census::People => {
                let values = self.ask_all(Kind::People, formula)?;
                self.humans().for_each(|row| add(state.people.settlement[row], values[row]));
            }
            Census::Buildings => (0..)
                .zip(self.ask_all(Kind::Buildings, formula)?)
                .filter(|&(id, _)| scene.building(id).is_some())
                .for_each(|(id, value)| add(state.buildings[id as usize].settlement, value)),
            Census::Nodes => (0..)
                .zip(self.ask_all(Kind::Nodes, formula)?)
                .filter(|&(id, _)| scene.node(id).is_some())
                .for_each(|(id, value)| add(state.nodes.settlement[id as usize], value)),
        }
        Ok(sums)
    }

    /// The whole name of anyone who lives or is remembered.
    pub fn name_of(&self, person: u32) -> Option<String> {
        self.reader().name(person).map(|name| name.full())
    }
}
