//! Scenarios: the built-in ones, files that extend them, and the rules that they resolve to.

use std::rc::Rc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use hexfolk_terms::{Named, Task, pause};
use hexfolk_village::Village;
use hexfolk_world::{Globe, World};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::chart;
use crate::concerns::Concerns;
use crate::dial::Dial;
use crate::fault::Fault;
use crate::json;
use crate::scale::Scale;
use crate::size::{LARGEST_FILE, Size, check_lengths};
use crate::visit::Plan;

/// The first is the default.
const BUILT_IN: [(&str, &str); 8] = [
    ("village", include_str!("../scenarios/village.json")),
    ("tribe", include_str!("../scenarios/tribe.json")),
    ("orchard", include_str!("../scenarios/orchard.json")),
    ("famine", include_str!("../scenarios/famine.json")),
    ("town", include_str!("../scenarios/town.json")),
    ("earth", include_str!("../scenarios/earth.json")),
    ("planet", include_str!("../scenarios/planet.json")),
    ("farmers", include_str!("../scenarios/farmers.json")),
];

/// A scenario that comes with Hexfolk.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct BuiltIn {
    /// Its name in a link or after `extends`.
    pub name: String,
    /// Its name on the page.
    pub title: String,
    /// What to watch for.
    pub description: String,
}

/// Every built-in scenario.
pub fn built_ins() -> impl Iterator<Item = BuiltIn> {
    BUILT_IN.iter().map(|&(name, text)| {
        let json = built_in_json(text);
        let [title, description] =
            ["title", "description"].map(|key| json[key].as_str().unwrap_or_default().to_owned());
        BuiltIn { name: name.to_owned(), title, description }
    })
}

fn built_in_json(text: &str) -> Value {
    json::parse(text).expect("the tests open every built-in scenario")
}

fn find(name: &str) -> Result<(&'static str, &'static str), Fault> {
    let found = BUILT_IN.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.ok_or_else(|| Fault::unknown("scenario", name, &BUILT_IN.map(|(name, _)| name)))
}

/// Where a run's scenario comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// By its name.
    BuiltIn(&'static str),
    /// As it was written, which a link then carries.
    File(Value),
}

impl Default for Source {
    fn default() -> Source {
        Source::BuiltIn(BUILT_IN[0].0)
    }
}

/// The text of a file, without the byte order mark that some editors add.
pub(crate) fn text_of(file: &[u8]) -> Result<&str, Fault> {
    if file.len() > LARGEST_FILE {
        return Err(Fault(format!("the file is over the limit of {} MB", LARGEST_FILE >> 20)));
    }
    let text = str::from_utf8(file)
        .map_err(|error| Fault(format!("the file must be saved as UTF-8: {error}")))?;
    Ok(text.trim_start_matches('\u{feff}'))
}

/// The merge patch that makes a whole scenario into the one in a file, unless they are the same.
pub fn patch_between(scenario: &Value, file: &[u8]) -> Result<Option<Value>, Fault> {
    Ok(json::difference(scenario, &Source::from_bytes(file)?.resolve()?))
}

impl Source {
    /// A built-in scenario.
    pub fn built_in(name: &str) -> Result<Source, Fault> {
        Ok(Source::BuiltIn(find(name)?.0))
    }

    /// A scenario file. Its rules are checked when a run is opened from it.
    pub fn from_bytes(file: &[u8]) -> Result<Source, Fault> {
        Ok(Source::File(json::parse_typed(text_of(file)?)?))
    }

    /// The whole scenario, with what it extends filled in.
    pub fn resolve(&self) -> Result<Value, Fault> {
        let mut file = match self {
            Source::BuiltIn(name) => built_in_json(find(name)?.1),
            Source::File(file) => file.clone(),
        };
        let keys = file.as_object_mut().ok_or_else(|| {
            Fault("a scenario is a JSON object, such as {\"extends\": \"tribe\"}".to_owned())
        })?;
        let Some(base) = keys.remove("extends") else { return Ok(file) };
        let base = json::read::<String>(&base)
            .and_then(|name| find(&name))
            .map_err(|fault| fault.within("extends"))?;
        let mut whole = Source::BuiltIn(base.0).resolve()?;
        json::merge(&mut whole, &file, "")?;
        Ok(whole)
    }
}

