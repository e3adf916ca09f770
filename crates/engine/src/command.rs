//! Every change that comes from outside a run.

use hexfolk_terms::{Ink, Stroke, TERRAIN};
use hexfolk_village::Order;
use hexfolk_world::{Import, Newcomers};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::fault::Fault;
use crate::json::{parse, read};
use crate::orders;
use crate::setting::Setting;

/// Commands in one miracle.
const MOST_PARTS: usize = 256;

/// A type with the keys that it needs, and those that it may have.
pub(crate) type Keys = (&'static str, &'static [&'static str], &'static [&'static str]);

const TYPES: [Keys; 11] = [
    ("place_node", &["kind", "at"], &[]),
    ("place_person", &["at"], &[]),
    ("place_population", &["at"], &["size", "name", "colour"]),
    ("paint", &["property", "along", "value"], &["radius"]),
    ("smooth", &["property", "along"], &["radius"]),
    ("import", &["layer"], &[]),
    ("set", &["path", "value"], &[]),
    ("patch", &["patch"], &[]),
    ("miracle", &["says", "commands"], &[]),
    ("visit", &[], &["population", "at"]),
    ("leave", &[], &[]),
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
    /// Something that only a village can do: an order to its town, surgery or a wonder.
    Order(Order),
    /// Adds a population to a world.
    PlacePopulation(Newcomers),
    /// A stroke of the brush, whose type is `paint` or `smooth`.
    Paint(Stroke),
    /// Applies a layer from a file to a world, and adds its property if that is new.
    Import(Import),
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
    /// Several commands as one: all apply or none does, and they are undone together.
    Miracle {
        /// Its words on the timeline.
        says: String,
        /// None is itself a miracle.
        commands: Vec<Command>,
    },
    /// Opens a population as a village, while the world waits.
    Visit(Whom),
    /// Goes back to the world, with what the village carries back.
    Leave,
}

/// The population that a visit is to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Whom {
    /// By its id.
    Population(u64),
    /// The largest in the hex at a latitude and a longitude.
    At([f64; 2]),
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
        let types = || TYPES.iter().chain(&orders::TYPES);
        let found = types().find(|(known, ..)| *known == name);
        let (_, needed, optional) = found.ok_or_else(|| {
            Fault::unknown("command", name, &Vec::from_iter(types().map(|keys| keys.0)))
        })?;
        let keys = [&["type"], *needed, *optional].concat();
        if let Some(key) = entries.keys().find(|key| !keys.contains(&key.as_str())) {
            return Err(Fault::unknown("key", key, &keys).within(name));
        }
        if let Some(key) = needed.iter().find(|&&key| !entries.contains_key(key)) {
            return Err(Fault(format!("it needs a value for `{key}`")).within(name));
        }
        let stroke = |ink| {
            let radius = field::<Option<u32>>(json, "radius")?.unwrap_or(0);
            Ok::<_, Fault>(Command::Paint(Stroke {
                property: field(json, "property")?,
                along: field(json, "along")?,
                radius,
                ink,
            }))
        };
        Ok(match name {
            "place_node" => {
                Command::PlaceNode { kind: field(json, "kind")?, at: field(json, "at")? }
            }
            "place_person" => Command::PlacePerson { at: field(json, "at")? },
            "place_population" => Command::PlacePopulation(Newcomers {
                at: field(json, "at")?,
                size: field(json, "size")?,
                name: field(json, "name")?,
                colour: field(json, "colour")?,
            }),
            "paint" if json["value"].is_string() => stroke(Ink::Label(field(json, "value")?))?,
            "paint" => stroke(Ink::Number(field(json, "value")?))?,
            "smooth" => stroke(Ink::Smooth)?,
            "import" => Command::Import(field(json, "layer")?),
            "set" => Command::Set { path: field(json, "path")?, value: json["value"].clone() },
            "patch" => Command::Patch { patch: json["patch"].clone() },
            "miracle" => Command::Miracle {
                says: field(json, "says")?,
                commands: parts_of(&json["commands"]).map_err(|fault| fault.within("commands"))?,
            },
            "visit" => Command::Visit(match (field(json, "population")?, field(json, "at")?) {
                (Some(id), None) => Whom::Population(id),
                (None, Some(at)) => Whom::At(at),
                _ => {
                    return Err(
                        Fault("it needs either a `population` or an `at`".to_owned()).within(name)
                    );
                }
            }),
            "leave" => Command::Leave,
            _ => Command::Order(orders::read(name, json)?),
        })
    }

    /// Its `type`.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Command::PlaceNode { .. } => "place_node",
            Command::PlacePerson { .. } => "place_person",
            Command::Order(order) => orders::name(order),
            Command::PlacePopulation(_) => "place_population",
            Command::Paint(Stroke { ink: Ink::Smooth, .. }) => "smooth",
            Command::Paint(_) => "paint",
            Command::Import(_) => "import",
            Command::Set { .. } => "set",
            Command::Patch { .. } => "patch",
            Command::Miracle { .. } => "miracle",
            Command::Visit(_) => "visit",
            Command::Leave => "leave",
        }
    }

    /// Whether it goes from one scale to the other.
    pub(crate) fn is_move(&self) -> bool {
        matches!(self, Command::Visit(_) | Command::Leave)
    }

    pub(crate) fn to_json(&self) -> Value {
        let mut json = match self {
            Command::PlaceNode { kind, at } => json!({ "kind": kind, "at": at }),
            Command::PlacePerson { at } => json!({ "at": at }),
            Command::PlacePopulation(Newcomers { at, size, name, colour }) => {
                json!({ "at": at, "size": size, "name": name, "colour": colour })
            }
            Command::Paint(Stroke { property, along, radius, ink }) => {
                let mut json = json!({ "property": property, "along": along, "radius": radius });
                match ink {
                    Ink::Number(number) => json["value"] = json!(number),
                    Ink::Label(label) => json["value"] = json!(label),
                    Ink::Smooth => {}
                }
                json
            }
            Command::Order(order) => json!(order),
            Command::Import(import) => json!({ "layer": import }),
            Command::Set { path, value } => json!({ "path": path, "value": value }),
            Command::Patch { patch } => json!({ "patch": patch }),
            Command::Miracle { says, commands } => {
                json!({ "says": says, "commands": Vec::from_iter(commands.iter().map(Command::to_json)) })
            }
            Command::Visit(Whom::Population(id)) => json!({ "population": id }),
            Command::Visit(Whom::At(at)) => json!({ "at": at }),
            Command::Leave => json!({}),
        };
        json["type"] = self.name().into();
        json
    }

    /// Makes its changes to a scenario, which has yet to be checked afterwards.
    pub(crate) fn edit(&self, scenario: &mut Value) -> Result<(), Fault> {
        let mut set = |(path, value): (&String, &Value)| {
            Setting { path: path.clone(), value: value.clone() }.apply(scenario)
        };
        match self {
            Command::Set { path, value } => set((path, value)),
            Command::Patch { patch: Value::Object(patch) } => patch.iter().try_for_each(set),
            Command::Patch { .. } => Err(Fault(
                "patch: it must be an object, such as {\"village\": {\"noise\": 0}}".to_owned(),
            )),
            _ => Ok(()),
        }
    }

    /// A sprite, and a few words.
    pub(crate) fn describe(&self) -> (&'static str, String) {
        let (sprite, words) = match self {
            Command::PlaceNode { kind, .. } => ("item-berries", format!("Placed {kind}")),
            Command::PlacePerson { .. } => ("person-walk-2", "Placed a person".to_owned()),
            Command::Order(order) => orders::describe(order),
            Command::PlacePopulation(_) => ("person-walk-2", "Placed a population".to_owned()),
            Command::Paint(stroke) => ("icon-hammer", format!("Edited the {}", stroke.property)),
            Command::Import(import) => ("icon-hammer", format!("Imported {}", import.property)),
            Command::Set { path, value: Value::Number(number) } => {
                ("icon-hammer", format!("Set {path} to {number}"))
            }
            Command::Set { path, value: Value::String(text) } if text.len() <= LONGEST_QUOTED => {
                ("icon-hammer", format!("Set {path} to “{text}”"))
            }
            Command::Set { path, .. } => ("icon-hammer", format!("Changed {path}")),
            Command::Patch { .. } => ("icon-hammer", "Changed the rules".to_owned()),
            Command::Miracle { says, .. } => ("icon-pray", says.clone()),
            Command::Visit(_) => ("town-centre", "Visited a village".to_owned()),
            Command::Leave => ("icon-boat", "Went back to the globe".to_owned()),
        };
        (sprite, words.chars().take(LONGEST_DESCRIPTION).collect())
    }
}

