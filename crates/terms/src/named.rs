//! A collection written as an object, so that a merge patch can add, change or remove one entry.

use std::fmt;
use std::marker::PhantomData;
use std::mem::replace;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};

use crate::refusal::{Path, Refusal};

/// For each of the `old` names, its index among the `new`. A live edit moves columns by this.
pub fn moves(old: &[String], new: &[String]) -> Vec<Option<usize>> {
    old.iter().map(|name| new.iter().position(|known| known == name)).collect()
}

/// Puts each column where its name went, and gives new names a `blank` one.
pub fn rearrange<T: Clone>(columns: &mut Vec<T>, moves: &[Option<usize>], count: usize, blank: T) {
    for (column, place) in replace(columns, vec![blank; count]).into_iter().zip(moves) {
        if let Some(place) = place {
            columns[*place] = column;
        }
    }
}

/// Entries with their names.
#[derive(Clone, Debug, PartialEq)]
pub struct Named<T>(pub Vec<(String, T)>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Named(Vec::new())
    }
}

impl<T> Named<T> {
    /// The entry of that name.
    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, entry)| entry)
    }

    /// Whether each name that both have passes `same`.
    pub fn agrees(&self, other: &Named<T>, same: fn(&T, &T) -> bool) -> bool {
        self.0.iter().all(|(name, entry)| other.get(name).is_none_or(|other| same(entry, other)))
    }

    /// The names in order. They must be few enough, and differ by more than letter case.
    pub fn names(&self, path: &Path, order: fn(&T) -> Option<i32>) -> Result<Vec<String>, Refusal> {
        path.distinct(self.ordered(order).into_iter().map(|(name, _)| name.to_owned()).collect())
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

#[cfg(not(target_family = "wasm"))]
impl<T: schemars::JsonSchema> schemars::JsonSchema for Named<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("Named {}", T::schema_id()).into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        std::collections::BTreeMap::<String, T>::json_schema(generator)
    }
}
