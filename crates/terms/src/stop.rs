//! Stop points: conditions that halt a run on the very step that they come true.
//!
//! They only look, so they are no part of the hash.

use hexfolk_formula::{Alone, Formula, Machine, Program, Scope, Source, Table, Vocabulary};
use serde::{Deserialize, Serialize};

use crate::card::figure;
use crate::ledger::{Ledger, When};
use crate::named::Named;
use crate::refusal::{Path, Refusal};
use crate::subject::Subject;
use crate::text::Text;

/// A stop point as a scenario writes it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Stop {
    value: Option<Text>,
    of: Option<String>,
    above: Option<f64>,
    below: Option<f64>,
    outside: Option<f64>,
    step: Option<u32>,
    finite: Option<bool>,
}

/// Finds whose property a name is, and its range.
type Ranges<'a> = dyn Fn(&str) -> Option<(Scope, [f64; 2])> + 'a;

#[derive(Debug)]
enum Test {
    Step(u32),
    Finite,
    Value { scope: Option<Scope>, formula: Formula, program: Box<Program<f64>>, bounds: [f64; 2] },
}

/// A scenario's stop points, checked.
#[derive(Debug)]
pub struct Stops(Vec<(String, Test)>);

/// A stop point that fired.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Stopped {
    /// Its name in the scenario.
    pub name: String,
    /// The step at which it did.
    pub step: u32,
    /// For whom.
    pub subject: Option<Subject>,
    /// All of that in a sentence.
    pub message: String,
}

/// A village or a world, as stop points see it.
pub trait Watched {
    /// What formulas read.
    fn source(&self) -> &dyn Source<f64>;

    /// Steps so far.
    fn step(&self) -> u32;

    /// A row of a collection, with its name; none if it is dead.
    fn whom(&self, scope: Scope, row: usize) -> Option<(Subject, String)>;

    /// Each value that is not a finite number: a key that is the same for it in the next step,
    /// what it is, and the first row that has it so.
    fn broken(&self) -> Vec<(u32, String, Scope, usize)>;
}

impl Stops {
    /// Checks the stop points at `path`. `range` gives a property's collection and range by its
    /// name, and `members` the size of a collection.
    pub fn new(
        path: &Path,
        stops: &Named<Stop>,
        vocabulary: &Vocabulary,
        range: &Ranges<'_>,
        (ledger, members): (&mut Ledger, &dyn Fn(Scope) -> u64),
    ) -> Result<Stops, Refusal> {
        path.at_most(stops.0.len(), 200)?;
        let mut all = Vec::new();
        for (name, stop) in stops.ordered(|_| None) {
            let path = path.at(name);
            let bounded = stop.above.or(stop.below).is_some();
            let test = match (&stop.value, stop.step, stop.finite, bounded, stop.outside) {
                (None, Some(step), None, false, None) => Test::Step(step),
                (None, None, Some(true), false, None) => Test::Finite,
                (None, None, Some(false), false, None) => continue,
                (Some(text), None, None, true, None) | (Some(text), None, None, false, Some(_)) => {
                    let (scope, bounds) = stop.limits(&path, text, vocabulary, range)?;
                    let formula = path.at("value").formula(text, scope, vocabulary)?;
                    let program = Program::new([&formula]);
                    ledger.charge(&path, program.work(scope.map_or(1, members), members), When::EachStep)?;
                    Test::Value { scope, formula, program: Box::new(program), bounds }
                }
                _ => return Err(path.refuse("a stop point has a `step`, or `finite`, or a `value` with `outside` or with `above` or `below`")),
            };
            all.push((name.to_owned(), test));
        }
        Ok(Stops(all))
    }
}

