//! Every change that comes from outside a run.

use serde_json::{Value, json};

use crate::fault::Fault;
use crate::json::{parse, read};
use crate::setting::Setting;

/// Each type with its keys.
const TYPES: [(&str, &[&str]); 4] = [
    ("place_node", &["type", "kind", "at"]),
    ("place_person", &["type", "at"]),
    ("set", &["type", "path", "value"]),
    ("patch", &["type", "patch"]),
];

/// As JSON it is an object whose `type` is the variant's name in snake case.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Adds a full node, or refills one.
    PlaceNode {
        /// One of the scenario's `nodes`.
        kind: String,
        /// A column and a row.
        at: [i32; 2],
    },
    /// Adds a person.
    PlacePerson {
        /// A column and a row.
        at: [i32; 2],
    },
    /// Changes one value of the scenario, as a [`Setting`] does.
    Set {
        /// Keys joined by dots.
        path: String,
        /// The new value.
        value: Value,
    },
    /// Changes the scenario by a JSON merge patch.
    Patch {
        /// An object.
        patch: Value,
    },
}

/// A command in a run's log. It stays JSON until its step comes, so that one from another version
/// is carried along even if it means nothing here.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamped {
    /// The state at this step includes it.
    pub step: u32,
    /// The command.
    pub command: Value,
}

impl Command {
    /// Reads a command's JSON.
    pub fn parse(text: &str) -> Result<Command, Fault> {
        Command::from_json(&parse(text)?)
    }

    /// Reads a command's JSON, once parsed.
    pub fn from_json(json: &Value) -> Result<Command, Fault> {
        let (Some(entries), Some(name)) = (json.as_object(), json["type"].as_str()) else {
            return Err(Fault("a command is an object with a `type`, such as {\"type\": \"place_person\", \"at\": [20, 20]}".to_owned()));
        };
        let (_, keys) = TYPES
            .iter()
            .find(|(known, _)| *known == name)
            .ok_or_else(|| Fault::unknown("command", name, &TYPES.map(|(name, _)| name)))?;
        if let Some(key) = entries.keys().find(|key| !keys.contains(&key.as_str())) {
            return Err(Fault::unknown("key", key, keys).within(name));
        }
        if let Some(key) = keys.iter().find(|&&key| !entries.contains_key(key)) {
            return Err(Fault(format!("it needs a value for `{key}`")).within(name));
        }
        let text = |key: &str| read::<String>(&json[key]).map_err(|fault| fault.within(key));
        let at = || {
            read::<[i32; 2]>(&json["at"]).map_err(|fault| fault.within("at, a column and a row"))
        };
        Ok(match name {
            "place_node" => Command::PlaceNode { kind: text("kind")?, at: at()? },
            "place_person" => Command::PlacePerson { at: at()? },
            "set" => Command::Set { path: text("path")?, value: json["value"].clone() },
            _ => Command::Patch { patch: json["patch"].clone() },
        })
    }

    pub(crate) fn to_json(&self) -> Value {
        match self {
            Command::PlaceNode { kind, at } => {
                json!({ "type": "place_node", "kind": kind, "at": at })
            }
            Command::PlacePerson { at } => json!({ "type": "place_person", "at": at }),
            Command::Set { path, value } => json!({ "type": "set", "path": path, "value": value }),
            Command::Patch { patch } => json!({ "type": "patch", "patch": patch }),
        }
    }

    /// What it changes in the scenario.
    pub(crate) fn settings(&self) -> Result<Vec<Setting>, Fault> {
        let setting =
            |path: &String, value: &Value| Setting { path: path.clone(), value: value.clone() };
        match self {
            Command::Set { path, value } => Ok(vec![setting(path, value)]),
            Command::Patch { patch: Value::Object(patch) } => {
                Ok(patch.iter().map(|(key, value)| setting(key, value)).collect())
            }
            Command::Patch { .. } => Err(Fault(
                "patch: it must be an object, such as {\"village\": {\"noise\": 0}}".to_owned(),
            )),
            Command::PlaceNode { .. } | Command::PlacePerson { .. } => Ok(Vec::new()),
        }
    }

    /// A sprite, and a few words.
    pub(crate) fn describe(&self) -> (&'static str, String) {
        match self {
            Command::PlaceNode { kind, .. } => ("item-berries", format!("Placed {kind}")),
            Command::PlacePerson { .. } => ("person-walk-2", "Placed a person".to_owned()),
            Command::Set { path, value: Value::Number(number) } => {
                ("icon-hammer", format!("Set {path} to {number}"))
            }
            Command::Set { path, .. } => ("icon-hammer", format!("Changed {path}")),
            Command::Patch { .. } => ("icon-hammer", "Changed the rules".to_owned()),
        }
    }
}
