//! `hexfolk sweep`.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{self, Stdout, stdout};
use std::sync::Mutex;

use clap::Args;
use hexfolk_engine::{Fault, LAST_STEP, Link, Run, Setting, View};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::run::evaluate;
use crate::{Outcome, source};

const MOST_RUNS: usize = 1_000_000;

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
    #[arg(long, short, default_value_t = 0, hide_default_value = true)]
    jobs: usize,
}

/// Rows are written in order, each as soon as those before it are done.
struct Table {
    csv: csv::Writer<Stdout>,
    written: usize,
    waiting: BTreeMap<usize, Vec<String>>,
}

impl Table {
    fn add(&mut self, index: usize, row: Vec<String>) -> io::Result<()> {
        self.waiting.insert(index, row);
        while let Some(row) = self.waiting.remove(&self.written) {
            self.csv.write_record(row.into_iter().map(inert))?;
            self.written += 1;
        }
        self.csv.flush()
    }
}

/// A spreadsheet would run text that begins like a formula.
fn inert(cell: String) -> String {
    let runs = cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && cell.parse::<f64>().is_err();
    if runs { format!("'{cell}") } else { cell }
}

pub fn sweep(options: &Options) -> Outcome {
    let mut base = Link { stamp: None, ..source::read(&options.source)?.link };
    for text in &options.set {
        base.settings.push(Setting::parse(text)?);
    }
    let (seeds, end) = (seeds(&options.seeds)?, base.step.unwrap_or(0) + options.steps);
    let variants = variants(&options.vary, seeds.len())?;
    let open = |variant: &[Setting], seed: &str| {
        let settings = [&base.settings, variant].concat();
        let mut run = Run::open(&Link { seed: Some(seed.to_owned()), settings, ..base.clone() })?;
        run.head_for(end).map(|()| run)
    };
    // A slip in the last variant should not have to wait for all the others.
    for variant in &variants {
        evaluate(&open(variant, &seeds[0])?, &options.eval)?;
    }

    let table = Mutex::new(Table {
        csv: csv::Writer::from_writer(stdout()),
        written: 0,
        waiting: BTreeMap::new(),
    });
    let write = |index, row| table.lock().expect("no run panics").add(index, row);
    let paths = variants[0].iter().map(|setting| setting.path.clone());
    let header =
        ["seed", "link"].map(str::to_owned).into_iter().chain(paths).chain(options.eval.clone());
    let runs = variants.len() * seeds.len();
    let bar = ProgressBar::new(runs as u64 * u64::from(end))
        .with_style(ProgressStyle::with_template(
            "{wide_bar} {percent}% of {msg} runs, {eta} left",
        )?)
        .with_message(runs.to_string());
    let row = |index: usize| {
        let (variant, seed) = (&variants[index / seeds.len()], &seeds[index % seeds.len()]);
        let warn = |message: &str| {
            bar.suspend(|| eprintln!("warning: row {}, seed {seed}: {message}", index + 1))
        };
        let played = open(variant, seed).and_then(|run| play(run, end, &options.eval, &bar, &warn));
        let (link, values) = played.unwrap_or_else(|fault| {
            warn(&fault.to_string());
            (String::new(), vec![String::new(); options.eval.len()])
        });
        let varied = variant
            .iter()
            .map(|Setting { value, .. }| value.as_str().map_or(value.to_string(), str::to_owned));
        bar.suspend(|| {
            write(index + 1, [seed.clone(), link].into_iter().chain(varied).chain(values).collect())
        })
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.jobs).build()?;
    let written = write(0, header.collect())
        .and_then(|()| pool.install(|| (0..runs).par_bridge().try_for_each(row)));
    bar.finish_and_clear();
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(String::new()),
    }
}

/// Plays to `end` or to a stop point, as `hexfolk run` does, and gives the link and the values there.
fn play(
    mut run: Run,
    end: u32,
    formulas: &[String],
    bar: &ProgressBar,
    warn: &dyn Fn(&str),
) -> Result<(String, Vec<String>), Fault> {
    let mut shown = 0;
    while run.step() < end {
        if let Some(stopped) = run.play(&mut |_| {}) {
            warn(&stopped.message);
            break;
        }
        if run.step().is_multiple_of(64) {
            bar.inc((run.step() - shown).into());
            shown = run.step();
        }
    }
    bar.inc((end - shown).into());
    run.take_warnings().iter().for_each(|warning| warn(warning));
    let values = evaluate(&run, formulas)?.iter().map(f64::to_string).collect();
    Ok((format!("index.html#{}", run.link(View::default(), false)), values))
}

fn too_many() -> Box<dyn Error> {
    format!("a sweep can have {MOST_RUNS} runs, and no more").into()
}

fn seeds(text: &str) -> Result<Vec<String>, Box<dyn Error>> {
    let mut seeds = Vec::new();
    for part in text.split(',').map(str::trim) {
        let ends =
            part.split_once("..").map(|(first, last)| (first.parse::<i64>(), last.parse::<i64>()));
        match ends {
            None if !part.is_empty() => seeds.push(part.to_owned()),
            Some((Ok(first), Ok(last))) if first <= last => {
                seeds.extend((first..=last).take(MOST_RUNS + 1).map(|seed| seed.to_string()));
            }
            _ => {
                return Err(format!(
                    "--seeds: `{part}` is neither a seed nor a rising range such as 1..100"
                )
                .into());
            }
        }
        if seeds.len() > MOST_RUNS {
            return Err(too_many());
        }
    }
    Ok(seeds)
}

/// Every combination of the values.
fn variants(varied: &[String], seeds: usize) -> Result<Vec<Vec<Setting>>, Box<dyn Error>> {
    let mut variants = vec![Vec::new()];
    for text in varied {
        let (path, values) = text.split_once('=').ok_or_else(|| {
            format!("--vary: `{text}` has no values; write it as in village.noise=0,6,12")
        })?;
        let settings = items(values).map(|value| Setting::parse(&format!("{path}={value}")));
        let settings = settings.collect::<Result<Vec<_>, _>>()?;
        if (variants.len() * settings.len()).saturating_mul(seeds) > MOST_RUNS {
            return Err(too_many());
        }
        let extended = |variant: &Vec<Setting>| {
            Vec::from_iter(settings.chunks(1).map(|setting| [variant, setting].concat()))
        };
        variants = variants.iter().flat_map(extended).collect();
    }
    Ok(variants)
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
