//! `hexfolk export`.

use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use hexfolk_engine::{Run, View};
use hexfolk_export::Series;
use hexfolk_terms::Subject;
use indicatif::ProgressBar;

use crate::run::{Journey, Page, evaluate, open, play_to};
use crate::{Outcome, output, source};

const BETWEEN_WRITES: Duration = Duration::from_millis(200);

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    journey: Journey,
    /// What to print
    #[arg(long)]
    format: Format,
    /// CSV: a row for each member of a collection, such as people or hexes, in place of the series
    #[arg(long, value_name = "COLLECTION", conflicts_with_all = ["eval", "every"])]
    of: Option<String>,
    /// CSV: a column of the series; the default is the scenario's charts
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    eval: Vec<String>,
    /// CSV: steps between rows of the series; the default is 60 in a village and 1 in a world
    #[arg(long, value_name = "STEPS", value_parser = clap::value_parser!(u32).range(1..))]
    every: Option<u32>,
    /// GeoJSON: only the hexes where a formula holds, as in "people > 0"
    #[arg(long = "where", value_name = "FORMULA", allow_hyphen_values = true)]
    filter: Option<String>,
    /// Story and chronicle: tell only of one subject, as in person:3 or identity:0
    #[arg(long, value_name = "SUBJECT")]
    about: Option<Subject>,
    #[command(flatten)]
    page: Page,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Formulas over time, or with --of a collection at the last step
    Csv,
    /// A globe's hexes at the last turn, with their H3 ids
    Geojson,
    /// The story, as Markdown
    Story,
    /// Every entry of the chronicle, one a line: its step, date, kind and sentence, between tabs
    Chronicle,
}

pub fn export(options: &Options) -> Outcome {
    let Options { journey, format, of, eval, every, filter, about, .. } = options;
    for (given, fits, cause) in [
        (
            of.is_some() || every.is_some() || !eval.is_empty(),
            *format == Format::Csv,
            "--of, --eval and --every are for --format csv",
        ),
        (filter.is_some(), *format == Format::Geojson, "--where is for --format geojson"),
        (
            about.is_some(),
            matches!(format, Format::Story | Format::Chronicle),
            "--about is for --format story or chronicle",
        ),
    ] {
        if given && !fits {
            return Err(cause.into());
        }
    }

    let (mut run, outlook) = open(source::read(&journey.source)?, journey)?;
    let end = run.step() + journey.steps;
    // A slip should not have to wait for the run.
    match (format, of) {
        (Format::Csv, None) => return series(&run, &outlook.view.charts, end, options),
        (Format::Csv, Some(of)) => drop(run.scale().columns(&of.to_lowercase(), &|_| false)?),
        (Format::Geojson, _) => {
            hexfolk_export::geojson(run.scale(), Some("0"), &mut |_| {}).finish()?;
            run.scale().survey(filter.as_deref().unwrap_or("1"))?;
        }
        _ => {}
    }
    if let Some(stopped) = play_to(&mut run, end, true)? {
        output::warning(stopped.message);
    }
    let mut text = String::new();
    let out = &mut |part: &str| text += part;
    match (format, of) {
        (Format::Csv, Some(of)) => hexfolk_export::entities(run.scale(), of, out).finish()?,
        (Format::Geojson, _) => {
            hexfolk_export::geojson(run.scale(), filter.as_deref(), out).finish()?
        }
        _ => out(&tell(&run, outlook.on(&run), options)?),
    }
    Ok(output::data(text)?)
}

/// Rows are written as they come, so an interruption keeps them and a closed pipe ends the run.
fn series(
    run: &Run,
    charts: &[String],
    end: u32,
    Options { eval, every, .. }: &Options,
) -> Outcome {
    evaluate(run, eval)?;
    let asked = Vec::from_iter(eval.iter().cloned().zip(eval.iter().cloned()));
    let columns = if asked.is_empty() { Series::charted(run, charts) } else { asked };
    let (mut series, bar) = (Series::new(run, columns, end, *every)?, ProgressBar::new(end.into()));
    loop {
        let began = Instant::now();
        let done = series.fill(&mut || {
            bar.inc(1);
            !bar.position().is_multiple_of(16) || began.elapsed() < BETWEEN_WRITES
        });
        bar.suspend(|| output::data(series.take()))?;
        if done >= 1.0 {
            bar.finish_and_clear();
            return Ok(());
        }
    }
}

fn tell(run: &Run, view: View, Options { format, about, page, .. }: &Options) -> Outcome<String> {
    let entries =
        run.chronicle().iter().filter(|entry| about.is_none_or(|it| entry.about.contains(&it)));
    if let Some(subject) =
        about.filter(|&it| entries.clone().count() == 0 && run.scale().card(it, 0).is_none())
    {
        return Err(format!("--about: this run has no {subject}").into());
    }
    if *format == Format::Story {
        let view =
            if about.is_some() { View { select: *about, camera: None, ..view } } else { view };
        let link = run.link(view, false);
        let story =
            run.story_as_markdown(*about, crate::run::address(&page.address, &link).as_deref());
        return Ok(output::harmless(story.trim_end()) + "\n");
    }
    Ok(String::from_iter(entries.map(|entry| {
        let text = entry.text.replace(char::is_control, " ");
        format!("{}\t{}\t{}\t{text}\n", entry.step, run.date(entry.step), entry.kind)
    })))
}
