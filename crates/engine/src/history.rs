//! What the scrubber shows of the steps that have been played. It is bounded, however long the run.

use serde::{Deserialize, Serialize};

use crate::LAST_STEP;
use crate::chart::Samples;
use crate::command::{Command, Stamped};
use crate::scale::Scale;

const MOST_SAMPLES: usize = 512;
const MOST_MARKS: usize = 200;

/// The shape of a run so far.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct History {
    /// Steps, each with the number of people then.
    pub people: Vec<(u32, f64)>,
    /// The latest deaths or falls, and then the latest commands.
    pub marks: Vec<Mark>,
}

/// Something that happened.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Mark {
    /// When.
    pub step: u32,
    /// A sprite.
    pub icon: String,
    /// What.
    pub text: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Recorder {
    /// The furthest step that has been recorded.
    pub horizon: u32,
    /// Steps between samples: a power of two, which doubles when they grow too many.
    interval: u32,
    people: Vec<(u32, f64)>,
    latest: f64,
    events: Vec<Mark>,
    #[serde(skip)]
    pub samples: Samples,
}

impl Recorder {
    pub fn new(scale: &Scale) -> Recorder {
        let latest = scale.people();
        let (horizon, samples) = (scale.step(), Samples::default());
        Recorder {
            horizon,
            interval: 1,
            people: vec![(horizon, latest)],
            latest,
            events: Vec::new(),
            samples,
        }
    }

    /// Whether one that has been read from a save can go on from `step`.
    pub fn covers(&self, step: u32) -> bool {
        (step..=LAST_STEP).contains(&self.horizon) && (1..=LAST_STEP).contains(&self.interval)
    }

    /// Notes a step, unless it has been played before.
    #[inline]
    pub fn record(&mut self, scale: &Scale) {
        let step = scale.step();
        self.samples.take(scale);
        if step < self.horizon {
            return;
        }
        let fresh = step > self.horizon;
        (self.horizon, self.latest) = (step, scale.people());
        if fresh && step & (self.interval - 1) == 0 {
            self.people.push((step, self.latest));
            if self.people.len() > MOST_SAMPLES {
                self.interval *= 2;
                self.people.retain(|(step, _)| step % self.interval == 0);
            }
        }
        if fresh && let Some((icon, text)) = scale.news() {
            self.events.drain(..(self.events.len() + 1).saturating_sub(MOST_MARKS));
            self.events.push(Mark { step, icon: icon.to_owned(), text });
        }
    }

    /// Forgets all that lies after `step`.
    pub fn cut(&mut self, step: u32) {
        self.horizon = step;
        self.samples.cut(step);
        self.people.retain(|sample| sample.0 <= step);
        self.events.retain(|mark| mark.step <= step);
    }

    pub fn history(&self, log: &[Stamped]) -> History {
        let commands = log[log.len().saturating_sub(MOST_MARKS)..].iter().filter_map(|stamped| {
            let (icon, text) = Command::from_json(&stamped.command).ok()?.describe();
            Some(Mark { step: stamped.step, icon: icon.to_owned(), text })
        });
        History {
            people: [&self.people[..], &[(self.horizon, self.latest)]].concat(),
            marks: self.events.iter().cloned().chain(commands).collect(),
        }
    }
}
