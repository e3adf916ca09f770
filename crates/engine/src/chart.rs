//! Formulas over time. Playing samples them, and their past is filled in by playing it again.

use hexfolk_terms::{Named, Path, Refusal, Text};
use serde::Deserialize;

use crate::fault::Fault;
use crate::replay::Replay;
use crate::run::Run;
use crate::scale::Scale;

/// Past this many in a series, every second one is dropped.
const MOST_SAMPLES: u32 = 400;

/// Charts that a link can add to its scenario's.
pub const MOST_CHARTS: usize = 16;

/// Formulas that are sampled at once.
const MOST_SERIES: usize = 96;

/// One of a scenario's `charts`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Written {
    /// Its place among the others.
    order: Option<i32>,
    /// Formulas with no subject, by their labels.
    lines: Named<Text>,
}

/// Leaves room for those that a link adds.
pub(crate) fn check(charts: &Named<Written>) -> Result<(), Refusal> {
    let most = MOST_SERIES - MOST_CHARTS;
    match charts.0.iter().map(|(_, chart)| chart.lines.0.len().max(1)).sum::<usize>() {
        lines if lines > most => Err(Path::new("charts")
            .refuse(format_args!("they have {lines} lines in all, and the limit is {most}"))),
        _ => Ok(()),
    }
}

/// Formulas that are drawn on one pair of axes.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    /// Its heading.
    pub title: String,
    /// Labels, each with its formula.
    pub lines: Vec<(String, String)>,
}

/// The values of some formulas at every `interval`th step of a scale's own clock.
#[derive(Clone, Debug, Default)]
pub(crate) struct Samples {
    /// The interval is 2 to this power.
    power: u32,
    /// Those not yet taken are none or missing. One that could not be evaluated is not a number.
    series: Vec<(String, Vec<Option<f64>>)>,
}

impl Samples {
    /// Takes whichever samples are missing at this step.
    #[inline]
    pub fn take(&mut self, scale: &Scale) {
        if self.series.is_empty() {
            return;
        }
        self.reach(scale.step());
        if scale.step().trailing_zeros() < self.power {
            return;
        }
        let index = (scale.step() >> self.power) as usize;
        for (formula, values) in &mut self.series {
            values.resize(values.len().max(index + 1), None);
            values[index].get_or_insert_with(|| scale.evaluate(formula).unwrap_or(f64::NAN));
        }
    }

    /// Widens the interval until the samples can reach `step`.
    fn reach(&mut self, step: u32) {
        while step >> self.power >= MOST_SAMPLES {
            self.power += 1;
            for (_, values) in &mut self.series {
                *values = values.iter().copied().step_by(2).collect();
            }
        }
    }

    /// Forgets those from `step` on.
    pub fn cut(&mut self, step: u32) {
        let kept = step.div_ceil(1 << self.power) as usize;
        self.series.iter_mut().for_each(|(_, values)| values.truncate(kept));
    }

    /// The first step from `first` to `last` that lacks a sample.
    fn gap(&self, first: u32, last: u32) -> Option<u32> {
        let lacking = |&index: &u32| {
            self.series
                .iter()
                .any(|(_, values)| values.get(index as usize).is_none_or(Option::is_none))
        };
        (first.div_ceil(1 << self.power)..=last >> self.power)
            .find(lacking)
            .map(|index| index << self.power)
    }
}

/// Fills in a run's samples from a copy of it. The run's own moment is not touched.
#[derive(Debug, Default)]
pub struct Backfill(Replay);

impl Backfill {
    /// Works for as long as `keep_going` says so, and returns the share of the past that is filled in.
    pub fn fill(&mut self, run: &mut Run, keep_going: &mut dyn FnMut() -> bool) -> f64 {
        let ends = [run.step_at(0), run.step_at(run.latest_time())];
        let [Some(first), Some(last)] = ends.map(|step| run.time_at(step)) else { return 1.0 };
        let share = |time: u32| f64::from(time) / f64::from(last + 1);
        while let Some(time) = run.recorder().samples.gap(first, last) {
            let replay = match self.0.reach(run, run.step_at(time), keep_going) {
                Ok(replay) => replay,
                Err(step) => return share(run.time_at(step).unwrap_or(0)),
            };
            if (replay.call(), replay.scale.step()) != (run.visiting(), time) {
                // A move at the horizon has been undone, and its step has yet to be reached again.
                break;
            }
            run.recorder_mut().samples.take(&replay.scale);
            if !keep_going() {
                return share(time);
            }
        }
        *self = Backfill::default();
        1.0
    }
}

impl Run {
    /// The charts that its scenario offers, in order.
    pub fn charts(&self) -> Vec<Chart> {
        let charts = self.now.scenario.charts.ordered(|chart| chart.order).into_iter();
        Vec::from_iter(charts.map(|(title, chart)| Chart {
            title: title.to_owned(),
            lines:
                chart.lines.0.iter().map(|(label, text)| (label.clone(), text.0.clone())).collect(),
        }))
    }

    /// Samples these formulas from now on, and no others. A [`Backfill`] finds their past.
    pub fn track(&mut self, formulas: &[&str]) -> Result<(), Fault> {
        if formulas.len() > MOST_SERIES {
            return Err(Fault(format!("charts can have {MOST_SERIES} lines in all, and no more")));
        }
        let (horizon, samples) = (self.latest_time(), &mut self.recorder_mut().samples);
        samples.series.retain(|(known, _)| formulas.contains(&known.as_str()));
        for &formula in formulas {
            if samples.series.iter().all(|(known, _)| known != formula) {
                samples.series.push((formula.to_owned(), Vec::new()));
            }
        }
        samples.reach(horizon);
        Ok(())
    }

    /// The steps from one sample to the next: a power of two.
    pub fn sampling(&self) -> u32 {
        1 << self.recorder().samples.power
    }

    /// A tracked formula's samples, from 0 on this scale's clock. They are none where it has no finite value yet.
    pub fn samples(&self, formula: &str) -> impl Iterator<Item = Option<f64>> {
        let series = self.recorder().samples.series.iter().find(|(known, _)| known == formula);
        series
            .into_iter()
            .flat_map(|(_, values)| values)
            .map(|value| value.filter(|value| value.is_finite()))
    }
}
