//! Steps of the timeline as times on the clock of the scale that is being looked at, and back.
//! The two are the same in a run with no visit.

use super::Run;
use crate::LAST_STEP;
use crate::command::Stamped;
use crate::history::Recorder;

impl Run {
    /// The time of this scale at a step. A world has one at every step, and a visited village only
    /// while the visit lasts.
    pub fn time_at(&self, step: u32) -> Option<u32> {
        self.itinerary.time_at(self.visiting(), step)
    }

    /// The step that shows this scale at a time, or as near to that as any does.
    pub fn step_at(&self, time: u32) -> u32 {
        self.itinerary.step_at(self.visiting(), time).clamp(self.first_step(), LAST_STEP)
    }

    /// The furthest time that this scale has reached.
    pub fn latest_time(&self) -> u32 {
        self.recorder().horizon
    }

    /// The date of any step, in words. One in another visit than this has its world's date.
    pub fn date(&self, step: u32) -> String {
        match self.time_at(step) {
            Some(time) => self.scale().date(time),
            None => self.now.home().scale.date(self.itinerary.turn_at(step)),
        }
    }

    /// The same for a step of another branch, whose visits may differ.
    pub fn date_in(&self, branch: u32, step: u32) -> String {
        let other = self.branches.iter().find(|other| other.id == branch);
        let Some(itinerary) = other.and_then(|other| other.itinerary.as_ref()) else {
            return self.date(step);
        };
        let shared = self.visiting().filter(|&call| itinerary.holds(call));
        match shared.and_then(|call| itinerary.time_at(Some(call), step)) {
            Some(time) => self.scale().date(time),
            None => self.now.home().scale.date(itinerary.turn_at(step)),
        }
    }

    /// Whether a visit begins or ends after this step and no later than `step`.
    pub fn moves_by(&self, step: u32) -> bool {
        let mut ahead = self.log()[self.now.applied..].iter().take_while(|next| next.step <= step);
        ahead.any(|next| matches!(next.command["type"].as_str(), Some("visit" | "leave")))
    }

    /// Each command, with the first step of the visit that it was sent in, if it was.
    pub(crate) fn log_by_scale(&self) -> impl Iterator<Item = (&Stamped, Option<u32>)> {
        self.log().iter().scan(None, |began, stamped| {
            let sent_in = *began;
            match stamped.command["type"].as_str() {
                Some("visit") => *began = began.or(Some(stamped.step)),
                Some("leave") => *began = None,
                _ => {}
            }
            Some((stamped, sent_in))
        })
    }

    /// Whether the timeline has had any visit.
    pub fn has_visits(&self) -> bool {
        !self.itinerary.stays.is_empty()
    }

    /// The records of this scale.
    pub(crate) fn recorder(&self) -> &Recorder {
        self.itinerary.recorder(self.visiting())
    }

    pub(crate) fn recorder_mut(&mut self) -> &mut Recorder {
        self.itinerary.recorder_mut(self.now.call())
    }
}
