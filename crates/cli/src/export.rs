//! `hexfolk export`.

use clap::{Args, ValueEnum};
use hexfolk_engine::View;
use hexfolk_terms::Subject;

use crate::Outcome;
use crate::run::{Journey, open, play_to};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    journey: Journey,
    /// What to print
    #[arg(long)]
    format: Format,
    /// Tell only of one subject, as in person:3 or identity:0
    #[arg(long, value_name = "SUBJECT")]
    about: Option<Subject>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The story, as Markdown
    Story,
    /// Every entry of the chronicle, one a line: its step, date, kind and sentence, between tabs
    Chronicle,
}

pub fn export(Options { journey, format, about }: &Options) -> Outcome {
    let mut run = open(journey)?;
    let end = run.step() + journey.steps;
    if let Some(stopped) = play_to(&mut run, end, true)? {
        eprintln!("warning: {}", stopped.message);
    }
    let entries =
        run.chronicle().iter().filter(|entry| about.is_none_or(|it| entry.about.contains(&it)));
    if let Some(subject) =
        about.filter(|&it| entries.clone().count() == 0 && run.scale().card(it, 0).is_none())
    {
        return Err(format!("--about: this run has no {subject}").into());
    }
    Ok(match format {
        Format::Story => {
            let link = run.link(View { select: *about, ..View::default() }, false);
            run.story_as_markdown(*about, &format!("index.html#{link}"))
        }
        Format::Chronicle => String::from_iter(entries.map(|entry| {
            format!(
                "{}\t{}\t{}\t{}\n",
                entry.step,
                run.scale().date(entry.step),
                entry.kind,
                entry.text
            )
        })),
    })
}
