//! What a run's author says about it. None of it touches the state.

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::LAST_STEP;
use crate::fault::{Fault, quoted};

const LONGEST_TITLE: usize = 120;
const LONGEST_NOTE: usize = 500;
const MOST_NOTES: usize = 200;

/// A title, and notes pinned to steps.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Notes {
    pub(crate) title: Option<String>,
    /// In the order of their steps, with at most one at each.
    pub(crate) pinned: Vec<(u32, String)>,
}

/// On one line, and none if it is blank.
fn tidy(text: &str, what: &str, longest: usize) -> Result<Option<String>, Fault> {
    let text = text.trim();
    if text.chars().count() > longest {
        return Err(Fault(format!("{what} can have {longest} characters, and no more")));
    }
    Ok(Some(text.replace(char::is_control, " ")).filter(|text| !text.is_empty()))
}

impl Notes {
    /// The run's own title, if it has been given one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Blank text removes it.
    pub fn set_title(&mut self, title: &str) -> Result<(), Fault> {
        self.title = tidy(title, "a title", LONGEST_TITLE)?;
        Ok(())
    }

    /// Replaces any note at that step. Blank text removes it.
    pub fn pin(&mut self, step: u32, text: &str) -> Result<(), Fault> {
        let note = tidy(text, "a note", LONGEST_NOTE)?.map(|text| (step, text));
        let place = self.pinned.partition_point(|note| note.0 < step)
            ..self.pinned.partition_point(|note| note.0 <= step);
        if note.is_some() && place.is_empty() && self.pinned.len() >= MOST_NOTES {
            return Err(Fault(format!("a run can hold {MOST_NOTES} notes, and no more")));
        }
        self.pinned.splice(place, note);
        Ok(())
    }

    /// The latest note at `step` or fewer than `lasting` steps before it.
    pub fn at(&self, step: u32, lasting: u32) -> Option<&str> {
        let latest = self.pinned.iter().rfind(|note| note.0 <= step);
        latest.filter(|note| step - note.0 < lasting).map(|note| note.1.as_str())
    }

    /// A number that changes whenever they do.
    pub(crate) fn digest(&self) -> u64 {
        let title = xxh3_64(self.title().unwrap_or_default().as_bytes());
        let add = |digest: u64, (step, text): &(u32, String)| {
            xxh3_64(text.as_bytes()) ^ xxh3_64(&(digest ^ u64::from(*step)).to_le_bytes())
        };
        self.pinned.iter().fold(title, add)
    }

    /// Reads a link's `3600:The first winter`.
    pub(super) fn pin_written(&mut self, written: &str) -> Result<(), Fault> {
        let note =
            written.split_once(':').and_then(|(step, text)| Some((step.parse().ok()?, text)));
        let (step, text) = note.filter(|note| note.0 <= LAST_STEP).ok_or_else(|| {
            Fault(format!("{} is not a step and some words, as in `3600:Dusk`", quoted(written)))
        })?;
        self.pin(step, text)
    }
}
