//! One animation frame: step, move the camera, explain, draw, tell the page.

use hexfolk_view::Frame;
use hexfolk_village::Subject;
use wasm_bindgen::JsValue;

use super::Stage;
use crate::clock;
use crate::host::Notice;
use crate::meter::Work;

/// Milliseconds between refreshes of the panels while the world moves.
const REPORT_EVERY: f64 = 200.0;

/// A longer gap between frames counts as this many milliseconds, so a stall causes no burst.
const LONGEST_GAP: f64 = 100.0;

/// A seek that takes fewer milliseconds than this shows only its end. Stepping back replays from
/// a keyframe, which would otherwise flash on screen.
const TIME_LAPSE_AFTER: f64 = 150.0;

/// Above this speed a caption would be stale before it was read.
const FASTEST_CAPTION: f64 = 4.0;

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
    /// None after a rest, so that the time spent resting is never caught up.
    last_frame: Option<f64>,
    last_report: f64,
    /// Runs only while frames do, so that smoke does not jump after a pause.
    ambient_seconds: f64,
}

impl Stage {
    pub fn redraw(&mut self) {
        self.pulse.restless = true;
    }

    pub fn need(&mut self) -> Need {
        let seeking = self.playback.seek.is_some();
        let busy = seeking || self.playback.playing || self.pulse.restless;
        if busy && self.visible && self.size.is_some() {
            return Need::Frame;
        }
        self.pulse.last_frame = None;
        if seeking { Need::Slice } else { Need::Nothing }
    }

    pub fn slice(&mut self) {
        if self.playback.seek.is_some() {
            self.take_steps(0.0);
            self.report(clock::now());
        }
    }

    pub fn frame(&mut self, time: f64) -> Result<(), JsValue> {
        let interval = self.pulse.last_frame.replace(time).map_or(0.0, |last| time - last);
        let seconds = interval.clamp(0.0, LONGEST_GAP) / 1000.0;
        self.pulse.ambient_seconds += seconds;

        let began = clock::now();
        let steps = self.take_steps(seconds);
        let stepped = clock::now();
        if self.playback.seek.is_some_and(|seek| stepped - seek.began < TIME_LAPSE_AFTER) {
            return Ok(());
        }

        let flying = self.move_camera(seconds);
        self.narrate(seconds);
        let narrated = clock::now();
        let unfinished = self.draw()?;
        let drawn = clock::now();

        // The first frame after a rest has no duration, so nothing in it can have moved yet.
        self.pulse.restless = flying || unfinished || self.narrator.working() || interval == 0.0;
        if let Some(meter) = &mut self.meter {
            let (stepping, drawing) = (stepped - began, drawn - narrated);
            meter.record(Work { steps, interval, stepping, drawing, total: drawn - began });
        }
        self.pulse.urgent |= self.need() == Need::Nothing;
        self.report(time);
        Ok(())
    }

    fn move_camera(&mut self, seconds: f64) -> bool {
        let scene = self.run.village().scene();
        if self.playback.seek.is_none()
            && std::mem::take(&mut self.reveal)
            && self.camera.following().is_none()
            && let Some(point) = self.selected.and_then(|subject| scene.position(subject))
        {
            let at = self.camera.to_screen(point);
            if !self.posed || at.min(self.middle() * 2.0 - at).min_element() < MARGIN {
                self.camera.fly_to(point);
            }
        }
        self.camera.update(scene, seconds as f32, self.reduced_motion)
    }

    fn narrate(&mut self, seconds: f64) {
        let speed = self.playback.apparent_speed();
        let person = match self.selected {
            _ if !self.narrating => None,
            Some(Subject::Person(person)) => Some(person),
            None if !self.taken_over && speed <= FASTEST_CAPTION => {
                let middle = self.middle();
                self.narrator.feature(self.run.village().scene(), &self.camera, middle, seconds)
            }
            _ => None,
        };
        let news = self.narrator.explain(&self.run, person);
        self.pulse.urgent |= news && speed <= FASTEST_CAPTION;
    }

    fn draw(&mut self) -> Result<bool, JsValue> {
        self.painter.draw(&Frame {
            scene: self.run.village().scene(),
            camera: &self.camera,
            selected: self.selected,
            captioned: self
                .narrator
                .why()
                .filter(|_| self.selected.is_none())
                .map(|why| why.person),
            cursor: self.aim,
            fog: self.fog,
            between: self.playback.between(),
            speed: self.playback.apparent_speed() as f32,
            seconds: self.pulse.ambient_seconds,
            reduced_motion: self.reduced_motion,
        })
    }

    fn report(&mut self, time: f64) {
        if std::mem::take(&mut self.pulse.urgent) || time - self.pulse.last_report >= REPORT_EVERY {
            self.pulse.last_report = time;
            self.host.tell(Notice::Change);
        }
    }
}
