//! Ticks as days, hours and light.

use std::f64::consts::TAU;

/// Ticks in a second of real time at normal speed.
pub const TICKS_PER_SECOND: u32 = 60;

/// Seconds in a tick.
pub(crate) const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The values of `season`. The year starts with the first.
pub(crate) const SEASONS: [&str; 4] = ["spring", "summer", "autumn", "winter"];

/// The nearest whole number of ticks.
pub(crate) fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}

/// Lengths in ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Calendar {
    pub day: u32,
    pub year: f64,
    /// From midnight to tick 0.
    pub start: u32,
}

impl Calendar {
    /// Days since the first midnight.
    pub fn day(self, tick: u32) -> f64 {
        f64::from(tick + self.start) / f64::from(self.day)
    }

    /// An index into [`SEASONS`].
    pub fn season(self, tick: u32) -> usize {
        (f64::from(tick + self.start) / self.year * 4.0) as usize % 4
    }

    pub fn hour(self, tick: u32) -> f64 {
        f64::from((tick + self.start) % self.day) * 24.0 / f64::from(self.day)
    }

    /// The sun's height, from -1 at midnight to 1 at noon.
    pub fn sun(self, tick: u32) -> f64 {
        libm::sin((self.hour(tick) - 6.0) / 24.0 * TAU)
    }

    /// The moon is at full strength until the sun is nearly up, so dusk has no dark gap.
    pub fn moonlight(self, tick: u32) -> f64 {
        let t = ((self.sun(tick) + 0.1) / 0.45).clamp(0.0, 1.0);
        1.0 - t * t * (3.0 - 2.0 * t)
    }

    /// As in "Day 12, 14:20".
    pub fn tell(self, tick: u32) -> String {
        let minutes = u64::from(tick + self.start) * 24 * 60 / u64::from(self.day);
        format!("Day {}, {:02}:{:02}", minutes / (24 * 60) + 1, minutes / 60 % 24, minutes % 60)
    }
}

impl crate::Village {
    /// The time of any tick, in words.
    pub fn date(&self, tick: u32) -> String {
        self.rules.calendar.tell(tick)
    }

    /// Which day a tick lies in, from 0.
    pub fn day_of(&self, tick: u32) -> u32 {
        (tick + self.rules.calendar.start) / self.rules.calendar.day
    }

    /// The tick at which such a day begins.
    pub fn midnight_of(&self, day: u32) -> u32 {
        (day * self.rules.calendar.day).saturating_sub(self.rules.calendar.start)
    }
}
