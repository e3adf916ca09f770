//! `hexfolk run`.

use std::time::Instant;

use clap::Args;
use hexfolk_engine::{Command, Fault, LAST_STEP, Run, Sent, Setting, View};
use hexfolk_terms::Stopped;
use indicatif::ProgressBar;
use serde_json::json;

use crate::{Outcome, source};

#[derive(Args)]
pub struct Options {
    /// A built-in scenario's name, a scenario file, a link, or a file that holds one
    source: String,
    /// Any text; it replaces a link's own
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<String>,
    /// Steps to take, after a link's own; a village takes 7,200 in a day
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=i64::from(LAST_STEP)))]
    steps: u32,
    /// Change a scenario before step 0, or a link at its step, as in village.noise=0
    #[arg(long, value_name = "PATH=JSON")]
    set: Vec<String>,
    /// Print a formula's value at the end, as in "mean(people, hunger)"
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    eval: Vec<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Outcome {
    let mut run = open(options)?;
    // A slip in a formula should not have to wait for the run.
    evaluate(&run, &options.eval)?;
    let (started, end) = (Instant::now(), run.step() + options.steps);
    let stopped = play_to(&mut run, end, true)?;
    let seconds = started.elapsed().as_secs_f64();

    let (values, link) = (
        evaluate(&run, &options.eval)?,
        format!("index.html#{}", run.link(View::default(), false)),
    );
    if options.json {
        let report = json!({ "step": run.step(), "hash": run.hash(), "link": link, "values": values, "stopped": stopped, "seconds": seconds });
        return Ok(report.to_string());
    }
    let mut lines = vec![
        format!("step  {} ({})", run.step(), run.scale().clock()),
        format!("hash  {}", run.hash()),
        format!("link  {link}"),
    ];
    lines.extend(stopped.map(|stopped| stopped.message));
    lines.extend(
        options.eval.iter().zip(values).map(|(formula, value)| format!("{formula} = {value}")),
    );
    Ok(lines.join("\n"))
}

/// The run at the source's own step, with the settings made.
fn open(options: &Options) -> Result<Run, Box<dyn std::error::Error>> {
    let source::Given { mut link, is_link } = source::read(&options.source)?;
    let mut settings =
        options.set.iter().map(|text| Setting::parse(text)).collect::<Result<Vec<_>, _>>()?;
    if options.seed.is_some() && options.seed != link.seed {
        (link.seed, link.stamp) = (options.seed.clone(), None);
    }
    if !is_link {
        link.settings.append(&mut settings);
    }
    let mut run = Run::open(&link)?;
    play_to(&mut run, link.step.unwrap_or(0), false)?;
    for Setting { path, value } in settings {
        if run.send(Command::Set { path: path.clone(), value })? == Sent::Restarted {
            eprintln!("warning: {path} is part of the set-up, so this is a new run from step 0");
        }
    }
    Ok(run)
}

/// Halts at a stop point if `watching`. Shows progress if the standard error is a terminal.
fn play_to(run: &mut Run, end: u32, watching: bool) -> Result<Option<Stopped>, Fault> {
    run.head_for(end)?;
    let (bar, mut stopped) = (ProgressBar::new(end.into()), None);
    while run.step() < end && stopped.is_none() {
        if watching {
            stopped = run.play(&mut |_| {});
        } else {
            run.advance();
        }
        if run.step().is_multiple_of(32) {
            bar.set_position(run.step().into());
        }
    }
    bar.finish_and_clear();
    warn(run);
    Ok(stopped)
}

pub fn warn(run: &mut Run) {
    run.take_warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
}

fn evaluate(run: &Run, formulas: &[String]) -> Result<Vec<f64>, Fault> {
    formulas
        .iter()
        .map(|formula| run.evaluate(formula).map_err(|fault| fault.within("--eval")))
        .collect()
}
