//! How many chunks a frame has time to paint.

use crate::clock;

/// Milliseconds into a frame by which chunks must be painted, less so many for each million pixels
/// of screen, which without a GPU take that long to show.
const DEADLINE: f64 = 8.0;
const PER_MEGAPIXEL: f64 = 0.9;
/// What is added when the wait would show more than a dropped frame does.
const HASTE: f64 = 14.0;
/// A frame with no time left still paints one if none has been for this many milliseconds.
const LONGEST_PAUSE: f64 = 40.0;
/// A frame that has already taken this long paints none, unless none has been for so long.
const LATE: f64 = 18.0;
const LONGEST_LATE_PAUSE: f64 = 120.0;
/// A GPU paints them later, so there the clock does not see all that they cost.
const MOST_CHUNKS: u32 = 12;

#[derive(Default)]
pub struct Ration {
    deadline: f64,
    /// When the frame counts as late.
    late: f64,
    /// The chunks of this frame.
    painted: u32,
    /// When the last was finished, and what it took.
    last: f64,
    cost: f64,
}

impl Ration {
    /// For a frame that `began` then, on a screen of so many pixels.
    pub fn renew(&mut self, began: f64, pixels: f32, speed: f32, hasty: bool) {
        let allowed = (DEADLINE - PER_MEGAPIXEL * f64::from(pixels) / 1e6).max(0.0);
        self.deadline = began + allowed + if hasty { HASTE } else { 0.0 };
        // A still is no frame, and gaps in a time-lapse cost more to stand in for than to fill.
        let timed = began.is_finite() && (speed.is_finite() || !hasty);
        (self.late, self.painted) = (if timed { began + LATE } else { f64::INFINITY }, 0);
    }

    /// Whether there is time for another. Unless a frame is late, there is for its first if that is `urgent`.
    pub fn allows(&self, urgent: bool) -> bool {
        let now = clock::now();
        let (late, pause) = (now > self.late, now - self.last);
        let due = if late { pause > LONGEST_LATE_PAUSE } else { urgent || pause > LONGEST_PAUSE };
        let owed = self.painted == 0 && due;
        owed || self.painted < MOST_CHUNKS && now + self.cost < self.deadline
    }

    pub fn spend<T>(&mut self, paint: impl FnOnce() -> T) -> T {
        let (began, outcome) = (clock::now(), paint());
        self.last = clock::now();
        (self.cost, self.painted) = (self.last - began, self.painted + 1);
        outcome
    }
}
