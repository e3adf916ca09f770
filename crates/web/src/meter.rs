//! The figures of the performance panel.

use serde::Serialize;
use tsify::Tsify;

use crate::clock;

/// Milliseconds of frames that are averaged into one reading.
const WINDOW: f64 = 1000.0;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Readings {
    steps_a_second: f64,
    frames_a_second: f64,
    /// In a hurry, some frames only step.
    pictures_a_second: f64,
    /// The mean work in a frame, and the parts of it spent on steps and on drawing.
    frame_ms: f64,
    stepping_ms: f64,
    drawing_ms: f64,
    systems: Vec<SystemCost>,
}

#[derive(Serialize, Tsify)]
pub struct SystemCost {
    name: &'static str,
    /// The mean for one step.
    microseconds: f64,
}

/// What one frame did, with times in milliseconds.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub steps: u32,
    pub drew: bool,
    /// Since the frame before.
    pub interval: f64,
    pub stepping: f64,
    pub drawing: f64,
    pub total: f64,
}

#[derive(Clone, Copy, Default)]
struct Window {
    frames: u32,
    pictures: u32,
    sum: Work,
}

/// Exists only while the panel is open, because reading the clock between systems costs time.
#[derive(Default)]
pub struct Meter {
    systems: &'static [&'static str],
    filling: Window,
    full: Option<Window>,
    /// Browsers' clocks are coarser than a system, but the rounding cancels over many steps.
    system_ms: Vec<f64>,
    timed_steps: u32,
}

impl Meter {
    pub fn new(systems: &'static [&'static str]) -> Self {
        Self { systems, system_ms: vec![0.0; systems.len()], ..Self::default() }
    }

    /// Times one step, which must call `lap` as each system ends.
    pub fn time<T>(&mut self, step: impl FnOnce(&mut dyn FnMut(usize)) -> T) -> T {
        self.timed_steps += 1;
        let mut last = clock::now();
        step(&mut |system| {
            let now = clock::now();
            self.system_ms[system] += now - last;
            last = now;
        })
    }

    pub fn record(&mut self, work: Work) {
        let Window { frames, pictures, sum } = &mut self.filling;
        *frames += 1;
        *pictures += u32::from(work.drew);
        sum.steps += work.steps;
        sum.interval += work.interval;
        sum.stepping += work.stepping;
        sum.drawing += work.drawing;
        sum.total += work.total;
        if sum.interval >= WINDOW {
            self.full = Some(std::mem::take(&mut self.filling));
        }
    }

    pub fn readings(&self) -> Readings {
        let Window { frames, pictures, sum } = self.full.unwrap_or(self.filling);
        let per = |amount: f64, whole: f64| if whole > 0.0 { amount / whole } else { 0.0 };
        let (frames, seconds) = (f64::from(frames), sum.interval / 1000.0);
        let systems = self.systems.iter().zip(&self.system_ms).map(|(name, ms)| SystemCost {
            name,
            microseconds: per(ms * 1000.0, f64::from(self.timed_steps)),
        });
        Readings {
            steps_a_second: per(f64::from(sum.steps), seconds),
            frames_a_second: per(frames, seconds),
            pictures_a_second: per(f64::from(pictures), seconds),
            frame_ms: per(sum.total, frames),
            stepping_ms: per(sum.stepping, frames),
            drawing_ms: per(sum.drawing, frames),
            systems: systems.collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn readings_describe_the_last_whole_second() {
        let mut meter = Meter::default();
        for steps in [[1; 50], [4; 50]].concat().into_iter().chain([900]) {
            let work = Work { interval: 10.0, ..Work::default() };
            meter.record(Work { steps, stepping: 1.0, total: 1.0, ..work });
            meter.record(Work { drew: true, drawing: 2.0, total: 2.5, ..work });
        }
        let readings = meter.readings();
        assert_eq!((readings.steps_a_second, readings.frames_a_second), (200.0, 100.0));
        assert_eq!(readings.pictures_a_second, 50.0);
        assert_eq!(
            (readings.stepping_ms, readings.drawing_ms, readings.frame_ms),
            (0.5, 1.0, 1.75)
        );
    }
}
