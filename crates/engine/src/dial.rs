//! A number of the scenario, offered as a slider beside Play.

use std::fmt;

use hexfolk_terms::Named;
use serde::{Deserialize, Serialize};

use crate::fault::{Fault, quoted};

const MOST_DIALS: usize = 8;
const LONGEST_LABEL: usize = 40;

/// As text it is `village.noise,Noise,0,40`, with the step as a fifth part if it has one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Dial {
    /// The dotted path of the number that it sets.
    pub path: String,
    /// In a scenario its key will do.
    #[serde(default)]
    pub label: String,
    /// Its lowest value.
    pub min: f64,
    /// Its highest.
    pub max: f64,
    /// What it moves by. With none, that follows from its range.
    pub step: Option<f64>,
    /// Its place among a scenario's.
    #[serde(skip_serializing)]
    pub order: Option<i32>,
}

impl Dial {
    /// Reads one from text, and adds it to `dials`.
    pub fn add_written(text: &str, dials: &mut Vec<Dial>) -> Result<(), Fault> {
        let parts: Vec<_> = text.split(',').map(str::trim).collect();
        let numbers: Option<Vec<f64>> =
            parts.iter().skip(2).map(|part| part.parse().ok()).collect();
        let Some(&[min, max, ref step @ ..]) =
            numbers.as_deref().filter(|numbers| numbers.len() <= 3)
        else {
            return Err(Fault(format!(
                "{} is not a path, a label and a range, as in `village.noise,Noise,0,40`",
                quoted(text)
            )));
        };
        let (path, label) = (parts[0].to_owned(), parts[1].to_owned());
        Dial { path, label, min, max, step: step.first().copied(), order: None }.add_to(dials)
    }

    /// A scenario's, in order.
    pub(crate) fn list(named: &Named<Dial>) -> Result<Vec<Dial>, Fault> {
        let mut dials = Vec::new();
        for (label, dial) in named.ordered(|dial| dial.order) {
            let shown = if dial.label.is_empty() { label } else { &dial.label };
            let dial = Dial { label: shown.to_owned(), ..dial.clone() };
            dial.add_to(&mut dials).map_err(|fault| fault.within(format_args!("dials.{label}")))?;
        }
        Ok(dials)
    }

    fn add_to(self, dials: &mut Vec<Dial>) -> Result<(), Fault> {
        let span = self.max - self.min;
        let cause = if dials.len() >= MOST_DIALS {
            format!("there can be {MOST_DIALS} dials, and no more")
        } else if !(1..=LONGEST_LABEL).contains(&self.label.chars().count()) {
            format!("a dial's label has from 1 to {LONGEST_LABEL} characters")
        } else if !(span.is_finite()
            && span > 0.0
            && self.step.is_none_or(|step| step > 0.0 && step <= span))
        {
            "a dial's `max` must be above its `min`, and its `step` must fit between them"
                .to_owned()
        } else {
            dials.push(self);
            return Ok(());
        };
        Err(Fault(cause))
    }
}

impl fmt::Display for Dial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{},{}", self.path, self.label, self.min, self.max)?;
        self.step.map_or(Ok(()), |step| write!(f, ",{step}"))
    }
}
