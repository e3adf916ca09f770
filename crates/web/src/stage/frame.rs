//! One animation frame: step, move the camera, explain, draw, tell the page.

use std::mem::take;

use hexfolk_god::SMALL_WORK;
use hexfolk_terms::Instalment;
use hexfolk_village::{Subject, Vec2};
use wasm_bindgen::JsValue;

use super::Stage;
use super::shot::Shot;
use crate::clock;
use crate::host::Notice;
use crate::lens::Lens;
use crate::meter::Work;
use crate::overlay::Overlay;
use crate::playback::Seek;

/// Milliseconds between refreshes of the panels while the world moves.
const REPORT_EVERY: f64 = 200.0;

/// What a frame leaves for the panels if it refreshes them.
const REFRESHING: f64 = 7.0;

/// A longer gap between frames counts as this many milliseconds, so a stall causes no burst.
const LONGEST_GAP: f64 = 100.0;

/// A seek that takes fewer milliseconds than this shows only its end. Stepping back replays from
/// a keyframe, which would otherwise flash on screen.
const TIME_LAPSE_AFTER: f64 = 150.0;

/// A seek steps for so many times as long as its last picture took, up to so many milliseconds.
const SEEKING_LAPSE: (f64, f64) = (8.0, 120.0);

/// The same for top speed, which is there to be watched.
const PLAYING_LAPSE: (f64, f64) = (4.0, 45.0);

/// Above this speed a caption would be stale before it was read.
const FASTEST_CAPTION: f64 = 4.0;

/// A caption needs a copy of the village, which with more work in a step than this costs frames.
const LARGEST_CAPTIONED: u32 = 15_000;

/// A crowd's first tick is long. Playing it again for a caption waits for so many ticks, by when the
/// controls have been rendered.
const CROWD_UNCAPTIONED: u32 = 60;

/// Steps come first in a frame. An explanation then has this many milliseconds while the world
/// plays, and longer while it rests; a caption has none once the steps have taken as long.
const EXPLAINING: f64 = 4.0;
const EXPLAINING_AT_REST: f64 = 12.0;

/// A frame that has taken this many milliseconds leaves its pictures to the next.
const OVERRUN: f64 = 24.0;

/// The same for a refresh of the panels that must not wait for its regular time.
const TOO_LATE_TO_REFRESH: f64 = 14.0;

/// A frame that starts more than this many milliseconds after it was due has that much less to draw in.
const PUNCTUAL: f64 = 4.0;

/// One that starts so late is left to the page, unless the last one was.
const CROWDED: f64 = 20.0;

/// An overlay waits at least this many times as long as it last took to work out.
const OVERLAY_PATIENCE: f64 = 20.0;

/// The selection counts as in the open when it is this many CSS px from every edge and inset,
/// which clears the bars that lie along them.
const MARGIN: f32 = 76.0;

/// What the stage is waiting for.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Frame,
    /// Time to carry on a seek that nobody can see.
    Slice,
    Nothing,
}

/// What one frame leaves for the next. Times are in milliseconds.
#[derive(Default)]
pub struct Pulse {
    /// The picture is out of date, or still moving.
    restless: bool,
    /// The panels must not wait for their next regular refresh.
    pub urgent: bool,
    /// The overlay is out of date.
    pub world_changed: bool,
    next_overlay: f64,
    /// When a time-lapse is next drawn, unless the visitor changes something sooner.
    next_picture: f64,
    /// What the last picture took to draw.
    drawing: f64,
    /// Whether the last frame left its drawing to this one, which does it whatever it takes.
    owed: bool,
    /// The same for a second branch's drawing.
    twin_owed: bool,
    /// The same for a refresh of the panels.
    report_owed: bool,
    /// Whether the last frame drew. In a hurry, the next then only steps.
    drew: bool,
    /// Whether the next frame is left to the page.
    giving_way: bool,
    /// Whether the last one was.
    gave_way: bool,
    /// None after a rest, so that the time spent resting is never caught up.
    last_frame: Option<f64>,
    last_report: f64,
    /// Runs only while frames do, so that nothing jumps after a rest.
    pub ambient_seconds: f64,
    /// Runs only while the world plays, so that sails and smoke stop with it.
    pub played_seconds: f64,
}

impl Stage {
    pub fn redraw(&mut self) {
        (self.pulse.restless, self.pulse.next_picture) = (true, 0.0);
    }

    pub fn need(&mut self) -> Need {
        let busy = self.is_moving() || self.narrator.working();
        if busy && self.visible && self.size.is_some() {
            return Need::Frame;
        }
        self.pulse.last_frame = None;
        if self.playback.seek.is_some() { Need::Slice } else { Need::Nothing }
    }

