//! Which stretches of a timeline are visits, and the records of each scale by its own clock.
//!
//! A *step* counts along the whole timeline. A *time* is a reading of one scale's clock: the turn
//! of a world, which stands still during a visit, or the tick of a village, from 0 at its founding.

use hexfolk_terms::Event;
use serde::{Deserialize, Serialize};

use crate::LAST_STEP;
use crate::history::Recorder;
use crate::moment::Moment;
use crate::visit::{Call, MOST_VISITS};

/// Visits before the latest so many keep only the turning points of their chronicles.
const TOLD_IN_FULL: usize = 8;

/// A visit as far as it has been played.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stay {
    call: Call,
    /// The one that the world waits at.
    turn: u32,
    /// Whether it was left at its horizon.
    over: bool,
    recorder: Recorder,
}

impl Stay {
    fn end(&self) -> u32 {
        self.call.began + self.recorder.horizon
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Itinerary {
    /// Of the scale that the run began in.
    pub home: Recorder,
    /// How far its time is behind the step before the first stay: 0, unless the timeline begins at
    /// a save's origin.
    pub lag: u32,
    /// In order. One that was left at the step where it began is not kept.
    pub stays: Vec<Stay>,
}

impl Itinerary {
    pub fn new(first: &Moment) -> Itinerary {
        let home = first.home();
        let mut itinerary =
            Itinerary { home: Recorder::new(&home.scale), lag: home.lag, stays: Vec::new() };
        itinerary.align(first);
        itinerary
    }

    /// The furthest step that has been recorded.
    #[inline]
    pub fn horizon(&self) -> u32 {
        match self.stays.last() {
            Some(stay) if !stay.over => stay.end(),
            last => self.step_after(last, self.home.horizon),
        }
    }

    /// Whether one that has been read from a save can go on from `now`.
    pub fn covers(&self, now: &Moment) -> bool {
        let sound = |stay: &Stay| {
            stay.call.began <= LAST_STEP
                && stay.turn <= self.home.horizon
                && stay.recorder.is_sound()
        };
        let follows = |[one, next]: &[Stay; 2]| {
            one.over && one.end() <= next.call.began && one.turn <= next.turn
        };
        let recorder = self.recorder(now.call());
        self.lag <= LAST_STEP
            && self.stays.len() <= MOST_VISITS as usize
            && self.home.is_sound()
            && self.stays.iter().all(sound)
            && self.stays.array_windows().all(follows)
            && now.call().is_none_or(|call| self.holds(call))
            && (recorder.people_at(0).0..=recorder.horizon).contains(&now.scale.step())
            && (now.step()..=LAST_STEP).contains(&self.horizon())
    }

    pub fn holds(&self, call: Call) -> bool {
        self.find(call).is_some()
    }

    fn find(&self, call: Call) -> Option<usize> {
        self.stays.iter().rposition(|stay| stay.call == call)
    }

    /// That of a visit, or with none that of the run's own scale.
    pub fn recorder(&self, call: Option<Call>) -> &Recorder {
        call.and_then(|call| self.find(call))
            .map_or(&self.home, |index| &self.stays[index].recorder)
    }

    #[inline]
    pub fn recorder_mut(&mut self, call: Option<Call>) -> &mut Recorder {
        match call.and_then(|call| self.find(call)) {
            Some(index) => &mut self.stays[index].recorder,
            None => &mut self.home,
        }
    }

    /// Notes a step, and takes any samples that it lacks.
    #[inline]
    pub fn record(&mut self, now: &mut Moment) {
        self.note(now);
        let call = now.call();
        if call.is_none_or(|call| self.holds(call)) {
            self.recorder_mut(call).samples.take(&now.scale);
        }
    }

    /// Notes a step's people and events, unless it has been played before.
    #[inline]
    pub fn note(&mut self, now: &mut Moment) {
        if now.step() < self.horizon() {
            return now.scale.skip_events();
        }
        self.align(now);
        // A world tells of its last turn until it takes the next, however long it waits.
        let since =
            if now.visit.is_some() { now.step() } else { self.step_of_turn(now.scale.step()) };
        self.recorder_mut(now.call()).note(now, since);
    }

    /// Notes the move that has just led to `now`, in the world's chronicle.
    pub fn tell(&mut self, now: &mut Moment, event: Event) {
        if now.step() >= self.horizon() {
            self.home.chronicle.add(now.step()..=now.step(), Some(now.applied as u32), vec![event]);
        }
        self.note(now);
    }

    /// Makes the last stay agree with a moment at the horizon, which a command or its undoing may
    /// have moved to the other scale.
    #[inline]
    fn align(&mut self, now: &Moment) {
        let call = now.call();
        // A replay from a keyframe may be a step past an empty stay before it notes anything.
        self.stays.pop_if(|last| last.end() == last.call.began && Some(last.call) != call);
        if let Some(last) = self.stays.last_mut() {
            last.over = Some(last.call) != call;
        }
        if let Some(call) = call.filter(|_| self.stays.last().is_none_or(|last| last.over)) {
            if let Some(old) = self.stays.iter_mut().rev().nth(TOLD_IN_FULL - 1) {
                old.recorder.chronicle.0.retain(|entry| entry.importance > 2);
            }
            let (turn, recorder) = (now.home().scale.step(), Recorder::new(&now.scale));
            self.stays.push(Stay { call, turn, over: false, recorder });
        }
    }

    /// Forgets all that lies after `step`.
    pub fn cut(&mut self, step: u32) {
        self.stays.retain(|stay| stay.call.began <= step);
        if let Some(last) = self.stays.last_mut().filter(|last| last.end() > step) {
            last.over = false;
            last.recorder.cut(step - last.call.began, step);
        }
        self.home.cut(self.turn_at(step), step);
    }

    /// Forgets the samples from `step` on, which a command has outdated.
    pub fn unsample(&mut self, step: u32) {
        if let Some(last) = self.stays.last_mut() {
            last.recorder.samples.cut(step.saturating_sub(last.call.began));
        }
        self.home.samples.cut(self.turn_at(step));
    }

    /// Forgets what was caused at `step` by the command with that index in the log, or a later one.
    pub fn retract(&mut self, step: u32, command: usize) {
        let visits = self.stays.iter_mut().map(|stay| &mut stay.recorder);
        visits.chain([&mut self.home]).for_each(|it| it.chronicle.retract(step, command));
    }

    /// The step at which the home scale reads `time`, if no visit comes between `stay` and then.
    #[inline]
    fn step_after(&self, stay: Option<&Stay>, time: u32) -> u32 {
        stay.map_or(time + self.lag, |stay| stay.end() + time.saturating_sub(stay.turn))
    }

    /// The step in which the home scale's clock reached `time`.
    #[inline]
    pub fn step_of_turn(&self, time: u32) -> u32 {
        self.step_after(self.stays.iter().rfind(|stay| stay.turn < time), time)
    }

    /// The home scale's time at a step.
    pub fn turn_at(&self, step: u32) -> u32 {
        match self.stays.iter().rfind(|stay| stay.call.began <= step) {
            None => step.saturating_sub(self.lag),
            Some(stay) if stay.over => stay.turn + step.saturating_sub(stay.end()),
            Some(stay) => stay.turn,
        }
    }

    /// A visit's time at a step, if it lasts over that; with no visit, the home scale's.
    pub fn time_at(&self, call: Option<Call>, step: u32) -> Option<u32> {
        let Some(call) = call else { return Some(self.turn_at(step)) };
        let stay = self.find(call).map(|index| &self.stays[index]);
        step.checked_sub(call.began).filter(|_| stay.is_none_or(|it| !it.over || step <= it.end()))
    }

    /// The step that shows a visit, or with none the home scale, as near to `time` as any does.
    /// The step of a move shows the scale that it leads to.
    pub fn step_at(&self, call: Option<Call>, time: u32) -> u32 {
        let time = time.min(LAST_STEP);
        let Some(call) = call else {
            return match self.stays.iter().rfind(|stay| stay.turn <= time) {
                Some(stay) if !stay.over => self.step_of_turn(stay.turn).saturating_sub(1),
                last => self.step_after(last, time),
            };
        };
        let stay = self.find(call).map(|index| &self.stays[index]).filter(|stay| stay.over);
        call.began + stay.map_or(time, |stay| time.min(stay.recorder.horizon.saturating_sub(1)))
    }
}
