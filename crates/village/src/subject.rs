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
    /// By its [`Cell`](crate::Cell).
    Hex(u32),
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Subject::Person(id) => write!(f, "person:{id}"),
            Subject::Building(id) => write!(f, "building:{id}"),
            Subject::Node(id) => write!(f, "node:{id}"),
            Subject::Hex(id) => write!(f, "hex:{id}"),
        }
    }
}

impl FromStr for Subject {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once(':').and_then(|(kind, id)| Some((kind, id.parse().ok()?))) {
            Some(("person", id)) => Ok(Subject::Person(id)),
            Some(("building", id)) => Ok(Subject::Building(id)),
            Some(("node", id)) => Ok(Subject::Node(id)),
            Some(("hex", id)) => Ok(Subject::Hex(id)),
            _ => Err(format!(
                "`{text}` names nothing to select; write `person:3`, or `building`, `node` or `hex` with an id"
            )),
        }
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