    /// Whether the next picture would differ from the last.
    fn is_moving(&self) -> bool {
        self.playback.apparent_speed() > 0.0 || self.pulse.restless || self.twin_lags()
    }

    pub fn give_way(&mut self) {
        self.pulse.giving_way = self.need() == Need::Frame;
    }

    /// Does nothing if the stage has come into sight since this was asked for.
    pub fn slice(&mut self) {
        if self.need() == Need::Slice {
            self.take_steps(0.0, self.playback.budget(0.0, false));
            self.report(clock::now());
        }
    }

    pub fn frame(&mut self, time: f64) -> Result<(), JsValue> {
        let crowded = clock::now() - time > CROWDED && !self.pulse.gave_way;
        self.pulse.gave_way = take(&mut self.pulse.giving_way) || crowded;
        if self.pulse.gave_way {
            return Ok(());
        }
        if self.hash_for_twin() {
            self.host.tell(Notice::Change);
            return Ok(());
        }
        let interval = self.pulse.last_frame.replace(time).map_or(0.0, |last| time - last);
        let seconds = interval.clamp(0.0, LONGEST_GAP) / 1000.0;
        if !self.is_moving() {
            // The frame is the narrator's alone, until it has something to show.
            self.narrate(0.0, 0.0);
            self.pulse.restless = self.pulse.urgent || !self.narrator.working();
            return Ok(());
        }
        self.pulse.ambient_seconds += seconds;
        self.pulse.played_seconds += if self.playback.playing { seconds } else { 0.0 };

        let began = clock::now();
        let (owed, drew) = (take(&mut self.pulse.owed), take(&mut self.pulse.drew));
        let steps = match !self.is_lapsing(time, drew) {
            true if owed && self.playback.is_hurried() => 0,
            drawing => self.take_steps(seconds, self.budget(time, began, drawing)),
        };
        let stepped = clock::now();
        self.playback.note(stepped - began, interval);
        if self.playback.seek.is_some_and(|seek| seek.blind) {
            self.report(time);
            return Ok(());
        }
        if self.playback.seek.is_some_and(|seek| stepped - seek.began < TIME_LAPSE_AFTER) {
            return Ok(());
        }

        let flying = self.move_camera(seconds);
        if flying {
            self.pulse.next_picture = 0.0;
        }
        let (limit, lapsing) = (began + OVERRUN, self.is_lapsing(time, drew));
        if Instalment::Panels.arrived() && !lapsing && (stepped < limit || owed) {
            self.narrate(seconds, stepped - began);
        }
        self.pulse.owed = !lapsing && !owed && clock::now() >= limit;
        self.pulse.drew = !lapsing && !self.pulse.owed;
        let (unfinished, drawing) = match self.pulse.drew {
            true => self.show(time, began, limit)?,
            false => (true, 0.0),
        };

        // The first frame after a rest has no duration, so nothing in it can have moved yet.
        self.pulse.restless = flying || unfinished || interval == 0.0;
        if let Some(meter) = self.meter.as_mut().filter(|_| self.playback.apparent_speed() > 0.0) {
            let (stepping, total) = (stepped - began, clock::now() - began);
            meter.record(Work { steps, drew: self.pulse.drew, interval, stepping, drawing, total });
        }
        if self.pulse.owed || self.pulse.drew && self.playback.is_hurried() {
            return Ok(());
        }
        self.pulse.urgent |= !self.is_moving() || self.need() == Need::Nothing;
        let late = self.pulse.urgent && clock::now() - began >= TOO_LATE_TO_REFRESH;
        self.pulse.report_owed = late && !self.pulse.report_owed;
        self.pulse.restless |= self.pulse.report_owed;
        if !self.pulse.report_owed {
            self.report(time);
        }
        Ok(())
    }

    /// Draws both branches in a frame that `began` then, and is late from `limit` on. Gives whether
    /// another would look better, and the milliseconds that it took.
    fn show(&mut self, time: f64, began: f64, limit: f64) -> Result<(bool, f64), JsValue> {
        self.refresh_overlay(time);
        let (start, refreshing) =
            (clock::now(), self.report_is_due(time) && !self.playback.is_hurried());
        let due = began.min(time + PUNCTUAL) - if refreshing { REFRESHING } else { 0.0 };
        let mut unfinished = self.draw(due)? | self.painter.bin.empty_some();
        let late = self.twin.is_some() && clock::now() >= limit;
        self.pulse.twin_owed = late && !self.pulse.twin_owed;
        unfinished |= self.pulse.twin_owed || self.draw_twin(due)?;

        let (end, pulse) = (clock::now(), &mut self.pulse);
        let drawing = end - start;
        pulse.drawing = drawing;
        let (patience, longest) =
            if self.playback.seek.is_some() { SEEKING_LAPSE } else { PLAYING_LAPSE };
        let lapse = longest.min(patience * drawing);
        pulse.next_picture = if self.painter.is_rough() { 0.0 } else { time + lapse };
        Ok((unfinished, drawing))
    }

