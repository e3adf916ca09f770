//! The `visit` part of a world's scenario: how a population becomes a village, and what comes back.

use hexfolk_formula::is_name;
use hexfolk_terms::{Instalment, Named, Path, Text};
use hexfolk_world::{Hosts, Rules};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::fault::Fault;
use crate::json;
use crate::scenario::{NOT_A_FILE, Source};

/// In a visited village as it is founded, over all of its settlements.
const MOST_PEOPLE: u64 = 200;

/// Of `given`, and of `returns`.
const MOST_FORMULAS: usize = 48;

/// How a population opens as a village, and what it takes back from there.
#[derive(Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema), schemars(rename = "Visit"))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Plan {
    /// The built-in scenario that the village extends.
    scenario: String,
    /// Formulas of the population, whose values the patch takes by their names.
    #[serde(default)]
    pub given: Named<Text>,
    /// A merge patch of that scenario. In its text `$name`, `$colour` and each given name are filled in.
    #[serde(default)]
    patch: Map<String, Value>,
    /// For a property of the population, a formula of the village. On leaving, the property is
    /// multiplied by that formula's value then, over its value on arriving.
    #[serde(default)]
    pub returns: Named<Text>,
}

impl Plan {
    /// Reads a scenario's, and checks it against its world. What it says of the village is checked
    /// when there is one.
    #[inline(never)]
    pub fn read(scenario: &Value, world: &Rules) -> Result<Plan, Fault> {
        Instalment::World.enter();
        let plan: Plan = json::read(&scenario["visit"]).map_err(|fault| fault.within("visit"))?;
        Source::built_in(&plan.scenario).map_err(|fault| fault.within("visit.scenario"))?;
        let (given, returns) = (Path::new("visit.given"), Path::new("visit.returns"));
        given.at_most(plan.given.0.len(), MOST_FORMULAS)?;
        returns.at_most(plan.returns.0.len(), MOST_FORMULAS)?;
        for (name, text) in &plan.given.0 {
            given.spellable(name, name != "name" && name != "colour")?;
            world.check_formula(&given.at(name), text)?;
        }
        for name in plan.returns.names(&returns, |_| None)? {
            world.property(&returns, &name)?;
        }
        plan.patch_for("", "", &vec![0.0; plan.given.0.len()])?;
        Ok(plan)
    }

    /// The village's whole scenario, from the values of `given`.
    pub fn scenario_for(&self, hosts: &Hosts, given: &[f64]) -> Result<Value, Fault> {
        let mut scenario = Source::built_in(&self.scenario)?.resolve()?;
        if scenario.get("village").is_none() {
            let cause = format!("`{}` is a world, and a visit needs a village", self.scenario);
            return Err(Fault(cause).within("visit.scenario"));
        }
        let patch = self.patch_for(&hosts.name, &hosts.colour, given)?;
        json::merge(&mut scenario, &patch, "visit.patch")?;
        if scenario.get("extends").is_some() {
            return Err(Fault(NOT_A_FILE.to_owned()).within("visit.patch"));
        }
        let [each, settlements] = ["people", "settlements"]
            .map(|key| scenario["village"][key].as_f64().unwrap_or(0.0) as u64);
        match each.saturating_mul(settlements) {
            ..=MOST_PEOPLE => Ok(scenario),
            people => Err(Fault(format!(
                "visit: the village would have {people} people, and the limit is {MOST_PEOPLE}"
            ))),
        }
    }

    fn patch_for(&self, name: &str, colour: &str, given: &[f64]) -> Result<Value, Fault> {
        let mut values = vec![("name", Value::from(name)), ("colour", colour.into())];
        for ((name, _), &value) in self.given.0.iter().zip(given) {
            let value = number(value).ok_or_else(|| {
                Fault(format!(
                    "visit.given.{name}: it is {value} here, which is no use to a village"
                ))
            })?;
            values.push((name, value));
        }
        let mut patch = Value::Object(self.patch.clone());
        fill(&mut patch, &values).map_err(|fault| fault.within("visit.patch"))?;
        Ok(patch)
    }
}

/// To thousandths, so that the village's rules read well. A whole one can stand for a count.
fn number(value: f64) -> Option<Value> {
    let rounded = (value * 1e3).round() / 1e3;
    let json = if rounded.fract() == 0.0 { (rounded as i64).into() } else { rounded.into() };
    (rounded.abs() < 1e15).then_some(json)
}

/// Text that is only a `$name` becomes its value. In longer text each is written out.
fn fill(json: &mut Value, values: &[(&str, Value)]) -> Result<(), Fault> {
    let text = match json {
        Value::Object(entries) => return entries.values_mut().try_for_each(|it| fill(it, values)),
        Value::Array(lines) => return lines.iter_mut().try_for_each(|it| fill(it, values)),
        Value::String(text) => std::mem::take(text),
        _ => return Ok(()),
    };
    let mut pieces = text.split('$');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let end = piece.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let (name, rest) = piece.split_at(end.unwrap_or(piece.len()));
        let known = values.iter().find(|(known, _)| *known == name).map(|(_, value)| value);
        match known {
            None if !is_name(name) => filled += &format!("${name}"),
            None => {
                let names = Vec::from_iter(values.iter().map(|(name, _)| *name));
                return Err(Fault::unknown("given name", name, &names));
            }
            Some(value) if text.len() == name.len() + 1 => {
                *json = value.clone();
                return Ok(());
            }
            Some(Value::String(words)) => filled += words,
            // Or else `$cold ^ 2` would be negative.
            Some(value) if value.as_f64() < Some(0.0) => filled += &format!("({value})"),
            Some(value) => filled += &value.to_string(),
        }
        filled += rest;
    }
    *json = filled.into();
    Ok(())
}
