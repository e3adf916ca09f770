//! The chronicle, the story, and the visitor's own title and notes.

use hexfolk_engine::{Entry, LAST_STEP, Notes, Story};
use hexfolk_terms::Subject;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Player;
use crate::opening::parse_subject;

/// A note shows for this many seconds at the present speed, or at normal speed if that is faster.
const CAPTION_SECONDS: f64 = 8.0;
const FASTEST_CAPTION: f64 = 16.0;

/// An entry of the chronicle, as it is listed.
#[derive(Serialize, Tsify)]
pub struct Item {
    step: u32,
    date: String,
    icon: &'static str,
    importance: u8,
    subject: Option<Subject>,
    text: String,
}

fn subject(text: Option<String>) -> Result<Option<Subject>, JsError> {
    text.as_deref().map(parse_subject).transpose()
}

#[wasm_bindgen]
impl Player {
    /// The latest `most` entries that are at least so important, latest first. Each has every word
    /// of `search` in its sentence or its kind.
    pub fn chronicle(
        &self,
        about: Option<String>,
        importance: u8,
        search: &str,
        most: usize,
    ) -> Result<Vec<Ts<Item>>, JsError> {
        let (about, run) = (subject(about)?, &self.stage().run);
        let search = search.to_lowercase();
        let mentions = |entry: &Entry, word: &str| {
            entry.kind.contains(word) || entry.text.to_lowercase().contains(word)
        };
        let wanted = |entry: &&Entry| {
            entry.importance >= importance
                && about.is_none_or(|it| entry.about.contains(&it))
                && search.split_whitespace().all(|word| mentions(entry, word))
        };
        let item = |entry: &Entry| Item {
            step: entry.step,
            date: run.date(entry.step),
            icon: entry.icon(),
            importance: entry.importance,
            subject: about.or(entry.subject()),
            text: entry.text.clone(),
        };
        let items = run.chronicle().iter().rev().filter(wanted).take(most);
        Ok(items.map(|entry| item(entry).into_ts()).collect::<Result<_, _>>()?)
    }

    /// The story of the run, or of a subject such as `person:3`.
    pub fn story(&self, about: Option<String>) -> Result<Ts<Story>, JsError> {
        Ok(self.stage().run.story(subject(about)?).into_ts()?)
    }

    /// The same as Markdown, which ends in the run's link if it can have one: `page`, and then its fragment.
    #[wasm_bindgen(js_name = storyAsMarkdown)]
    pub fn story_as_markdown(&self, about: Option<String>, page: &str) -> Result<String, JsError> {
        let stage = self.stage();
        let address = stage.link(false).fragment().ok().map(|fragment| format!("{page}{fragment}"));
        Ok(stage.run.story_as_markdown(subject(about)?, address.as_deref()))
    }

    /// Pauses, and sets off for some steps ahead without drawing any on the way.
    #[wasm_bindgen(js_name = runAhead)]
    pub fn run_ahead(&self, steps: u32) -> Result<(), JsError> {
        self.change(|stage| {
            stage.set_playing(false);
            stage.seek(stage.run.step().saturating_add(steps).min(LAST_STEP))?;
            stage.playback.seek.iter_mut().for_each(|seek| seek.blind = true);
            Ok(())
        })
    }

    /// The run's own title and its pinned notes.
    pub fn notes(&self) -> Result<Ts<Notes>, JsError> {
        Ok(self.stage().run.notes().into_ts()?)
    }

    /// Gives the run a title, or with blank text none.
    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(&self, title: &str) -> Result<(), JsError> {
        Ok(self.change(|stage| stage.run.notes_mut().set_title(title))?)
    }

    /// Pins a note to a step, or with blank text removes the one there.
    pub fn pin(&self, step: u32, text: &str) -> Result<(), JsError> {
        Ok(self.change(|stage| stage.run.notes_mut().pin(step, text))?)
    }

    /// The title and the note to show over the map at this step. Either may be blank. The title
    /// shows with any note, and for as long as one would from the step that the run was opened on.
    pub fn inscription(&self) -> Vec<String> {
        let stage = self.stage();
        let (run, speed) = (&stage.run, stage.playback.speed.clamp(1.0, FASTEST_CAPTION));
        let lasting = (CAPTION_SECONDS * speed) as u32 * run.scale().steps_per_second();
        let note = run.notes().at(run.step(), lasting);
        let title = run
            .notes()
            .title()
            .filter(|_| note.is_some() || run.step().abs_diff(stage.opened_on) < lasting);
        [title, note].map(|text| text.unwrap_or_default().to_owned()).into()
    }
}
