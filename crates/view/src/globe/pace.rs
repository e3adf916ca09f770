//! How much of a picture this machine can work out in a frame.

/// The most, in pixels of a large hex.
const FULL: f32 = 400e3;
const LEAST_SHARE: f32 = 0.25;

/// What a frame may spend on it.
const MILLISECONDS: f32 = 11.0;

/// How far one frame moves the estimate.
const EASING: f32 = 0.4;

pub(super) struct Pace {
    /// The share of [`FULL`] that is allowed.
    share: f32,
    /// That which has lately fitted.
    fitting: f32,
}

impl Default for Pace {
    fn default() -> Pace {
        Pace { share: 1.0, fitting: 1.0 }
    }
}

impl Pace {
    /// In pixels of a large hex.
    pub fn budget(&self) -> f32 {
        self.share * FULL
    }

    /// Notes that so many took so long. A slow frame lowers the budget at once.
    pub fn note(&mut self, pixels: f32, milliseconds: f32) {
        let fitted = pixels * MILLISECONDS / milliseconds / FULL;
        self.fitting += (fitted.clamp(LEAST_SHARE, 1.0) - self.fitting) * EASING;
        self.share = self.share.min(self.fitting);
    }

    /// Lets it rise again. That waits for the camera to rest, or the grain would flicker.
    pub fn rest(&mut self) {
        self.share = self.fitting;
    }
}
