//! A collection written as an object, so that a merge patch can add, change or remove one entry.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};

/// Entries with their names.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Named<T>(pub Vec<(String, T)>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Named(Vec::new())
    }
}

impl<T> Named<T> {
    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, entry)| entry)
    }

    /// By `order`, with those that have none last, and then by name.
    pub fn ordered(&self, order: fn(&T) -> Option<i32>) -> Vec<(&str, &T)> {
        let keys = self
            .0
            .iter()
            .enumerate()
            .map(|(index, (name, entry))| (order(entry).unwrap_or(i32::MAX), &**name, index));
        sorted(keys.collect())
            .into_iter()
            .map(|(_, name, index)| (name, &self.0[index].1))
            .collect()
    }
}

/// Apart, so that one copy of the sort serves every kind of entry.
fn sorted(mut keys: Vec<(i32, &str, usize)>) -> Vec<(i32, &str, usize)> {
    keys.sort_unstable();
    keys
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(PhantomData))
    }
}

struct Entries<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
    type Value = Named<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of named entries")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Named<T>, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = map.next_entry()? {
            entries.push(entry);
        }
        Ok(Named(entries))
    }
}
