//! A sweep's runs, played with no canvas, in the page or in a worker. Each method is a gate.

use hexfolk_engine::Link;
use hexfolk_export::{Plan, Row, Sweep, Trial};
use hexfolk_terms::{Instalment, Task};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::clock;
use crate::job::Job;
use crate::opening::parse_step;

/// As on the command line, but that `end` counts from step 0.
#[derive(Deserialize, Tsify)]
pub struct SweepPlan {
    link: String,
    seeds: String,
    end: String,
    vary: Vec<String>,
    formulas: Vec<String>,
    page: String,
}

/// How one run ended.
#[derive(Serialize, Tsify)]
pub struct SweepRow {
    /// The row as CSV.
    line: String,
    seed: String,
    link: String,
    varied: Vec<String>,
    values: Vec<f64>,
    warnings: Vec<String>,
}

/// Plays whichever runs of a sweep it is asked for, one at a time.
#[wasm_bindgen]
pub struct Sweeper {
    sweep: Sweep,
    founding: Option<Task<'static, Trial>>,
    trial: Option<Trial>,
}

#[wasm_bindgen]
impl Sweeper {
    /// Reads a plan, and founds nothing yet.
    #[wasm_bindgen(constructor)]
    #[inline(never)]
    pub fn new(plan: Ts<SweepPlan>) -> Result<Sweeper, JsError> {
        Instalment::Exports.enter();
        let SweepPlan { link, seeds, end, vary, formulas, page } = &plan.to_rust()?;
        let plan = Plan { seeds, end: parse_step(end)?, vary, formulas, page };
        Ok(Sweeper { sweep: Sweep::new(Link::parse(link)?, plan)?, founding: None, trial: None })
    }

    /// How many runs there are.
    pub fn runs(&self) -> usize {
        self.sweep.runs()
    }

    /// The runs to check before any is played.
    #[inline(never)]
    pub fn firsts(&self) -> Vec<usize> {
        Instalment::Exports.enter();
        self.sweep.firsts(0..self.runs()).collect()
    }

    /// Fails if a run cannot be founded, or a formula means nothing in it.
    #[inline(never)]
    pub fn check(&self, index: usize) -> Job {
        Instalment::Exports.enter();
        let check = self.sweep.check(index);
        Job::new(async { Ok(check.await.map(|()| JsValue::NULL).map_err(JsError::from)?) })
    }

    /// The first line of the CSV.
    #[inline(never)]
    pub fn header(&self) -> String {
        Instalment::Exports.enter();
        self.sweep.header()
    }

    /// Works on a run for some milliseconds, and gives its row if it has ended. Until it has, the
    /// same run must be asked for.
    #[inline(never)]
    pub fn play(
        &mut self,
        index: usize,
        milliseconds: f64,
    ) -> Result<Option<Ts<SweepRow>>, JsError> {
        Instalment::Exports.enter();
        let Some(trial) = &mut self.trial else {
            let founding = self.founding.get_or_insert_with(|| self.sweep.start(index));
            self.trial = founding.work(&mut clock::within(milliseconds));
            return Ok(None);
        };
        let Some(row) = self.sweep.play(trial, &mut clock::for_the_next(milliseconds)) else {
            return Ok(None);
        };
        let (line, Row { seed, link, varied, values, warnings }) = (row.line(), row);
        (self.founding, self.trial) = (None, None);
        Ok(Some(SweepRow { line, seed, link, varied, values, warnings }.into_ts()?))
    }

    /// The step that the run under way has reached.
    pub fn step(&self) -> u32 {
        self.trial.as_ref().map_or(0, Trial::step)
    }
}