#[derive(Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Written {
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    title: Option<String>,
    #[serde(rename = "description")]
    _description: Option<String>,
    /// The built-in scenario that this file is a merge patch of.
    // Resolved before this is read; listed so that a slip for it gets a suggestion.
    extends: Option<String>,
    #[serde(default)]
    charts: Named<chart::Written>,
    #[serde(default)]
    dials: Named<Dial>,
    #[serde(default)]
    god: Concerns,
    village: Option<hexfolk_village::Spec>,
    #[cfg_attr(not(target_family = "wasm"), schemars(with = "Option<hexfolk_world::Spec>"))]
    world: Option<hexfolk_world::Gated>,
    // Read once there is a world, so that a village's page needs no code for it.
    #[cfg_attr(not(target_family = "wasm"), schemars(with = "Option<Plan>"))]
    visit: Option<IgnoredAny>,
}

#[derive(Debug)]
pub(crate) enum Rules {
    Village(Rc<hexfolk_village::Rules>),
    World(Rc<hexfolk_world::Rules>),
}

pub(crate) const NOT_A_FILE: &str = "extends: only a scenario file can say what it extends";

static EDITIONS: AtomicU32 = AtomicU32::new(0);

/// A whole scenario that has been checked.
#[derive(Debug)]
pub(crate) struct Scenario {
    pub json: Value,
    /// Counts the scenarios that have been compiled, to tell one from another.
    pub edition: u32,
    pub title: String,
    pub charts: Named<chart::Written>,
    pub dials: Vec<Dial>,
    pub god: Concerns,
    pub rules: Rules,
}

impl Scenario {
    pub fn new(json: Value) -> Result<Rc<Scenario>, Fault> {
        Scenario::compiling(json).finish()
    }

    /// The same, a slice at a time.
    pub fn compiling(json: Value) -> Task<'static, Result<Rc<Scenario>, Fault>> {
        Task::new(Scenario::compile(json))
    }

    async fn compile(json: Value) -> Result<Rc<Scenario>, Fault> {
        Size::of(&json).check()?;
        check_lengths(&json, &mut Vec::new())?;
        // Said first, since a setting for the wrong scale would otherwise seem only to lack keys.
        if json.get("village").and(json.get("world")).is_some() {
            return Err(Fault(
                "village, world: a scenario has one or the other, and this has both".to_owned(),
            ));
        }
        pause().await;
        let Written { title, extends, charts, dials, god, village, world, visit, .. } =
            json::read(&json)?;
        god.check()?;
        chart::check(&charts)?;
        pause().await;
        let rules = match (extends, village, world) {
            (Some(_), ..) => {
                return Err(Fault(NOT_A_FILE.to_owned()));
            }
            (_, Some(village), _) => {
                Rules::Village(hexfolk_village::Rules::compiling(village).await?)
            }
            (_, _, Some(world)) => {
                Globe::making(world.0.resolution).await;
                Rules::World(hexfolk_world::Rules::new(world.0)?)
            }
            _ => {
                return Err(Fault(
                    "village, world: a scenario needs one or the other, or `extends`".to_owned(),
                ));
            }
        };
        pause().await;
        match (&rules, visit) {
            (_, None) => {}
            (Rules::World(world), _) => _ = Plan::read(&json, world)?,
            _ => return Err(Fault("visit: only a world has populations to visit".to_owned())),
        }
        let title = title.unwrap_or_else(|| "Untitled".to_owned());
        Ok(Rc::new(Scenario {
            json,
            edition: EDITIONS.fetch_add(1, Relaxed),
            title,
            charts,
            dials: Dial::list(&dials)?,
            god,
            rules,
        }))
    }

    /// Its village or world at step 0.
    pub async fn found(&self, seed: &str) -> Result<Scale, Fault> {
        Ok(match &self.rules {
            Rules::Village(rules) => {
                Scale::Village(Box::new(Village::founding(rules.clone(), seed).await?))
            }
            Rules::World(rules) => {
                Scale::World(Box::new(World::founding(Rc::clone(rules), seed).await?))
            }
        })
    }
}
