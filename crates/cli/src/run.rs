//! `hexfolk run`.

use std::convert::Infallible;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use hexfolk_engine::{Call, Command, Fault, LAST_STEP, Link, Run, Sent, Setting, View, is_save};
use hexfolk_terms::Stopped;
use indicatif::ProgressBar;
use serde_json::json;

use crate::Outcome;
use crate::output::{self, Destination};
use crate::source::{self, Given};

/// Which run, and how far.
#[derive(Args)]
pub struct Journey {
    /// A built-in scenario's name, a scenario file, a save, a link, or a file that holds one
    pub source: String,
    /// Any text; it replaces a link's own
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<String>,
    /// Steps to take, after a link's own; a village takes 7,200 in a day
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=i64::from(LAST_STEP)))]
    pub steps: u32,
    /// Change a scenario before step 0, or a link at its step, as in village.noise=0
    #[arg(long, value_name = "PATH=JSON")]
    set: Vec<String>,
    /// Send a command at the source's step, after any --set, as in '{"type": "leave"}'
    #[arg(long, value_name = "JSON")]
    send: Vec<String>,
}

/// Where printed links lead.
#[derive(Args)]
pub struct Page {
    /// The address of the Hexfolk page that printed links open on
    #[arg(long = "page", value_name = "ADDRESS", default_value = "index.html", value_parser = without_fragment)]
    pub address: String,
}

/// An address that is copied from the browser ends in the run that was showing.
fn without_fragment(address: &str) -> Result<String, Infallible> {
    Ok(address.split('#').next().unwrap_or_default().to_owned())
}

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    journey: Journey,
    #[command(flatten)]
    page: Page,
    /// Print a formula's value at the end, as in "mean(people, hunger)"
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    eval: Vec<String>,
    /// Write a save of the last step; - is the standard output
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Outcome {
    let (journey, save) = (&options.journey, options.save.as_deref());
    let given = source::read(&journey.source)?;
    let save = save.map(|save| Destination::new(save, "a save", is_save)).transpose()?;
    let (mut run, outlook) = open(given, journey)?;
    // A slip in a formula should not have to wait for the run.
    evaluate(&run, &options.eval)?;
    let (started, end) = (Instant::now(), run.step() + journey.steps);
    let stopped = play_to(&mut run, end, true)?;
    let seconds = started.elapsed().as_secs_f64();
    let view = outlook.on(&run);
    if let Some(save) = &save {
        save.write(&run.save(view.clone())?)?;
    }

    let values = evaluate(&run, &options.eval)?;
    let link = address(&options.page.address, &run.link(view, false));
    if options.json {
        let report = json!({ "step": run.step(), "hash": run.hash(), "link": link, "values": values, "stopped": stopped, "seconds": seconds });
        return Ok(output::report(report, save.as_ref())?);
    }
    let mut lines = vec![
        format!("step  {} ({})", run.step(), run.scale().clock()),
        format!("hash  {}", run.hash()),
        format!("link  {}", link.as_deref().unwrap_or("none")),
    ];
    lines.extend(stopped.map(|stopped| stopped.message));
    lines.extend(
        options.eval.iter().zip(values).map(|(formula, value)| format!("{formula} = {value}")),
    );
    Ok(output::report(lines.join("\n"), save.as_ref())?)
}

/// A link on a page, or else a warning that the run has none.
pub fn address(page: &str, link: &Link) -> Option<String> {
    let warn = |fault| output::warning(format!("{fault}; `hexfolk run --save FILE` writes one"));
    link.fragment().map(|fragment| format!("{page}#{fragment}")).map_err(warn).ok()
}

/// How a source was being looked at, which what is written of it keeps.
pub struct Outlook {
    pub view: View,
    visiting: Option<Call>,
    /// Whether the run has been begun anew since.
    restarted: bool,
}

impl Outlook {
    /// A place and a selection mean nothing in another run, nor an overlay at another scale.
    pub fn on(&self, run: &Run) -> View {
        let view = self.view.clone();
        match (run.visiting() == self.visiting, self.restarted) {
            (true, false) => view,
            (true, true) => View { camera: None, select: None, ..view },
            (false, _) => View { camera: None, select: None, overlay: None, ..view },
        }
    }
}

/// The run at the source's own step, with the settings made.
pub fn open(mut given: Given, options: &Journey) -> Outcome<(Run, Outlook)> {
    let link = &mut given.link;
    let mut settings =
        options.set.iter().map(|text| Setting::parse(text)).collect::<Result<Vec<_>, _>>()?;
    let commands = options.send.iter().map(|text| Command::parse(text));
    let commands =
        commands.collect::<Result<Vec<_>, _>>().map_err(|fault| fault.within("--send"))?;
    let mut restarted = options.seed.is_some() && options.seed != link.seed;
    if restarted {
        (link.seed, link.stamp, given.saved) = (options.seed.clone(), None, None);
    }
    if !given.is_link {
        link.settings.append(&mut settings);
    }
    let mut run = given.open()?;
    play_to(&mut run, given.link.step.unwrap_or(0), false)?;
    let visiting = run.visiting();
    for Setting { path, value } in settings {
        if run.send(Command::Set { path: path.clone(), value })? == Sent::Restarted {
            restarted = true;
            output::warning(format_args!(
                "{path} is part of the set-up, so this is a new run from step 0"
            ));
        }
    }
    for command in commands {
        if run.send(command).map_err(|fault| fault.within("--send"))? == Sent::Restarted {
            restarted = true;
            output::warning("--send changed the set-up, so this is a new run from step 0");
        }
    }
    Ok((run, Outlook { view: given.link.view, visiting, restarted }))
}

/// Halts at a stop point if `watching`. Shows progress if the standard error is a terminal.
pub fn play_to(run: &mut Run, end: u32, watching: bool) -> Result<Option<Stopped>, Fault> {
    run.take_no_keyframes();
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
    run.take_warnings().iter().for_each(output::warning);
}

pub fn evaluate(run: &Run, formulas: &[String]) -> Result<Vec<f64>, Fault> {
    formulas
        .iter()
        .map(|formula| run.evaluate(formula).map_err(|fault| fault.within("--eval")))
        .collect()
}