impl Stop {
    fn limits(
        &self,
        path: &Path,
        value: &Text,
        vocabulary: &Vocabulary,
        range: &Ranges<'_>,
    ) -> Result<(Option<Scope>, [f64; 2]), Refusal> {
        let (names, scopes): (Vec<String>, Vec<Scope>) =
            vocabulary.collections().map(|(name, scope)| (name.to_owned(), scope)).unzip();
        let of = self
            .of
            .as_ref()
            .map(|of| path.at("of").find("collection", of, &names).map(|index| scopes[index]))
            .transpose()?;
        let property = range(&value.0.trim().to_lowercase());
        let scope = of.or(property.map(|(scope, _)| scope));
        let Some(percent) = self.outside else {
            return Ok((
                scope,
                [self.below.unwrap_or(f64::NEG_INFINITY), self.above.unwrap_or(f64::INFINITY)],
            ));
        };
        path.number("outside", percent as f32, 0.0..=1e6)?;
        let (_, [low, high]) = property.ok_or_else(|| {
            path.at("value").refuse("with `outside`, it must be the name of something with a range")
        })?;
        let margin = (high - low) * percent / 100.0;
        Ok((scope, [low - margin, high + margin]))
    }
}

/// Remembers for whom each stop point holds, so that it fires once and a run can go on from there.
#[derive(Debug, Default)]
pub struct Watch {
    holding: Vec<Vec<u32>>,
    machine: Machine<f64>,
}

impl Watch {
    /// The first stop point that holds now for someone for whom it did not at the last look.
    pub fn look(&mut self, stops: &Stops, watched: &dyn Watched) -> Option<Stopped> {
        self.holding.resize(stops.0.len(), Vec::new());
        let (mut first, step) = (None, watched.step());
        for ((name, test), held) in stops.0.iter().zip(&mut self.holding) {
            let mut holding = Vec::new();
            let mut note = |key: u32, row: Option<(Scope, usize)>, what: &dyn Fn() -> String| {
                holding.push(key);
                if first.is_some() || held.binary_search(&key).is_ok() {
                    return;
                }
                let whom = row.map(|(scope, row)| watched.whom(scope, row));
                if !matches!(whom, Some(None)) {
                    let (subject, whom) =
                        whom.flatten().map_or((None, String::new()), |(subject, name)| {
                            (Some(subject), format!(" for {name}"))
                        });
                    let message =
                        format!("The stop point `{name}` fired at step {step}: {}{whom}.", what());
                    first = Some(Stopped { name: name.clone(), step, subject, message });
                }
            };
            match test {
                Test::Step(at) if *at == step => {
                    note(step, None, &|| "that is its step".to_owned())
                }
                Test::Step(_) => {}
                Test::Finite => {
                    for (key, what, scope, row) in watched.broken() {
                        note(key, Some((scope, row)), &|| {
                            format!("{what} is infinite or not a number")
                        });
                    }
                }
                Test::Value { scope, formula, program, bounds: [low, high] } => {
                    let mut scan = |table: &dyn Table<f64>| {
                        self.machine.sweep(
                            program,
                            watched.source(),
                            table,
                            &mut |start, outputs| {
                                for (row, &value) in (start..)
                                    .zip(outputs.get(0))
                                    .filter(|(_, value)| *value < low || *value > high)
                                {
                                    let (mut key, (side, bound)) = (
                                        [0],
                                        if value < *low { ("below", low) } else { ("above", high) },
                                    );
                                    table.identify(row, &mut key);
                                    let what = || {
                                        format!(
                                            "`{}` is {}, which is {side} {},",
                                            formula.text().trim(),
                                            figure(value),
                                            figure(*bound)
                                        )
                                    };
                                    note(key[0], scope.map(|scope| (scope, row)), &|| {
                                        if scope.is_some() {
                                            what()
                                        } else {
                                            what().trim_end_matches(',').to_owned()
                                        }
                                    });
                                }
                            },
                        );
                    };
                    match scope {
                        Some(scope) => watched.source().collection(*scope, &mut scan),
                        None => scan(&Alone),
                    }
                }
            }
            holding.sort_unstable();
            *held = holding;
        }
        first
    }
}
