//! What can be selected.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Something on the map, by id. As text it is `person:3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(type = "string"))]
pub enum Subject {
    /// Living or dead.
    Person(u32),
    /// A centre, a depot or a house.
    Building(u32),
    /// A place where an item grows.
    Node(u32),
    /// By its index on the map or the globe.
    Hex(u32),
    /// People of one identity in one hex of the globe.
    Population(u64),
    /// A people, living or fallen.
    Identity(u64),
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Subject::Person(id) => write!(f, "person:{id}"),
            Subject::Building(id) => write!(f, "building:{id}"),
            Subject::Node(id) => write!(f, "node:{id}"),
            Subject::Hex(id) => write!(f, "hex:{id}"),
            Subject::Population(id) => write!(f, "population:{id}"),
            Subject::Identity(id) => write!(f, "identity:{id}"),
        }
    }
}

impl FromStr for Subject {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let subject = text.split_once(':').and_then(|(kind, id)| match kind {
            "person" => id.parse().ok().map(Subject::Person),
            "building" => id.parse().ok().map(Subject::Building),
            "node" => id.parse().ok().map(Subject::Node),
            "hex" => id.parse().ok().map(Subject::Hex),
            "population" => id.parse().ok().map(Subject::Population),
            "identity" => id.parse().ok().map(Subject::Identity),
            _ => None,
        });
        subject.ok_or_else(|| format!("`{text}` names nothing to select; write a kind and an id, such as `person:3` or `hex:120`"))
    }
}

impl From<Subject> for String {
    fn from(subject: Subject) -> String {
        subject.to_string()
    }
}

impl TryFrom<String> for Subject {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
