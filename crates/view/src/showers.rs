//! What falls from the sky, in CSS pixels.

use hexfolk_village::Vec2;

use crate::colour::{Colour, SHADOW, SNOW, WHITE};
use crate::hex::Hex;
use crate::land::Luck;
use crate::sketch::Sketch;
use crate::{Detail, Frame};

/// Raindrops in a downpour, for each million CSS pixels.
const DROPS: f32 = 260.0;
const OVERCAST: Colour = Colour::rgb(0xe2e7f3);

impl Frame<'_> {
    /// How heavily it falls, from 0 to 1, and whether as flakes, which thin out once the snow lies deep.
    fn shower(&self) -> (f32, bool) {
        let weather = self.scene.weather();
        let flakes = weather.is_snowing();
        let heaviness = if flakes { 1.0 - 0.6 * weather.snow } else { weather.rain };
        // Showers that race by would flash, and grey would falsify a tint.
        (if self.hurried() || self.tint.is_some() { 0.0 } else { heaviness }, flakes)
    }

    /// The light that rain clouds let through.
    pub(crate) fn overcast(&self) -> Colour {
        let (heaviness, flakes) = self.shower();
        WHITE.mix(OVERCAST, if flakes { 0.0 } else { heaviness })
    }
}

pub(crate) fn fall(sketch: &mut Sketch, frame: &Frame) {
    let (heaviness, flakes) = frame.shower();
    if heaviness == 0.0 || frame.camera.detail() == Detail::Overview {
        return;
    }
    let size = frame.camera.stage().size() * frame.camera.scale();
    let mut dice = frame.land().dice(Hex { col: 0, row: 0 }, Luck::Life);
    // Each is a path of its own: without a GPU, one that spans the screen costs far more.
    for _ in 0..(DROPS * heaviness * size.element_product() / 1e6) as u32 {
        let (across, phase, nearness) = (dice.roll(), dice.roll(), dice.between(0.7, 1.3));
        let down = frame.cycle(size.y / nearness / if flakes { 70.0 } else { 620.0 }, phase);
        let at = Vec2::new(across * (size.x + 0.2 * size.y) - 0.2 * down * size.y, down * size.y);
        if flakes {
            let at = at + Vec2::X * 9.0 * frame.sway(4.0, phase);
            sketch.begin().disc(at, 2.2 * nearness).stroke(SHADOW.alpha(0.16), 1.6).fill(SNOW);
        } else {
            let streak = [at, at + Vec2::new(-3.0, 15.0) * nearness];
            sketch.begin().line(&streak).stroke(SNOW.alpha(0.6), 1.2);
        }
    }
}
