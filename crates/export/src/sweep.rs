//! One scenario over many seeds and settings. A row depends only on its number, so runs can be
//! shared out among threads, workers or machines.

use std::mem::replace;
use std::ops::Range;

use hexfolk_engine::{Fault, LAST_STEP, Link, Run, Setting, View};
use hexfolk_terms::{Task, pause};
use serde_json::Value;

use crate::{refuse, table};

const MOST_RUNS: usize = 1_000_000;

/// Founding every one of a vast sweep would take hours before its first row.
const COMBINATIONS_CHECKED: usize = 100;

/// A sweep as it is written.
#[derive(Clone, Copy, Debug)]
pub struct Plan<'a> {
    /// As in `1..100` or `amber,7,20..25`.
    pub seeds: &'a str,
    /// The step that each run ends on.
    pub end: u32,
    /// Each as in `village.noise=0,6,12`.
    pub vary: &'a [String],
    /// Evaluated at the end of each run.
    pub formulas: &'a [String],
    /// The address of the page that the links open on.
    pub page: &'a str,
}

/// The runs of a plan, numbered from 0. The seed changes fastest, and then the last varied path.
#[derive(Debug)]
pub struct Sweep {
    base: Link,
    seeds: Vec<String>,
    end: u32,
    /// The settings to try, for each varied path.
    varied: Vec<Vec<Setting>>,
    formulas: Vec<String>,
    page: String,
}

/// One run of a sweep, under way.
#[derive(Debug)]
pub struct Trial {
    index: usize,
    run: Result<Run, Fault>,
}

/// How one run ended.
#[derive(Clone, Debug)]
pub struct Row {
    /// Its seed.
    pub seed: String,
    /// The link to its last step. It is empty if the run could not be founded.
    pub link: String,
    /// The value of each varied path.
    pub varied: Vec<String>,
    /// The value of each formula, or not a number if it has none.
    pub values: Vec<f64>,
    /// What did not go as planned.
    pub warnings: Vec<String>,
}

impl Row {
    /// Its line of CSV.
    pub fn line(&self) -> String {
        let mut cells = vec![self.seed.clone(), self.link.clone()];
        cells.extend_from_slice(&self.varied);
        cells.extend(self.values.iter().copied().map(table::number));
        table::line(&cells)
    }
}

impl Trial {
    /// The step that it has reached.
    pub fn step(&self) -> u32 {
        self.run.as_ref().map_or(0, Run::step)
    }
}

impl Sweep {
    /// Every run starts from step 0 of `base`, with its commands ahead of it.
    pub fn new(mut base: Link, plan: Plan) -> Result<Sweep, Fault> {
        if plan.end > LAST_STEP {
            return Err(refuse(format!("steps: a run ends at step {LAST_STEP} at the latest")));
        }
        let seeds = seeds(plan.seeds)?;
        let varied = plan.vary.iter().map(|text| settings(text)).collect::<Result<Vec<_>, _>>()?;
        let mut runs = seeds.len();
        for (index, settings) in varied.iter().enumerate() {
            let path = &settings[0].path;
            if varied[..index].iter().any(|earlier| earlier[0].path == *path) {
                return Err(refuse(format!("vary: `{path}` is given twice; list its values once")));
            }
            runs = runs.saturating_mul(settings.len());
            leave_alone(&mut base, path);
        }
        if runs > MOST_RUNS {
            return Err(too_many());
        }
        base.stamp = None;
        let formulas = plan.formulas.iter().map(|formula| formula.trim().to_owned()).collect();
        Ok(Sweep { base, seeds, end: plan.end, varied, formulas, page: plan.page.to_owned() })
    }

    /// How many runs it has.
    pub fn runs(&self) -> usize {
        self.varied.iter().map(Vec::len).product::<usize>() * self.seeds.len()
    }

