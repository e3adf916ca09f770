//! `hexfolk sweep`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use clap::Args;
use hexfolk_engine::{LAST_STEP, Setting};
use hexfolk_export::{Plan, Sweep, leave_alone};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::iter::{ParallelBridge, ParallelIterator};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::output::{self, Unwritten};
use crate::run::Page;
use crate::{Outcome, listing, source};

/// What a shell reports of a program that Ctrl+C ended.
const INTERRUPTED: i32 = 130;

/// Steps between reports to the progress bar, which all threads share.
const STRIDE: u32 = 64;

/// Each is a thread that holds a whole run.
const MOST_JOBS: i64 = 1_024;

#[derive(Args)]
pub struct Options {
    /// A built-in scenario's name, a scenario file, a link or a save; each run starts from step 0
    source: String,
    /// A range with both of its ends, as in 1..100, or a list, as in amber,7,20..25
    #[arg(long, allow_hyphen_values = true)]
    seeds: String,
    /// Steps to take, after a link's own; a village takes 7,200 in a day
    #[arg(long, value_parser = clap::value_parser!(u32).range(..=i64::from(LAST_STEP)))]
    steps: u32,
    /// Change the scenario for every run, as in village.noise=0
    #[arg(long, value_name = "PATH=JSON")]
    set: Vec<String>,
    /// Try each value, with every value of any other --vary, as in village.noise=0,6,12
    #[arg(long, value_name = "PATH=A,B,C")]
    vary: Vec<String>,
    /// A column: the formula's value at the end of each run
    #[arg(long, value_name = "FORMULA", required = true, allow_hyphen_values = true)]
    eval: Vec<String>,
    /// Runs at a time; the default is one for each core
    #[arg(long, short, default_value_t = 0, hide_default_value = true, value_parser = clap::value_parser!(u16).range(..=MOST_JOBS))]
    jobs: u16,
    /// Only these rows, counted from 1, as in 7, 41..60 or 41..; the header comes with row 1
    #[arg(long)]
    rows: Option<String>,
    /// Run nothing, and print a shell command for each row, as for `parallel --keep-order`
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    page: Page,
}

/// Rows are written in order, each as soon as those before it are done.
struct Table {
    next: usize,
    waiting: BTreeMap<usize, String>,
}

impl Table {
    fn add(&mut self, index: usize, line: String) -> Result<(), Unwritten> {
        self.waiting.insert(index, line);
        while let Some(line) = self.waiting.remove(&self.next) {
            output::data(&line)?;
            self.next += 1;
        }
        Ok(())
    }

    /// Writes the rows that were waiting for earlier ones, and says how to get the rest.
    fn salvage(self, end: usize) -> Result<(), Unwritten> {
        self.waiting.values().try_for_each(output::data)?;
        let (mut from, mut missing) = (self.next, Vec::new());
        for done in self.waiting.into_keys().chain([end]) {
            missing.extend((from < done).then(|| format!("--rows {}..{done}", from + 1)));
            from = done + 1;
        }
        output::message(format_args!(
            "interrupted: every finished row was written; for the rest, use {}",
            missing.join(" and then ")
        ));
        Ok(())
    }
}

pub fn sweep(options: &Options) -> Outcome {
    let Options { seeds, vary, eval, page, .. } = options;
    let mut base = source::read(&options.source)?.link;
    for text in &options.set {
        let setting = Setting::parse(text)?;
        leave_alone(&mut base, &setting.path);
        base.settings.push(setting);
    }
    let end = base.step.unwrap_or(0) + options.steps;
    let sweep = Sweep::new(base, Plan { seeds, end, vary, formulas: eval, page: &page.address })?;
    let rows = rows(options.rows.as_deref().unwrap_or("1.."), sweep.runs())?;
    // A slip in the last variant should not have to wait for all the others.
    sweep.firsts(rows.clone()).try_for_each(|first| sweep.check(first).finish())?;

    if options.list { list(options, rows) } else { run(&sweep, rows, end, options) }
}

fn run(sweep: &Sweep, rows: Range<usize>, end: u32, options: &Options) -> Outcome {
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, interrupted.clone())?;
    }
    if rows.start == 0 {
        output::data(sweep.header())?;
    }
    let table = Mutex::new(Table { next: rows.start, waiting: BTreeMap::new() });
    let style = ProgressStyle::with_template("{wide_bar} {percent}% of {msg} runs, {eta} left")?;
    let bar = ProgressBar::new(rows.len() as u64 * u64::from(end))
        .with_style(style)
        .with_message(rows.len().to_string());
    let play = |index: usize| {
        let mut steps = 0_u32;
        let row = sweep.play(&mut sweep.start(index).finish(), &mut || {
            steps += 1;
            if steps.is_multiple_of(STRIDE) {
                bar.inc(STRIDE.into());
            }
            !interrupted.load(Relaxed)
        });
        let Some(row) = row else { return Ok(()) };
        bar.inc((end - steps / STRIDE * STRIDE).into());
        bar.suspend(|| {
            for warning in &row.warnings {
                output::warning(format_args!("row {}, seed {}: {warning}", index + 1, row.seed));
            }
            table.lock().expect("no run panics").add(index, row.line())
        })
        // The other runs need not finish what nobody will read.
        .inspect_err(|_| interrupted.store(true, Relaxed))
    };
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(rows.len().min(options.jobs.into())).build();
    let pool =
        pool.map_err(|error| format!("--jobs: not so many threads could be started: {error}"))?;
    let wanted = rows.clone().take_while(|_| !interrupted.load(Relaxed));
    let written = pool.install(|| wanted.par_bridge().try_for_each(play));
    bar.finish_and_clear();
    written?;

    let table = table.into_inner().expect("no run panics");
    if table.next < rows.end {
        table.salvage(rows.end)?;
        std::process::exit(INTERRUPTED);
    }
    Ok(())
}

fn list(options: &Options, rows: Range<usize>) -> Outcome {
    let program = std::env::args().next().unwrap_or_else(|| "hexfolk".to_owned());
    let mut words = vec![program, "sweep".to_owned()];
    let mut add = |name: &str, values: &[String]| {
        words.extend(values.iter().map(|value| format!("--{name}={}", value.trim_end())));
    };
    add("seeds", std::slice::from_ref(&options.seeds));
    add("steps", &[options.steps.to_string()]);
    add("set", &options.set);
    add("vary", &options.vary);
    add("eval", &options.eval);
    add("page", std::slice::from_ref(&options.page.address));
    let (before, source) =
        (listing::command(&words)?, listing::command(std::slice::from_ref(&options.source))?);
    for row in rows {
        output::data(format!("{before} --jobs=1 --rows={} -- {source}\n", row + 1))?;
    }
    Ok(())
}

/// The indexes that `7`, `41..60` or `41..` stands for.
fn rows(text: &str, runs: usize) -> Result<Range<usize>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.parse::<usize>(), if last.is_empty() { Ok(runs) } else { last.parse() }) {
        (Ok(first @ 1..), Ok(last)) if first <= last && last <= runs => Ok(first - 1..last),
        _ => Err(format!("--rows: `{text}` is not a row or a rising range within 1..{runs}")),
    }
}
