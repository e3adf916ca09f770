//! The charts: the scenario's and the visitor's own, for this branch and any beside it.

use hexfolk_engine::{Chart, MOST_CHARTS, Run};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Player;
use crate::clock;
use crate::stage::Stage;

/// Milliseconds that one call spends on filling in the past. Two branches share them.
const SLICE: f64 = 8.0;

#[derive(Serialize, Tsify)]
pub struct Plots {
    /// Steps from one value to the next.
    interval: u32,
    plots: Vec<Plot>,
}

#[derive(Serialize, Tsify)]
pub struct Plot {
    title: String,
    /// Whether the visitor added it, in which case its title is its formula.
    own: bool,
    lines: Vec<Line>,
}

#[derive(Serialize, Tsify)]
pub struct Line {
    label: String,
    formula: String,
    /// Why it has no value at this step.
    fault: Option<String>,
    /// This branch's, and then that of any beside it.
    traces: Vec<Trace>,
}

#[derive(Serialize, Tsify)]
pub struct Trace {
    now: Option<f64>,
    /// From step 0.
    values: Vec<Option<f64>>,
}

impl Stage {
    /// The visitor's own come first, the latest on top. Each has whether it is one of those.
    fn all_charts(&self) -> Vec<(bool, Chart)> {
        // Those that were made at the other scale wait for it.
        let fits = |formula: &&String| !self.run.has_visits() || self.run.evaluate(formula).is_ok();
        let own = self.charts.iter().rev().filter(fits).map(|formula| {
            // A formula that begins with a comment is named by it.
            let comment = formula.strip_prefix('#').and_then(|rest| rest.lines().next());
            let title = comment.unwrap_or(formula).trim().to_owned();
            (true, Chart { lines: vec![(title.clone(), formula.clone())], title })
        });
        own.chain(self.run.charts().into_iter().map(|chart| (false, chart))).collect()
    }

    fn track(&mut self) -> Result<(), JsError> {
        let charts = self.all_charts();
        let formulas =
            Vec::from_iter(charts.iter().flat_map(|(_, chart)| &chart.lines).map(|line| &*line.1));
        let mut runs =
            [&mut self.run].into_iter().chain(self.twin.as_mut().map(|twin| &mut twin.run));
        Ok(runs.try_for_each(|run| run.track(&formulas))?)
    }
}

#[wasm_bindgen]
impl Player {
    /// Every chart, with the values that are known so far.
    pub fn charts(&self) -> Result<Ts<Plots>, JsError> {
        self.nudge(Stage::track)?;
        let stage = self.stage();
        let runs = Vec::from_iter(
            [&stage.run].into_iter().chain(stage.twin.as_ref().map(|twin| &twin.run)),
        );
        let interval = runs.iter().map(|run| run.sampling()).max().unwrap_or(1);
        let line = |(label, formula): (String, String)| {
            let now = Vec::from_iter(runs.iter().map(|run| run.evaluate(&formula)));
            let trace = |(run, now): (&&Run, &Result<f64, _>)| Trace {
                now: now.as_ref().ok().copied(),
                values: run
                    .samples(&formula)
                    .step_by((interval / run.sampling()) as usize)
                    .collect(),
            };
            let traces = runs.iter().zip(&now).map(trace).collect();
            Line { label, fault: now[0].as_ref().err().map(ToString::to_string), traces, formula }
        };
        let plot = |(own, Chart { title, lines })| Plot {
            title,
            own,
            lines: lines.into_iter().map(line).collect(),
        };
        Ok(Plots { interval, plots: stage.all_charts().into_iter().map(plot).collect() }
            .into_ts()?)
    }

    /// Works on the charts' past for a few milliseconds, and gives the share of it that is done.
    #[wasm_bindgen(js_name = fillCharts)]
    pub fn fill_charts(&self) -> Result<f64, JsError> {
        let share = if self.stage().twin.is_some() { SLICE / 2.0 } else { SLICE };
        let slice = || clock::within(share);
        self.nudge(|stage| {
            stage.track()?;
            let own = stage.backfill.fill(&mut stage.run, &mut slice());
            let other =
                stage.twin.as_mut().map(|twin| twin.backfill.fill(&mut twin.run, &mut slice()));
            Ok(other.map_or(own, |other| (own + other) / 2.0))
        })
    }

    /// Charts a formula that has no subject.
    #[wasm_bindgen(js_name = addChart)]
    pub fn add_chart(&self, formula: &str) -> Result<(), JsError> {
        self.change(|stage| {
            stage.run.evaluate(formula)?;
            stage.charts.retain(|known| known != formula);
            if stage.charts.len() >= MOST_CHARTS {
                return Err(JsError::new(&format!(
                    "there can be {MOST_CHARTS} charts of your own; remove one first"
                )));
            }
            stage.charts.push(formula.to_owned());
            Ok(())
        })
    }

    /// Takes away one of the visitor's own.
    #[wasm_bindgen(js_name = removeChart)]
    pub fn remove_chart(&self, formula: &str) {
        self.change(|stage| stage.charts.retain(|known| known != formula));
    }
}
