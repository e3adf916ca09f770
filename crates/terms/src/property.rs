//! A user-defined number that every hex, or every population, has.

use hexfolk_formula::{Formula, Program, Real, Scope, Vocabulary};
use serde::{Deserialize, Serialize};

use crate::card::{figure, heading};
use crate::named::Named;
use crate::refusal::{Path, Refusal};
use crate::text::Text;

/// The one property of a hex that is a named value, and that no scenario lists.
pub const TERRAIN: &str = "terrain";

/// A property as a scenario writes it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Property {
    /// Its place in the order of evaluation.
    pub order: Option<i32>,
    /// Shown after its value.
    pub unit: Option<String>,
    /// Its first value.
    pub start: Text,
    /// Its next value.
    pub formula: Option<Text>,
    /// Steps between runs of a hex's `formula`.
    pub every: Option<u32>,
    /// Whether a hex takes its `start` anew when its terrain or an earlier property is edited.
    #[serde(default)]
    pub follows: bool,
    /// A population's value after a merge.
    pub merge: Option<Text>,
    /// The values at the two ends of its colours. It bounds nothing.
    pub range: Option<[f64; 2]>,
    /// From the low end to the high.
    pub colours: Option<Vec<String>>,
}

/// A property, checked.
#[derive(Debug)]
pub struct Rule<T> {
    /// As it was written.
    pub spec: Property,
    /// How it is shown.
    pub legend: Legend,
    /// Its first value.
    pub start: (Formula, Program<T>),
    /// Its next value.
    pub formula: Option<(Formula, Program<T>)>,
}

/// How a property is shown and edited.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Legend {
    /// Its name in formulas and commands.
    pub name: String,
    /// Its name on the page.
    pub label: String,
    /// Where the scenario defines it, as in `world.hexes.rainfall`.
    pub path: String,
    /// Shown after a value.
    pub unit: Option<String>,
    /// The values at the two ends of its colours.
    pub range: [f64; 2],
    /// As `#rrggbb`: evenly spaced over the range, or one for each of `labels`.
    pub colours: Vec<String>,
    /// The names of its values, if it is terrain.
    pub labels: Vec<String>,
}

impl Legend {
    /// The legend of terrain, whose kinds are defined at `path`.
    pub fn of_terrain(path: &Path, labels: &[String], colours: Vec<String>) -> Legend {
        let (name, range) = (TERRAIN.to_owned(), [0.0, labels.len() as f64 - 1.0]);
        Legend {
            label: heading(&name),
            name,
            path: path.0.clone(),
            unit: None,
            range,
            colours,
            labels: labels.to_vec(),
        }
    }

    /// A value with its unit.
    pub fn tell(&self, value: f64) -> String {
        self.unit.iter().fold(figure(value), |text, unit| format!("{text} {unit}"))
    }

    /// How far along its range a value is.
    pub fn level(&self, value: f64) -> f32 {
        ((value - self.range[0]) / (self.range[1] - self.range[0])) as f32
    }
}

impl<T: Real> Rule<T> {
    /// Checks the properties at `path`, in their order. Only those of populations `merge`.
    pub fn all(
        path: &Path,
        properties: &Named<Property>,
        merge: bool,
        scope: Scope,
        vocabulary: &Vocabulary,
    ) -> Result<Vec<Rule<T>>, Refusal> {
        let compile = |path: Path, text: &Text| {
            let formula = path.formula(text, Some(scope), vocabulary)?;
            let program = Program::new([&formula]);
            Ok((formula, program))
        };
        let rules =
            properties.ordered(|property| property.order).into_iter().map(|(name, spec)| {
                let path = path.at(name);
                Ok(Rule {
                    legend: spec.legend(name, &path, merge)?,
                    start: compile(path.at("start"), &spec.start)?,
                    formula: spec
                        .formula
                        .as_ref()
                        .map(|text| compile(path.at("formula"), text))
                        .transpose()?,
                    spec: spec.clone(),
                })
            });
        rules.collect()
    }

    /// Its `formula`, if that runs in this step.
    pub fn due(&self, step: u32) -> Option<&(Formula, Program<T>)> {
        self.formula.as_ref().filter(|_| step.is_multiple_of(self.spec.every.unwrap_or(1)))
    }
}

impl Property {
    fn legend(&self, name: &str, path: &Path, merge: bool) -> Result<Legend, Refusal> {
        path.whole("every", self.every.unwrap_or(1), 1..=100_000_000)?;
        if merge && (self.follows || self.every.is_some()) {
            return Err(path.refuse("only a hex's property takes `follows` or `every`"));
        }
        if !merge && self.merge.is_some() {
            return Err(path.refuse("only a population's property takes `merge`"));
        }
        let range @ [low, high] = self.range.unwrap_or([0.0, 1.0]);
        if !(low < high && (high - low).is_finite()) {
            return Err(path.at("range").refuse(format_args!("{low} must be less than {high}")));
        }
        let colours = self
            .colours
            .clone()
            .unwrap_or_else(|| ["#fff4dc", "#e69f00", "#882255"].map(String::from).to_vec());
        if !(2..=16).contains(&colours.len()) {
            return Err(path.at("colours").refuse("there must be from 2 to 16"));
        }
        colours.iter().try_for_each(|colour| path.at("colours").colour(colour).map(drop))?;
        let (label, unit) = (heading(name), self.unit.clone());
        Ok(Legend {
            name: name.to_owned(),
            label,
            path: path.0.clone(),
            unit,
            range,
            colours,
            labels: Vec::new(),
        })
    }
}
