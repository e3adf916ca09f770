//! The chronicle told as a story: of the run, or of one person or identity.

use std::collections::BTreeMap;

use hexfolk_terms::{Subject, counted, figure};
use serde::Serialize;

use crate::chronicle::Entry;
use crate::link::Link;
use crate::run::{Run, differences};

const MOST_CHAPTERS: u32 = 10;

/// A chapter tells this many entries, and counts the rest.
const TOLD: usize = 6;

/// Changes that are listed.
const MOST_CHANGES: usize = 40;

/// A run up to its horizon, in plain sentences.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Story {
    /// Its heading.
    pub title: String,
    /// Who it is about.
    pub opening: String,
    /// In order.
    pub chapters: Vec<Chapter>,
    /// The run's settings and commands, each after its date.
    pub changes: Vec<String>,
}

/// A stretch of a [`Story`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Chapter {
    /// Its dates.
    pub heading: String,
    /// In the order of their steps.
    pub sentences: Vec<Sentence>,
}

/// A sentence that leads to its moment.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Sentence {
    /// Its moment.
    pub step: u32,
    /// Whom to look at there.
    pub subject: Option<Subject>,
    /// Its words.
    pub text: String,
    /// Whether it is one of the user's own notes.
    pub pinned: bool,
}

impl Sentence {
    fn plain(step: u32, text: String) -> Sentence {
        Sentence { step, subject: None, text, pinned: false }
    }
}

fn people(count: f64) -> String {
    counted(count.round() as usize, "person", "people")
}

/// Takes out the entries that are most worth telling, preferring a kind that has not been told yet.
fn choose<'a>(entries: &mut Vec<&'a Entry>) -> Vec<&'a Entry> {
    let mut chosen: Vec<&Entry> = Vec::new();
    while chosen.len() < TOLD {
        let worth = |index: &usize| {
            let alike = chosen.iter().filter(|told| told.kind == entries[*index].kind).count();
            3 * i32::from(entries[*index].importance) - alike as i32
        };
        let untold = |&index: &usize| chosen.iter().all(|told| told.text != entries[index].text);
        let Some(best) = (0..entries.len()).rev().filter(untold).max_by_key(worth) else { break };
        chosen.push(entries.remove(best));
    }
    chosen
}

/// As in "3 births, 1 death and 2 finds".
fn tally(entries: &[&Entry]) -> Option<String> {
    let mut kinds = BTreeMap::<&str, usize>::new();
    entries.iter().for_each(|entry| *kinds.entry(&entry.kind).or_default() += 1);
    let mut counts = Vec::from_iter(kinds.into_iter().map(|(kind, count)| match kind {
        "body" => counted(count, "bodily change", "bodily changes"),
        "injury" => counted(count, kind, "injuries"),
        _ => counted(count, kind, &format!("{kind}s")),
    }));
    let last = counts.pop()?;
    Some(if counts.is_empty() { last } else { format!("{} and {last}", counts.join(", ")) })
}

/// Text that Markdown will show as it is.
fn literal(text: &str) -> String {
    let escape = |letter: char| {
        let mark = "\\`*_[]<>#|&~".contains(letter).then_some('\\');
        mark.into_iter().chain([if letter.is_control() { ' ' } else { letter }])
    };
    text.chars().flat_map(escape).collect()
}

impl Run {
    /// What has mattered up to its horizon, in the order of the steps. A visit has a chronicle of
    /// its own, and the world's tells only of its beginning and its outcome.
    pub fn chronicle(&self) -> &[Entry] {
        &self.recorder().chronicle.0
    }

