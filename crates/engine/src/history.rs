//! What is kept of the steps that have been played. It is bounded, however long the run.

use serde::{Deserialize, Serialize};

use crate::LAST_STEP;
use crate::chart::Samples;
use crate::chronicle::Chronicle;
use crate::command::Command;
use crate::moment::Moment;
use crate::run::Run;
use crate::scale::Scale;

const MOST_SAMPLES: usize = 512;
const MOST_COMMANDS: usize = 200;

/// The timeline is cut into this many stretches, and each is marked with its chief entry.
const STRETCHES: u32 = 16;

/// The shape of a run so far, by the clock of the scale that is being looked at.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct History {
    /// Times, each with the number of people then.
    pub people: Vec<(u32, f64)>,
    /// Notes, the latest commands, and then the chronicle's chief entries. Where there is no room
    /// for all, the earlier in this list should win.
    pub marks: Vec<Mark>,
}

/// Something that happened.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Mark {
    /// The step that it leads to.
    pub step: u32,
    /// Where it lies on the scale's clock.
    pub time: u32,
    /// A sprite.
    pub icon: &'static str,
    /// What.
    pub text: String,
}

/// The records of one village or world. All but its chronicle go by that scale's own clock.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Recorder {
    /// The furthest time that has been recorded.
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

    /// Whether one that has been read from a save can be gone on with.
    pub fn is_sound(&self) -> bool {
        self.horizon <= LAST_STEP
            && (1..=LAST_STEP).contains(&self.interval)
            && !self.people.is_empty()
            && self.chronicle.0.is_sorted_by_key(|entry| entry.step)
    }

    /// Notes a moment at or just past its horizon, whose time was reached at step `since`.
    #[inline]
    pub fn note(&mut self, now: &mut Moment, since: u32) {
        let time = now.scale.step();
        let fresh = time > self.horizon;
        (self.horizon, self.latest) = (time, now.scale.people());
        if fresh && time & (self.interval - 1) == 0 {
            self.people.push((time, self.latest));
            if self.people.len() > MOST_SAMPLES {
                let first = self.people[0].0;
                self.interval *= 2;
                self.people.retain(|&(time, _)| time % self.interval == 0 || time == first);
            }
        }
        let events = now.scale.take_events();
        if !events.is_empty() {
            self.chronicle.add(since..=now.step(), (!fresh).then_some(now.applied as u32), events);
        }
    }

    /// Forgets all that lies after `time`, which is that of `step`.
    pub fn cut(&mut self, time: u32, step: u32) {
        self.horizon = time;
        self.samples.cut(time);
        self.people.retain(|sample| sample.0 <= time);
        self.chronicle.cut(step);
    }

    /// The latest head count at or before `time`, or else the first, with its own time.
    pub fn people_at(&self, time: u32) -> (u32, f64) {
        let before = self.people.partition_point(|sample| sample.0 <= time).saturating_sub(1);
        let sample = self.people.get(before).filter(|_| time < self.horizon || time == 0);
        sample.copied().unwrap_or((self.horizon, self.latest))
    }
}

impl Run {
    /// The shape of this scale's part of the run, up to its horizon. On a globe a visit is one mark.
    pub fn history(&self) -> History {
        let (recorder, visiting) = (self.recorder(), self.visiting());
        let mark = |step, icon, text| Some(Mark { step, time: self.time_at(step)?, icon, text });
        let notes = self.notes().pinned.iter();
        let notes = notes.filter_map(|(step, text)| mark(*step, "icon-speech", text.clone()));

        let before = visiting.map(|call| call.began).filter(|&began| began > self.first_step());
        let way_out = before.map(|began| Mark {
            step: began - 1,
            time: 0,
            icon: "icon-boat",
            text: "The globe, before this visit".to_owned(),
        });
        let commands =
            self.log_by_scale().filter(|(_, began)| *began == visiting.map(|it| it.began));
        let commands = Vec::from_iter(commands).into_iter().rev().take(MOST_COMMANDS);
        let commands = commands.filter_map(|(stamped, _)| {
            let (icon, text) = Command::from_json(&stamped.command).ok()?.describe();
            mark(stamped.step, icon, text)
        });

        // A power of two, so that the marks hold still while the run grows.
        let stretch = (recorder.horizon / STRETCHES).next_power_of_two();
        let stretch_of = |step| self.time_at(step).map(|time| time / stretch);
        let stretches = self.chronicle().chunk_by(|a, b| stretch_of(a.step) == stretch_of(b.step));
        let chief = stretches
            .filter_map(|entries| entries.iter().rev().max_by_key(|entry| entry.importance));
        let chief = Vec::from_iter(chief);
        let entries = [3, 2]
            .into_iter()
            .flat_map(|level| chief.iter().filter(move |entry| entry.importance == level));
        let entries =
            entries.filter_map(|entry| mark(entry.step, entry.icon(), entry.text.clone()));
        History {
            people: [&recorder.people[..], &[(recorder.horizon, recorder.latest)]].concat(),
            marks: notes.chain(way_out).chain(commands).chain(entries).collect(),
        }
    }
}
