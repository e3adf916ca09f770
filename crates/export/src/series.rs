//! Formulas over time, from a copy of a run that is played again.

use hexfolk_engine::{Fault, Run};

use crate::{refuse, table};

const MOST_ROWS: u32 = 1_000_000;

/// A table that is being filled in. A formula has an empty cell wherever it has no value.
#[derive(Debug)]
pub struct Series {
    replay: Run,
    end: u32,
    every: Option<u32>,
    formulas: Vec<String>,
    csv: String,
}

impl Series {
    /// From the run's first step to `end`. `columns` are headings with their formulas. With no
    /// `every`, there is a row for each second of a village and each turn of a world.
    pub fn new(
        run: &Run,
        columns: Vec<(String, String)>,
        end: u32,
        every: Option<u32>,
    ) -> Result<Series, Fault> {
        let (mut headings, formulas): (Vec<_>, _) = columns.into_iter().unzip();
        headings.splice(..0, ["step", "date"].map(String::from));
        let (replay, csv) = (run.replay(), table::line(&headings));
        let mut series = Series { replay, end, every, formulas, csv };
        series.replay.take_no_keyframes();
        series.replay.head_for(end)?;
        if series.interval() == 0 || (end - run.first_step()) / series.interval() >= MOST_ROWS {
            return Err(refuse(format!(
                "a series can have {MOST_ROWS} rows, and no more; put more steps between them"
            )));
        }
        series.add_row();
        Ok(series)
    }

    /// The lines of the scenario's charts, or the head count if it has none, and then the visitor's `own`.
    pub fn charted(run: &Run, own: &[String]) -> Vec<(String, String)> {
        let mut columns = Vec::new();
        for chart in run.charts() {
            let heading = |label| format!("{}: {label}", chart.title);
            columns.extend(chart.lines.iter().map(|(label, it)| (heading(label), it.clone())));
        }
        if columns.is_empty() {
            let village = run.scale().village().is_some();
            let count = if village { "count(people)" } else { "sum(populations, size)" };
            columns.push((count.to_owned(), count.to_owned()));
        }
        columns.extend(own.iter().map(|formula| (formula.clone(), formula.clone())));
        columns
    }

    /// Plays for as long as `keep_going` says so, and gives the share that is done.
    pub fn fill(&mut self, keep_going: &mut dyn FnMut() -> bool) -> f64 {
        while self.replay.step() < self.end && self.replay.foresee(keep_going) {
            self.replay.advance();
            let step = self.replay.step();
            if step == self.end || step.is_multiple_of(self.interval()) {
                self.add_row();
            }
            if !keep_going() {
                break;
            }
        }
        match self.replay.step() {
            step if step < self.end => f64::from(step) / f64::from(self.end),
            _ => 1.0,
        }
    }

    /// The CSV that has been made since this was last called.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.csv)
    }

    fn interval(&self) -> u32 {
        let scale = self.replay.scale();
        self.every.unwrap_or(scale.village().map_or(1, |_| scale.steps_per_second()))
    }

    fn add_row(&mut self) {
        let run = &self.replay;
        let mut cells = vec![run.step().to_string(), run.scale().clock()];
        let value = |formula: &String| run.evaluate(formula).map(table::number).unwrap_or_default();
        cells.extend(self.formulas.iter().map(value));
        self.csv += &table::line(&cells);
    }
}
