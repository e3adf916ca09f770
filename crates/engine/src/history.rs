//! What is kept of the steps that have been played. It is bounded, however long the run.

use serde::{Deserialize, Serialize};

use crate::LAST_STEP;
use crate::chart::Samples;
use crate::chronicle::Chronicle;
use crate::command::Command;
use crate::link::Link;
use crate::moment::Moment;
use crate::scale::Scale;

const MOST_SAMPLES: usize = 512;
const MOST_COMMANDS: usize = 200;

/// The timeline is cut into this many stretches, and each is marked with its chief entry.
const STRETCHES: u32 = 16;

/// The shape of a run so far.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct History {
    /// Steps, each with the number of people then.
    pub people: Vec<(u32, f64)>,
    /// Notes, the latest commands, and then the chronicle's chief entries. Where there is no room
    /// for all, the earlier in this list should win.
    pub marks: Vec<Mark>,
}

/// Something that happened.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Mark {
    /// When.
    pub step: u32,
    /// A sprite.
    pub icon: &'static str,
    /// What.
    pub text: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Recorder {
    /// The furthest step that has been recorded.
    pub horizon: u32,
    /// Steps between head counts: a power of two, which doubles when they grow too many.
    interval: u32,
    people: Vec<(u32, f64)>,
    latest: f64,
    #[serde(default)]
    pub chronicle: Chronicle,
    #[serde(skip)]
    pub samples: Samples,
}

impl Recorder {
    pub fn new(scale: &Scale) -> Recorder {
        let (horizon, latest) = (scale.step(), scale.people());
        Recorder {
            horizon,
            interval: 1,
            people: vec![(horizon, latest)],
            latest,
            chronicle: Chronicle::default(),
            samples: Samples::default(),
        }
    }

    /// Whether one that has been read from a save can go on from `step`.
    pub fn covers(&self, step: u32) -> bool {
        (step..=LAST_STEP).contains(&self.horizon)
            && (1..=LAST_STEP).contains(&self.interval)
            && self.people.first().is_some_and(|first| first.0 <= step)
            && self.chronicle.0.is_sorted_by_key(|entry| entry.step)
    }

    /// Notes a step, unless it has been played before.
    #[inline]
    pub fn record(&mut self, Moment { scale, applied, .. }: &mut Moment) {
        let step = scale.step();
        self.samples.take(scale);
        if step < self.horizon {
            return scale.skip_events();
        }
        let fresh = step > self.horizon;
        (self.horizon, self.latest) = (step, scale.people());
        if fresh && step & (self.interval - 1) == 0 {
            self.people.push((step, self.latest));
            if self.people.len() > MOST_SAMPLES {
                let first = self.people[0].0;
                self.interval *= 2;
                self.people.retain(|&(step, _)| step % self.interval == 0 || step == first);
            }
        }
        let events = scale.take_events();
        if !events.is_empty() {
            self.chronicle.add(step, (!fresh).then_some(*applied as u32), events);
        }
    }

    /// Forgets all that lies after `step`.
    pub fn cut(&mut self, step: u32) {
        self.horizon = step;
        self.samples.cut(step);
        self.people.retain(|sample| sample.0 <= step);
        self.chronicle.cut(step);
    }

    /// The latest head count at or before `step`, or else the first, with its own step.
    pub fn people_at(&self, step: u32) -> (u32, f64) {
        let before = self.people.partition_point(|sample| sample.0 <= step).saturating_sub(1);
        let sample = self.people.get(before).filter(|_| step < self.horizon || step == 0);
        sample.copied().unwrap_or((self.horizon, self.latest))
    }

    pub fn history(&self, Link { commands, notes, .. }: &Link) -> History {
        let notes = notes.pinned.iter().map(|(step, text)| Mark {
            step: *step,
            icon: "icon-speech",
            text: text.clone(),
        });
        let commands = commands.iter().rev().take(MOST_COMMANDS).filter_map(|stamped| {
            let (icon, text) = Command::from_json(&stamped.command).ok()?.describe();
            Some(Mark { step: stamped.step, icon, text })
        });
        // A power of two, so that the marks hold still while the run grows.
        let stretch = (self.horizon / STRETCHES).next_power_of_two();
        let stretches = self.chronicle.0.chunk_by(|a, b| a.step / stretch == b.step / stretch);
        let chief = stretches
            .filter_map(|entries| entries.iter().rev().max_by_key(|entry| entry.importance));
        let entries = [3, 2]
            .into_iter()
            .flat_map(|level| chief.clone().filter(move |entry| entry.importance == level));
        let entries = entries.map(|entry| Mark {
            step: entry.step,
            icon: entry.icon(),
            text: entry.text.clone(),
        });
        History {
            people: [&self.people[..], &[(self.horizon, self.latest)]].concat(),
            marks: notes.chain(commands).chain(entries).collect(),
        }
    }
}
