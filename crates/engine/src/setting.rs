//! One value of a scenario, changed by its dotted path.

use std::fmt;

use serde_json::{Map, Value};

use crate::fault::{Fault, quoted};
use crate::json;

/// Well past the deepest path that a scenario has.
const MOST_KEYS: usize = 16;

/// As text it is `village.noise=0`.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    /// Keys joined by dots. A number picks from an array.
    pub path: String,
    /// An object is merged with what is there, and `null` removes it.
    pub value: Value,
}

impl Setting {
    /// Reads `PATH=JSON`. Text, such as a formula, may go without its quotes.
    pub fn parse(text: &str) -> Result<Setting, Fault> {
        let Some((path, value)) =
            text.split_once('=').map(|(path, value)| (path.trim(), value.trim()))
        else {
            return Err(Fault(format!(
                "the setting {} has no value; write it as in `village.noise=0`",
                quoted(text)
            )));
        };
        let value = match json::parse(value) {
            Err(_) if !value.starts_with(['{', '[', '"']) => Value::String(value.to_owned()),
            parsed => parsed.map_err(|fault| fault.within(path))?,
        };
        Ok(Setting { path: path.to_owned(), value })
    }

    /// Those that make one whole scenario into another: one for each value that differs.
    pub(crate) fn between(old: &Value, new: &Value) -> Vec<Setting> {
        let mut settings = Vec::new();
        json::difference(old, new)
            .into_iter()
            .for_each(|patch| split(old, patch, &[], &mut settings));
        settings
    }

    /// Changes `scenario`, which has yet to be checked afterwards.
    pub(crate) fn apply(&self, scenario: &mut Value) -> Result<(), Fault> {
        let keys: Vec<&str> = self.path.split('.').collect();
        if keys.len() > MOST_KEYS || keys.contains(&"") {
            return Err(Fault(format!(
                "{} is not a path; write one such as `village.noise`",
                quoted(&self.path)
            )));
        }
        let mut target = scenario;
        for (depth, &key) in keys.iter().enumerate() {
            let (above, last) = (keys[..depth].join("."), depth + 1 == keys.len());
            target = match target {
                Value::Array(items) => {
                    let fault = Fault(format!(
                        "it has {} entries, counted from 0, and no {}",
                        items.len(),
                        quoted(key)
                    ));
                    key.parse()
                        .ok()
                        .and_then(|index: usize| items.get_mut(index))
                        .ok_or_else(|| fault.within(above))?
                }
                Value::Object(_) if last => {
                    return json::merge(
                        target,
                        &Value::Object(Map::from_iter([(key.to_owned(), self.value.clone())])),
                        &above,
                    );
                }
                Value::Object(entries) => {
                    entries.entry(key).or_insert_with(|| Value::Object(Map::new()))
                }
                _ => {
                    return Err(Fault(format!(
                        "it is a single value, with no {} in it",
                        quoted(key)
                    ))
                    .within(above));
                }
            };
        }
        json::merge(target, &self.value, &self.path)
    }
}

/// Follows a merge patch down into what `old` has too, for as long as its keys can be spelt in a path.
fn split(old: &Value, patch: Value, keys: &[&str], settings: &mut Vec<Setting>) {
    let spellable =
        |key: &String| !key.is_empty() && key.trim() == key && !key.contains(['.', '=']);
    match patch {
        Value::Object(entries)
            if old.is_object() && keys.len() < MOST_KEYS && entries.keys().all(spellable) =>
        {
            for (key, inner) in entries {
                split(&old[&key], inner, &[keys, &[&key]].concat(), settings);
            }
        }
        value => settings.push(Setting { path: keys.join("."), value }),
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.path, self.value)
    }
}