    /// The runs to check for a slip in the plan: the first of each combination of settings that some
    /// runs have, but past the first hundred only of those that bring a new value.
    pub fn firsts(&self, runs: Range<usize>) -> impl Iterator<Item = usize> {
        let seeds = self.seeds.len();
        let mut seen = Vec::from_iter(self.varied.iter().map(|it| vec![false; it.len()]));
        let firsts = (runs.start - runs.start % seeds..runs.end).step_by(seeds).enumerate();
        firsts.filter_map(move |(nth, first)| {
            let choices = self.choices(first).zip(&mut seen);
            let new =
                choices.fold(false, |new, (choice, seen)| new | !replace(&mut seen[choice], true));
            (new || nth < COMBINATIONS_CHECKED).then_some(first)
        })
    }

    /// Founds a run, and tries the formulas on it, unless it may end at the other scale.
    pub fn check(&self, index: usize) -> Task<'static, Result<(), Fault>> {
        let (trial, end, formulas) = (self.start(index), self.end, self.formulas.clone());
        Task::new(async move {
            let run = trial.await.run?;
            for formula in formulas.iter().filter(|_| !run.moves_by(end)) {
                run.evaluate(formula)?;
                pause().await;
            }
            Ok(())
        })
    }

    /// The first line of its CSV.
    pub fn header(&self) -> String {
        let mut headings = vec!["seed", "link"];
        headings.extend(self.varied.iter().map(|settings| settings[0].path.as_str()));
        headings.extend(self.formulas.iter().map(String::as_str));
        table::line(&headings)
    }

    /// Founds a run.
    pub fn start(&self, index: usize) -> Task<'static, Trial> {
        let mut link = Link { seed: Some(self.seed(index).to_owned()), ..self.base.clone() };
        link.settings.extend(self.variant(index).cloned());
        Task::new(async move {
            let mut run = Run::opening(&link).await;
            run.iter_mut().for_each(Run::take_no_keyframes);
            Trial { index, run }
        })
    }

    /// Plays for as long as `keep_going` says so, and gives the row at the end or at a stop point.
    pub fn play(&self, trial: &mut Trial, keep_going: &mut dyn FnMut() -> bool) -> Option<Row> {
        let (mut link, mut values) = (String::new(), vec![f64::NAN; self.formulas.len()]);
        let mut warnings = Vec::new();
        match &mut trial.run {
            Err(fault) => warnings.push(fault.to_string()),
            Ok(run) => {
                while run.step() < self.end && warnings.is_empty() {
                    if !keep_going() {
                        return None;
                    }
                    warnings.extend(run.play(&mut |_| {}).map(|stopped| stopped.message));
                }
                warnings.append(&mut run.take_warnings());
                match run.link(View::default(), false).fragment() {
                    Ok(fragment) => link = format!("{}#{fragment}", self.page),
                    Err(fault) => warnings.push(fault.to_string()),
                }
                for (value, formula) in values.iter_mut().zip(&self.formulas) {
                    match run.evaluate(formula) {
                        Ok(found) => *value = found,
                        Err(fault) => warnings.push(fault.to_string()),
                    }
                }
            }
        }
        let text = |it: &Setting| it.value.as_str().map_or(it.value.to_string(), str::to_owned);
        let varied = self.variant(trial.index).map(text).collect();
        Some(Row { seed: self.seed(trial.index).to_owned(), link, varied, values, warnings })
    }

    fn seed(&self, index: usize) -> &str {
        &self.seeds[index % self.seeds.len()]
    }

    /// Which value each varied path has in a run.
    fn choices(&self, index: usize) -> impl Iterator<Item = usize> {
        let mut stride = self.runs();
        self.varied.iter().map(move |settings| {
            stride /= settings.len();
            index / stride % settings.len()
        })
    }

    fn variant(&self, index: usize) -> impl Iterator<Item = &Setting> {
        self.choices(index).zip(&self.varied).map(|(choice, settings)| &settings[choice])
    }
}

/// Takes out of a link's commands whatever would change a path, and so undo a setting of it.
pub fn leave_alone(link: &mut Link, path: &str) {
    link.commands.retain_mut(|it| spares(&mut it.command, path));
}