    fn move_camera(&mut self, seconds: f64) -> bool {
        let (scale, room) = (self.run.scale(), self.middle() * 2.0);
        if self.playback.seek.is_none()
            && take(&mut self.reveal)
            && !self.lens.following()
            && let Some(subject) = self.selected
        {
            let place = self.lens.place_of(scale, subject);
            let far = room - Vec2::X * self.left;
            let hidden = |at: Vec2| at.x < self.left || at.min(far - at).min_element() < MARGIN;
            if !self.posed || place.is_none_or(hidden) {
                self.lens.fly_to(scale, subject);
            }
        }
        self.lens.update(scale, seconds as f32, self.reduced_motion)
    }

    #[inline(never)]
    fn narrate(&mut self, seconds: f64, stepping: f64) {
        Instalment::Panels.enter();
        let (speed, middle) = (self.playback.apparent_speed(), self.middle());
        let subject = match (self.selected, &self.lens, self.run.scale().village()) {
            _ if !self.narrating => None,
            (None, Lens::Map(camera), Some(village))
                if !self.taken_over
                    && speed <= FASTEST_CAPTION
                    && village.work() <= LARGEST_CAPTIONED
                    && (speed == 0.0
                        || village.work() <= SMALL_WORK
                        || village.tick() >= CROWD_UNCAPTIONED) =>
            {
                if stepping > EXPLAINING && self.narrator.working() {
                    return;
                }
                self.narrator.feature(village.scene(), camera, middle, seconds).map(Subject::Person)
            }
            (selected, ..) => selected,
        };
        let allowed = if speed == 0.0 { EXPLAINING_AT_REST } else { EXPLAINING };
        let news = self.narrator.explain(&self.run, subject, allowed);
        // On a globe every turn brings news, which the regular refresh keeps up with.
        let steady =
            speed == 0.0 || speed <= FASTEST_CAPTION && self.run.scale().village().is_some();
        self.pulse.urgent |= news && steady;
    }

    /// While the world moves, an overlay is worked out no more often than the panels are.
    fn refresh_overlay(&mut self, time: f64) {
        let moving = self.playback.apparent_speed() > 0.0;
        if moving && time < self.pulse.next_overlay {
            return;
        }
        if take(&mut self.pulse.world_changed) {
            let began = clock::now();
            // It ends if its formula has lost its meaning, as when its property is removed.
            self.overlay = self.overlay.take().and_then(|old| old.refreshed(self.run.scale()).ok());
            if let Some(twin) = &mut self.twin {
                let formula = self.overlay.as_ref().map(|overlay| &overlay.legend.name);
                twin.overlay =
                    formula.and_then(|formula| Overlay::new(twin.run.scale(), formula).ok());
            }
            let wait = REPORT_EVERY.max(OVERLAY_PATIENCE * (clock::now() - began));
            self.pulse.next_overlay = time + wait;
        }
    }

    /// Draws the rest of a frame that `began` then. Returns true while another would look better.
    fn draw(&mut self, began: f64) -> Result<bool, JsValue> {
        let shot = Shot {
            scale: self.run.scale(),
            lens: &self.lens,
            overlay: self.overlay.as_ref(),
            why: self.narrator.why(),
            aim: &self.aim,
            manner: self.manner(),
        };
        shot.draw(&mut self.painter, began)
    }

    /// Whether a frame at this `time` is in too much of a hurry to draw, given whether the last one `drew`.
    fn is_lapsing(&self, time: f64, drew: bool) -> bool {
        let unseen = |seek: Seek| seek.blind || time < seek.began + TIME_LAPSE_AFTER;
        self.playback.is_hurried()
            && (drew || time < self.pulse.next_picture || self.playback.seek.is_some_and(unseen))
    }

    /// The milliseconds for steps in a frame that was due at `time` and `began` later. In a hurry,
    /// the frames that are not `drawing` refresh the panels.
    fn budget(&self, time: f64, began: f64, drawing: bool) -> f64 {
        let other = match drawing {
            true => self.pulse.drawing,
            false if self.report_is_due(time) => REFRESHING,
            false => 0.0,
        };
        self.playback.budget(began - time + other, drawing)
    }

    fn report_is_due(&self, time: f64) -> bool {
        self.pulse.urgent || time - self.pulse.last_report >= REPORT_EVERY
    }

    fn report(&mut self, time: f64) {
        if self.report_is_due(time) {
            (self.pulse.urgent, self.pulse.last_report) = (false, time);
            self.host.tell(Notice::Change);
        }
    }
}