/// A longer formula is not quoted in a command's description.
const LONGEST_QUOTED: usize = 60;
const LONGEST_DESCRIPTION: usize = 200;

fn parts_of(miracle: &Value) -> Result<Vec<Command>, Fault> {
    let fit = |parts: &&Vec<Value>| {
        parts.len() <= MOST_PARTS && parts.iter().all(|part| part["type"] != "miracle")
    };
    let unfit = || Fault(format!("it must be an array of up to {MOST_PARTS} other commands"));
    miracle.as_array().filter(fit).ok_or_else(unfit)?.iter().map(Command::from_json).collect()
}

pub(crate) fn field<T: DeserializeOwned>(command: &Value, key: &str) -> Result<T, Fault> {
    read(&command[key]).map_err(|fault| fault.within(key))
}

/// The setting that adds an import's property to a whole scenario, unless it has that already.
pub fn property_for(import: &Import, scenario: &Value) -> Option<Setting> {
    let known = scenario["world"]["hexes"]
        .as_object()
        .into_iter()
        .flat_map(|hexes| hexes.keys())
        .map(String::as_str);
    let is_new =
        !known.chain([TERRAIN]).any(|name| name.to_lowercase() == import.property.to_lowercase());
    is_new.then(|| Setting {
        path: "world.hexes".to_owned(),
        value: json!({ &import.property: { "start": 0, "range": import.range() } }),
    })
}
