//! Random commands of every type. Most make sense where they are sent, and some do not.

use hexfolk_engine::{Command, Run};
use hexfolk_world::{Globe, Import};
use serde_json::{Value, json};

use crate::accounts::names;
use crate::dice::Dice;

/// The engine lists them for anyone who gets one wrong, so a new type cannot be left out here.
pub fn types() -> Vec<String> {
    let fault = Command::from_json(&json!({ "type": "?" })).unwrap_err().to_string();
    fault.split('`').skip(3).step_by(2).map(str::to_owned).collect()
}

pub const OF_A_WORLD: [&str; 8] =
    ["place_population", "paint", "smooth", "import", "set", "patch", "miracle", "visit"];

/// Every value under `json`, with its path.
fn values<'a>(json: &'a Value, path: String, all: &mut Vec<(String, &'a Value)>) {
    let entries = json.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value));
    let items = (0..).zip(json.as_array().into_iter().flatten());
    for (key, value) in entries.chain(items.map(|(index, value)| (index.to_string(), value))) {
        values(value, format!("{path}.{key}"), all);
    }
    all.push((path, json));
}

pub struct Whim<'a> {
    pub run: &'a Run,
    pub dice: &'a mut Dice,
}

impl Whim<'_> {
    /// A command whose type mostly suits the scale.
    pub fn any(&mut self) -> Value {
        match (self.run.scale().world(), self.dice.roll(8)) {
            (_, 0 | 1) => self.of("set"),
            (Some(_), 3..) => {
                let kind = *self.dice.pick(&OF_A_WORLD);
                self.of(kind)
            }
            _ => {
                let kind = self.dice.pick(&types()).clone();
                self.of(&kind)
            }
        }
    }

    pub fn of(&mut self, kind: &str) -> Value {
        let mut command = match kind {
            "place_node" => json!({ "kind": self.name("nodes"), "at": self.spot() }),
            "place_person" | "omen" => json!({ "at": self.spot() }),
            "reveal" => json!({ "at": self.spot(), "radius": self.dice.roll(12) }),
            "place_items" => {
                json!({ "item": self.name("items"), "amount": self.dice.roll(60), "at": self.spot() })
            }
            "build" => json!({ "kind": self.name("buildings"), "at": self.spot() }),
            "demolish" => json!({ "building": self.id("buildings"), "now": self.half() }),
            "terraform" => json!({ "terrain": self.terrain(), "at": self.spot() }),
            "hire" => {
                let workplace = self.half().then(|| self.id("buildings"));
                json!({ "person": self.id("people"), "workplace": workplace })
            }
            "fire" | "feed" => json!({ "person": self.id("people") }),
            "injure" | "heal" | "add_part" | "remove_part" => {
                json!({ "person": self.id("people"), "part": self.name("metabolism.parts") })
            }
            "set_condition" => {
                json!({ "name": self.name("conditions"), "value": self.dice.roll(3) })
            }
            "place_population" => {
                let name = json!([null, "Soakers", "Oru"])[self.dice.roll(3)].clone();
                json!({ "at": self.place(), "size": self.dice.roll(3_000), "name": name })
            }
            "paint" | "smooth" => self.stroke(kind == "paint"),
            "import" => json!({ "layer": self.layer() }),
            "set" => {
                let (path, value) = self.edit();
                json!({ "path": path, "value": value })
            }
            "patch" => json!({ "patch": Value::from_iter([self.edit(), self.edit()]) }),
            "miracle" => json!({ "says": "Lo", "commands": [self.any(), self.any()] }),
            "visit" if self.half() => json!({ "population": self.id("populations") }),
            "visit" => json!({ "at": self.place() }),
            "leave" => json!({}),
            _ => panic!("the soak has no `{kind}` to send"),
        };
        command["type"] = kind.into();
        command
    }

    fn half(&mut self) -> bool {
        self.dice.roll(2) == 0
    }

    /// One of a collection of the scenario.
    fn name(&mut self, of: &str) -> String {
        let mut all = names(self.run, &format!("{}.{of}", self.run.scale().key()), |_| true);
        all.extend(all.is_empty().then(|| "none".to_owned()));
        self.dice.pick(&all).clone()
    }

    fn terrain(&mut self) -> String {
        self.name(if self.run.scale().world().is_some() { "terrains" } else { "land.terrains" })
    }

    /// The values of one member of a collection, or zeros.
    fn member<const N: usize>(&mut self, of: &str, formulas: [&str; N]) -> [f64; N] {
        let ask = |formula: String| self.run.evaluate(&formula).unwrap_or(0.0);
        let from = self.dice.roll(1 + ask(format!("max({of}, id)")) as usize);
        let id = ask(format!("min({of}, id, id >= {from})"));
        formulas.map(|formula| ask(format!("sum({of}, {formula}, id = {id})")))
    }

    fn id(&mut self, of: &str) -> u64 {
        self.member(of, ["id"])[0] as u64
    }

    /// A column and a row, on or near someone or something.
    fn spot(&mut self) -> [i32; 2] {
        let (of, reach) =
            *self.dice.pick(&[("people", 0), ("people", 3), ("buildings", 0), ("buildings", 6)]);
        let middle = self.member(of, ["hex.column", "hex.row"]);
        middle.map(|along| along as i32 + self.dice.roll(2 * reach + 1) as i32 - reach as i32)
    }

    /// A latitude and a longitude, where people live or anywhere.
    fn place(&mut self) -> [f64; 2] {
        match self.dice.roll(3) {
            0 => [self.dice.roll(181) as f64 - 90.0, self.dice.roll(361) as f64 - 180.0],
            _ => self.member("populations", ["latitude", "longitude"]),
        }
    }

    /// Only elevation goes below 0. Where the rainfall does, the Earth's peoples double without end.
    fn level(&mut self, property: &str) -> f64 {
        self.dice.roll(900) as f64 - if property == "elevation" { 300.0 } else { 0.0 }
    }

    fn stroke(&mut self, paints: bool) -> Value {
        let cell = match self.run.scale().village() {
            Some(village) => {
                let [column, row] = self.spot();
                village.scene().grid().cell(column, row).map_or(0, |cell| cell.0)
            }
            None => self.member("populations", ["hex.id"])[0] as u32,
        };
        let (property, value) = match self.half() {
            true => ("terrain".to_owned(), json!(self.terrain())),
            false => {
                let property = self.name("hexes");
                let value = json!(self.level(&property));
                (property, value)
            }
        };
        let mut stroke =
            json!({ "property": property, "along": [cell, cell + 1], "radius": self.dice.roll(3) });
        if paints {
            stroke["value"] = value;
        }
        stroke
    }

    /// A patch of the coarsest globe, for a property that is there or a new one.
    fn layer(&mut self) -> Import {
        let (globe, first) = (Globe::of(2).unwrap(), self.dice.roll(5_800));
        let property = if self.half() { self.name("hexes") } else { "lore".to_owned() };
        let values = Vec::from_iter(
            (0..globe.count())
                .map(|cell| (first..first + 80).contains(&cell).then(|| self.level(&property))),
        );
        Import { derive: self.half(), ..Import::new(&property, &globe, &values) }
    }

    /// Scales a number or a formula, copies or removes an entry, or swaps a species' hunger.
    fn edit(&mut self) -> (String, Value) {
        let (key, mut all) = (self.run.scale().key(), Vec::new());
        values(&self.run.scenario()[key], key.to_owned(), &mut all);
        let is_entry = |(path, value): &(String, &Value)| {
            let above = path.rsplit_once('.').and_then(|(above, _)| self.run.setting(above));
            let entries = above.and_then(Value::as_object);
            value.is_object() && entries.is_some_and(|all| all.values().all(Value::is_object))
        };
        let (entries, factor) =
            (Vec::from_iter(all.iter().filter(|it| is_entry(it))), *self.dice.pick(&[0.5, 1.5]));
        match self.dice.roll(8) {
            0 | 1 => {
                let (path, entry) = *self.dice.pick(&entries);
                let mut copy = (*entry).clone();
                // It goes first, so that every other entry is renumbered.
                copy.get_mut("order").into_iter().for_each(|order| *order = json!(-1));
                (format!("{}.a{}", path.rsplit_once('.').unwrap().0, self.dice.roll(3)), copy)
            }
            2 => (self.dice.pick(&entries).0.clone(), Value::Null),
            3 if key == "village" => {
                let path = format!("village.species.{}.hunger", self.name("species"));
                (path, json!(self.dice.pick(&["body", "meter"])))
            }
            _ => {
                all.retain(|(_, value)| {
                    value.is_number()
                        || value.as_str().is_some_and(|text| text.contains(['*', '(']))
                });
                let (path, value) = self.dice.pick(&all);
                let scaled = match (value.as_u64(), value.as_f64()) {
                    (Some(whole), _) => json!((whole as f64 * factor).ceil() as u64),
                    (_, Some(number)) => json!(number * factor),
                    _ => json!(format!("{} * {factor}", value.as_str().unwrap())),
                };
                (path.clone(), scaled)
            }
        }
    }
}