    /// The story of the whole run, or of one subject.
    pub fn story(&self, about: Option<Subject>) -> Story {
        let (scale, (first, founders)) = (self.scale(), self.recorder().people_at(0));
        let (title, opening) = match about.map(|subject| (subject, scale.card(subject, 0))) {
            None => match self.hosts() {
                Some(hosts) => (
                    format!("A visit to the {}", hosts.name),
                    format!("{}. It began with {}.", hosts.place, people(founders)),
                ),
                None => (
                    self.notes().title().unwrap_or(self.title()).to_owned(),
                    format!("It began with {}, from the seed “{}”.", people(founders), self.seed()),
                ),
            },
            Some((_, Some(card))) => (card.title, format!("{}. {}", card.subtitle, card.sentence)),
            Some((subject, None)) => (subject.to_string(), "Not here at this moment.".to_owned()),
        };
        let periods = scale.period(self.latest_time()) - scale.period(first) + 1;
        // Of a run that has only just reached a new period, that moment ends the last chapter.
        let length = (periods - 1).div_ceil(MOST_CHAPTERS).max(1);
        let starts = (length..periods)
            .step_by(length as usize)
            .map(|n| scale.first_step_of(scale.period(first) + n));
        let mut bounds = vec![first];
        bounds.extend(starts.filter(|&step| step < self.latest_time()));
        bounds.push(self.latest_time() + 1);
        let chapters =
            bounds.array_windows().map(|&[first, next]| self.chapter(first, next - 1, about));
        Story {
            title,
            opening,
            chapters: chapters.filter(|chapter| !chapter.sentences.is_empty()).collect(),
            changes: self.changes(),
        }
    }

    fn changes(&self) -> Vec<String> {
        let untouched = Link::default();
        let mut changes = differences(&self.inputs, &untouched)
            .map(|(step, words)| format!("{}: {words}", self.date(step)));
        let mut listed: Vec<_> = changes.by_ref().take(MOST_CHANGES).collect();
        listed.extend(
            Some(changes.count()).filter(|&more| more > 0).map(|more| format!("And {more} more")),
        );
        listed
    }

    /// From one time of this scale's clock to another.
    fn chapter(&self, first: u32, last: u32, about: Option<Subject>) -> Chapter {
        let within = |step| self.time_at(step).is_some_and(|time| (first..=last).contains(&time));
        let concerns = |entry: &&Entry| {
            within(entry.step) && about.is_none_or(|subject| entry.about.contains(&subject))
        };
        let mut entries: Vec<_> = self.chronicle().iter().filter(concerns).collect();
        let mut sentences =
            Vec::from_iter(choose(&mut entries).into_iter().map(|entry| Sentence {
                subject: about.or(entry.subject()),
                ..Sentence::plain(entry.step, entry.text.clone())
            }));
        let notes = self.notes().pinned.iter().filter(|note| about.is_none() && within(note.0));
        sentences.extend(
            notes.map(|(step, text)| Sentence {
                pinned: true,
                ..Sentence::plain(*step, text.clone())
            }),
        );
        sentences.sort_by_key(|sentence| sentence.step);
        let rest = tally(&entries).map(|rest| format!("The chronicle also records {rest}."));
        sentences.extend(rest.map(|text| Sentence::plain(entries[0].step, text)));

        let [(_, before), (counted_at, after)] =
            [first.saturating_sub(1), last].map(|time| self.recorder().people_at(time));
        if about.is_none() && before.round() != after.round() {
            let text = if after > 0.0 {
                let verb = if after > before { "rose" } else { "fell" };
                format!("The head count {verb} to {}.", figure(after.round()))
            } else {
                "Nobody was left.".to_owned()
            };
            sentences.push(Sentence::plain(self.step_at(counted_at), text));
        }
        let [from, to] = [first, last].map(|time| self.scale().period_name(time));
        Chapter { heading: if from == to { from } else { format!("{from} to {to}") }, sentences }
    }

    /// A story as Markdown, with the changes that were made and the address of the run.
    pub fn story_as_markdown(&self, about: Option<Subject>, address: Option<&str>) -> String {
        let Story { title, opening, chapters, changes } = self.story(about);
        let mut blocks = vec![format!("# {}", literal(&title)), literal(&opening)];
        for Chapter { heading, sentences } in chapters {
            blocks.push(format!("## {heading}"));
            for paragraph in sentences.chunk_by(|a, b| !a.pinned && !b.pinned) {
                let words =
                    Vec::from_iter(paragraph.iter().map(|sentence| literal(&sentence.text)));
                blocks.push(format!(
                    "{}{}",
                    if paragraph[0].pinned { "> " } else { "" },
                    words.join(" ")
                ));
            }
        }
        let listed = Vec::from_iter(changes.iter().map(|change| format!("- {}", literal(change))));
        if !listed.is_empty() {
            blocks.extend(["## What was changed".to_owned(), listed.join("\n")]);
        }
        blocks.push(match address {
            Some(address) => format!("[Open this run](<{address}>)\n"),
            None => "This run is too large for a link, and opens only from its save.\n".to_owned(),
        });
        blocks.join("\n\n")
    }
}
