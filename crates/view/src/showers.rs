//! What falls from the sky, in CSS pixels.

use hexfolk_village::Vec2;

use crate::colour::{Colour, SHADOW, SNOW};
use crate::hex::Hex;
use crate::land::Luck;
use crate::sketch::{Op, Sketch};
use crate::{Detail, Frame};

/// Raindrops in a downpour, for each million CSS pixels.
const DROPS: f32 = 260.0;
const OVERCAST: Colour = Colour::rgb(0x33506b);

/// Rain under a grey sky, or flakes, which thin out once the snow lies deep.
pub(crate) fn fall(sketch: &mut Sketch, frame: &Frame) {
    let weather = frame.scene.weather();
    let flakes = weather.is_snowing();
    let heaviness = if flakes { 1.0 - 0.6 * weather.snow } else { weather.rain };
    // Showers that race by would flash, and grey would falsify a tint.
    if heaviness == 0.0 || frame.hurried() || frame.tint.is_some() {
        return;
    }
    if !flakes {
        sketch.push(Op::Flood(OVERCAST.alpha(0.15 * heaviness)));
    }
    if frame.camera.detail() == Detail::Overview {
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
