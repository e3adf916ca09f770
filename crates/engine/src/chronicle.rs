//! What has mattered in a run. It is bounded, however long the run.

use std::ops::RangeInclusive;

use hexfolk_terms::{Event, Subject};
use serde::{Deserialize, Serialize};

/// Past this many, the lesser and the older thin out.
const MOST_ENTRIES: usize = 4_000;

/// An [`Event`] with its step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// When.
    pub step: u32,
    /// One word, such as `birth` or `conquest`.
    pub kind: String,
    /// From 1 to 3.
    pub importance: u8,
    /// Whom and what it concerns, the chief one first.
    pub about: Vec<Subject>,
    /// A whole sentence.
    pub text: String,
    /// If a command caused it, how many had been sent by then.
    commands: Option<u32>,
}

impl Entry {
    /// Whom or what to select at its moment. A notice is about a whole settlement, so it has none.
    pub fn subject(&self) -> Option<Subject> {
        self.about.first().copied().filter(|_| self.kind != "notice")
    }

    /// A sprite.
    pub fn icon(&self) -> &'static str {
        match self.kind.as_str() {
            "death" | "extinction" => "icon-grave",
            "marriage" | "birth" => "icon-heart",
            "building" | "plan" | "demolition" | "job" => "icon-hammer",
            "find" => "icon-explore",
            "title" | "split" => "icon-speech",
            "landfall" | "return" => "icon-boat",
            "founding" | "visit" => "town-centre",
            _ => "icon-exclamation",
        }
    }
}

/// In the order of their steps.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Chronicle(pub Vec<Entry>);

impl Chronicle {
    /// Adds events at the last of `steps`, over which its scale's clock has stood still. A step is
    /// told again after each of its commands, so what those steps already hold is left out.
    pub fn add(&mut self, steps: RangeInclusive<u32>, commands: Option<u32>, events: Vec<Event>) {
        let (since, step) = steps.into_inner();
        let earlier = self.0.partition_point(|entry| entry.step < since)..self.0.len();
        for Event { kind, importance, about, text } in events {
            let entry = Entry { step, kind: kind.to_owned(), importance, about, text, commands };
            let told = self.0[earlier.clone()].iter().any(|told| told.text == entry.text);
            // An island that cannot feed its finders is found again and again.
            let found = |old: &Entry| old.kind == kind && old.about.last() == entry.about.last();
            if !(told || kind == "landfall" && self.0.iter().any(found)) {
                self.0.push(entry);
            }
        }
        while self.0.len() > MOST_ENTRIES {
            self.thin();
        }
    }

    /// Drops every second of the older entries of whichever importance has most over its share.
    /// Each has twice the share of the one below.
    fn thin(&mut self) {
        let level = |entry: &Entry| usize::from(entry.importance.min(3));
        let mut counts = [0; 4];
        self.0.iter().for_each(|entry| counts[level(entry)] += 1);
        let crowded = (0..4).max_by_key(|&level| counts[level] >> level).unwrap_or_default();
        let mut seen = 0;
        self.0.retain(|entry| {
            seen += usize::from(level(entry) == crowded);
            level(entry) != crowded || seen % 2 == 1 || 4 * seen > 3 * counts[crowded]
        });
    }

    /// Forgets what was caused at `step` by the command with that index in the log, or a later one.
    pub fn retract(&mut self, step: u32, command: usize) {
        self.0.retain(|entry| entry.step != step || entry.commands <= Some(command as u32));
    }

    /// Forgets all that lies after `step`.
    pub fn cut(&mut self, step: u32) {
        self.0.retain(|entry| entry.step <= step);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_chronicle_keeps_its_beginning_its_turning_points_and_its_latest() {
        let mut chronicle = Chronicle::default();
        for step in 0..100_000 {
            let importance = if step % 500 == 7 { 3 } else { 1 + (step % 2) as u8 };
            chronicle.add(
                step..=step,
                None,
                vec![Event { kind: "birth", importance, about: vec![], text: String::new() }],
            );
        }
        let entries = &chronicle.0;
        assert!(entries.len() <= MOST_ENTRIES && entries[0].step == 0);
        assert_eq!(entries.iter().filter(|entry| entry.importance == 3).count(), 200);
        assert_eq!(entries[entries.len() - 100].step, 99_900);
    }
}