/// Makes a command spare a path, unless that is all that it changes.
fn spares(command: &mut Value, path: &str) -> bool {
    let keys = Vec::from_iter(path.split('.'));
    match command["type"].as_str() {
        Some("set") => {
            let own = Vec::from_iter(command["path"].as_str().unwrap_or_default().split('.'));
            let depth = own.len().min(keys.len());
            own[..depth] != keys[..depth] || prune(&mut command["value"], &keys[depth..])
        }
        Some("patch") => prune(&mut command["patch"], &keys),
        _ => {
            if let Some(Value::Array(parts)) = command.get_mut("commands") {
                parts.retain_mut(|part| spares(part, path));
            }
            true
        }
    }
}

/// Takes from a merge patch what lies at some keys. Gives false if all of it would replace that.
fn prune(patch: &mut Value, keys: &[&str]) -> bool {
    let (Value::Object(members), [key, rest @ ..]) = (patch, keys) else { return false };
    members.retain(|name, inner| name != key || prune(inner, rest));
    true
}

fn too_many() -> Fault {
    refuse(format!("a sweep can have {MOST_RUNS} runs, and no more"))
}

fn seeds(text: &str) -> Result<Vec<String>, Fault> {
    let mut seeds = Vec::new();
    for part in text.split(',').map(str::trim) {
        let end = |text: &str| text.trim().parse::<i64>();
        // Any text is a seed, but whoever writes 1-10 means ten of them.
        let dashed = part.split_once('-').is_some_and(
            |(first, last)| matches!((end(first), end(last)), (Ok(first), Ok(last)) if first < last),
        );
        match part.split_once("..").map(|(first, last)| (end(first), end(last))) {
            None if dashed => {
                return Err(refuse(format!(
                    "seeds: for a range, write `{part}` with two dots, as in 1..100"
                )));
            }
            None if !part.is_empty() => seeds.push(part.to_owned()),
            Some((Ok(first), Ok(last))) if first <= last => {
                if last.abs_diff(first) >= (MOST_RUNS - seeds.len().min(MOST_RUNS)) as u64 {
                    return Err(too_many());
                }
                seeds.extend((first..=last).map(|seed| seed.to_string()));
            }
            _ => {
                return Err(refuse(format!(
                    "seeds: `{part}` is neither a seed nor a rising range such as 1..100"
                )));
            }
        }
    }
    Ok(seeds)
}

/// One for each value of `PATH=A,B,C`.
fn settings(text: &str) -> Result<Vec<Setting>, Fault> {
    let (path, values) = text.split_once('=').ok_or_else(|| {
        refuse(format!("vary: `{text}` has no values; write it as in village.noise=0,6,12"))
    })?;
    items(values).map(|value| Setting::parse(&format!("{path}={value}"))).collect()
}

/// Splits at the commas that lie outside any brackets or quotes, so that a value can be a formula.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quoted, mut escaped) = (0, false, false);
    list.split(move |letter| {
        match letter {
            '"' if !escaped => quoted = !quoted,
            '(' | '[' | '{' if !quoted => depth += 1,
            ')' | ']' | '}' if !quoted => depth -= 1,
            _ => {}
        }
        escaped = letter == '\\' && !escaped;
        letter == ',' && depth == 0 && !quoted
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vast_sweep_is_checked_by_its_values_and_not_by_all_their_combinations() {
        let values = Vec::from_iter((0..1000).map(|value| value.to_string())).join(",");
        let vary = ["a", "b"].map(|path| format!("{path}={values}"));
        let plan = Plan { seeds: "1", end: 0, vary: &vary, formulas: &[], page: "" };
        let sweep = Sweep::new(Link::default(), plan).unwrap();
        let expected = (0..1000).chain((1000..1_000_000).step_by(1000));
        assert!(sweep.firsts(0..sweep.runs()).eq(expected));
    }
}
