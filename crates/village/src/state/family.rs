//! Who is whose, and the children to come.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Families {
    /// Everyone with a parent or a child, by id. The dead stay while one of those lives.
    pub tree: BTreeMap<u32, Kin>,
    /// By the woman's id.
    pub meetings: BTreeMap<u32, Meeting>,
    pregnancies: BTreeMap<u32, Pregnancy>,
    /// Fathers with the mothers of their unborn children. It follows from `pregnancies`.
    #[serde(skip)]
    fathers: BTreeSet<(u32, u32)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Kin {
    pub name: u16,
    /// Mother and father.
    pub parents: [u32; 2],
    pub children: Vec<u32>,
}

/// A couple's try for a child, from when the first of them sets out.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Meeting {
    pub home: u32,
    /// Beds that it holds there.
    pub beds: u32,
    /// The ticks that they have spent together.
    pub clock: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Pregnancy {
    pub father: u32,
    /// His name, which the children take even if he is dead by then.
    pub surname: u16,
    pub due: u32,
    /// Children who are still to be born.
    pub children: u32,
    /// Where a bed is held for each of them, if anywhere.
    pub home: u32,
}

impl Families {
    pub fn pregnancy(&self, mother: u32) -> Option<&Pregnancy> {
        self.pregnancies.get(&mother)
    }

    pub fn pregnancies(&self) -> impl Iterator<Item = &Pregnancy> {
        self.pregnancies.values()
    }

    /// The only way to change one, which is what keeps the fathers' index right.
    pub fn set_pregnancy(&mut self, mother: u32, pregnancy: Option<Pregnancy>) {
        if let Some(old) = self.pregnancies.remove(&mother) {
            self.fathers.remove(&(old.father, mother));
        }
        if let Some(new) = pregnancy {
            self.fathers.insert((new.father, mother));
            self.pregnancies.insert(mother, new);
        }
    }

    /// The mothers of a man's unborn children.
    pub fn expecting(&self, father: u32) -> impl Iterator<Item = u32> {
        self.fathers.range((father, 0)..=(father, u32::MAX)).map(|&(_, mother)| mother)
    }

    /// Rebuilds what is not stored.
    pub fn index(&mut self) {
        self.fathers.clear();
        for (&mother, pregnancy) in &self.pregnancies {
            self.fathers.insert((pregnancy.father, mother));
        }
    }
}
