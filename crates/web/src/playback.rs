//! Turns wall-clock time into whole steps.

use serde::Serialize;
use tsify::Tsify;

/// Milliseconds of stepping that leave a 60 Hz frame time to draw.
const SMOOTH_BUDGET: f64 = 10.0;

/// When the aim is to get somewhere, steps fill a 60 Hz frame.
const HURRIED_BUDGET: f64 = 16.0;

/// Slow enough to even out a world's turns, which come several frames apart.
const STRAIN_EASING: f64 = 0.05;

/// A journey to another step, sliced across frames.
#[derive(Clone, Copy, Serialize, Tsify)]
pub struct Seek {
    pub from: u32,
    pub to: u32,
    /// When the picture last showed a step that was asked for.
    #[serde(skip)]
    pub began: f64,
    /// Whether nothing is drawn on the way.
    pub blind: bool,
}

pub struct Playback {
    pub playing: bool,
    /// Times real time. Infinity is as fast as the machine goes.
    pub speed: f64,
    pub seek: Option<Seek>,
    /// The step at which a figure pauses or, if it is `looping`, starts again.
    pub until: Option<u32>,
    pub looping: bool,
    /// The share of its time that playing has lately spent on steps.
    pub strain: f64,
    /// Milliseconds that have gone on jumping to keyframes since the last frame's steps.
    pub jumping: f64,
    /// The part of a step that time has passed for. Whole steps are never owed, so a machine that
    /// cannot keep up runs slower instead of falling ever further behind.
    fraction: f64,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            playing: false,
            speed: 1.0,
            seek: None,
            until: None,
            looping: false,
            strain: 0.0,
            jumping: 0.0,
            fraction: 0.0,
        }
    }
}

impl Playback {
    /// How many steps to take from `step`, now that time has passed for `normal` of them at 1×.
    pub fn due(&mut self, step: u32, normal: f64) -> u32 {
        let owed = match self.seek {
            Some(seek) => f64::from(seek.to - step),
            None if !self.playing => 0.0,
            None if self.speed.is_infinite() => f64::from(u32::MAX),
            None => self.fraction + evened(normal * self.speed),
        };
        self.fraction = owed.fract();
        owed as u32
    }

    /// Makes a step due within a frame or two, however slowly they come.
    pub fn wind_up(&mut self) {
        self.fraction = 0.75;
    }

    /// Notes that a frame of `interval` milliseconds spent so many of them on steps.
    pub fn note(&mut self, stepping: f64, interval: f64) {
        if self.playing && self.seek.is_none() && interval > 0.0 {
            self.strain += ((stepping / interval).min(1.0) - self.strain) * STRAIN_EASING;
        }
    }

    /// How far to glide people towards the next step.
    pub fn between(&self) -> f32 {
        self.fraction as f32
    }

    /// The speed that the picture shows.
    pub fn apparent_speed(&self) -> f64 {
        match self.seek {
            Some(_) => f64::INFINITY,
            None if self.playing => self.speed,
            None => 0.0,
        }
    }

    /// Whether the aim is to get somewhere, in a seek or at top speed.
    pub fn is_hurried(&self) -> bool {
        self.apparent_speed().is_infinite()
    }

    /// The milliseconds that one frame may spend on steps, if so many go on `other` work. A hurried
    /// frame that is `drawing` may have none, since the next one will not draw.
    pub fn budget(&self, other: f64, drawing: bool) -> f64 {
        match (self.is_hurried(), drawing) {
            (true, true) => (HURRIED_BUDGET - other).max(0.0),
            (true, false) => SMOOTH_BUDGET.max(HURRIED_BUDGET - other),
            (false, _) => SMOOTH_BUDGET,
        }
    }
}

/// Frames' times are rounded, which at a step a frame would give some frames none and others two.
fn evened(steps: f64) -> f64 {
    let whole = steps.round().max(1.0);
    if (steps - whole).abs() < 0.02 { whole } else { steps }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps_in_four_seconds(speed: f64, frames_a_second: u32) -> u32 {
        let mut playback = Playback { playing: true, speed, ..Playback::default() };
        (0..4 * frames_a_second).map(|_| playback.due(0, 60.0 / f64::from(frames_a_second))).sum()
    }

    #[test]
    fn the_pace_does_not_depend_on_the_frame_rate() {
        for frames_a_second in [32, 64, 128] {
            assert_eq!(steps_in_four_seconds(0.25, frames_a_second), 60);
            assert_eq!(steps_in_four_seconds(16.0, frames_a_second), 3840);
        }
    }

    #[test]
    fn frames_whose_times_are_rounded_take_one_step_each() {
        let mut playback = Playback { playing: true, ..Playback::default() };
        let intervals = [16.6, 16.7, 16.8, 16.6, 16.7, 16.6];
        assert_eq!(intervals.map(|ms| playback.due(0, ms * 0.06)), [1; 6]);
    }

    #[test]
    fn slow_motion_glides_between_steps_and_a_pause_rests_on_one() {
        let mut playback = Playback { playing: true, speed: 0.25, ..Playback::default() };
        assert_eq!(playback.due(0, 2.0), 0);
        assert_eq!(playback.between(), 0.5);
        playback.playing = false;
        assert_eq!(playback.due(0, 1.0), 0);
        assert_eq!(playback.between(), 0.0);
    }

    #[test]
    fn top_speed_gives_way_to_a_picture_but_always_gets_on_between_two() {
        let mut playback = Playback { playing: true, speed: f64::INFINITY, ..Playback::default() };
        assert_eq!(playback.budget(0.0, false), HURRIED_BUDGET);
        assert_eq!(playback.budget(4.0, true), HURRIED_BUDGET - 4.0);
        assert_eq!(playback.budget(40.0, true), 0.0);
        assert_eq!(playback.budget(40.0, false), SMOOTH_BUDGET);
        playback.speed = 16.0;
        assert_eq!(playback.budget(40.0, true), SMOOTH_BUDGET);
    }

    #[test]
    fn a_seek_never_overshoots_even_while_playing() {
        let seek = Some(Seek { from: 0, to: 100, began: 0.0, blind: false });
        let mut playback = Playback { playing: true, speed: 16.0, seek, ..Playback::default() };
        assert_eq!(playback.due(97, 60.0), 3);
    }
}
