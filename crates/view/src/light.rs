//! Dusk, night and grey skies.

use hexfolk_village::{Figure, Pose, Vec2};

use crate::colour::{Colour, WHITE};
use crate::sheet::{Dye, Part, Sprite, Stamp};
use crate::sketch::{Op, Sketch};
use crate::stage::{flat, smoothstep};
use crate::{Area, Detail, Frame, ambient, folk, props, works};

/// The colour of the light by the height of the sun, from night to day.
const SKY: [(f32, Colour); 4] = [
    (-0.22, Colour::rgb(0x6283cf)),
    (-0.08, Colour::rgb(0xb0a6d4)),
    (0.04, Colour::rgb(0xffe2cc)),
    (0.24, WHITE),
];

const SNOWLIGHT: Colour = Colour::rgb(0x6b7eac);

const MOST_LANTERNS: usize = 60;
const FASTEST_LIT: f32 = 32.0;

/// A pool of lamplight.
#[derive(Clone, Copy, Debug)]
pub struct Glow {
    /// The oval that it fills, on the stage.
    pub area: Area,
    /// From 0 to 1.
    pub strength: f32,
}

/// How to light a frame that has been painted as if by day.
#[derive(Debug)]
pub struct Lighting {
    /// What every colour is multiplied by, away from lamps.
    pub tint: Colour,
    /// Where lamplight replaces the tint.
    pub glows: Vec<Glow>,
    /// What shines by itself and is drawn afterwards, in stage units.
    pub shining: Sketch,
}

impl Frame<'_> {
    /// `None` in full daylight under a clear sky. A `depth` below 1 fades the night towards day.
    pub fn lighting(&self, depth: f32) -> Option<Lighting> {
        let tint = Some(self.daylight(depth)).filter(|&tint| tint != WHITE)?;
        let mut lighting = Lighting { tint, glows: Vec::new(), shining: Sketch::default() };
        let lamps = depth * self.lamplight();
        if lamps > 0.0 {
            light_lamps(&mut lighting, self, lamps);
        }
        Some(lighting)
    }

    /// Whether days pass so fast that their nights would make the screen flash.
    pub fn racing(&self) -> bool {
        self.speed > FASTEST_LIT
    }

    /// From 0 to 1, as the lamps are lit.
    pub(crate) fn lamplight(&self) -> f32 {
        smoothstep(0.78, 0.98, self.scene.moonlight())
    }

    pub(crate) fn daylight(&self, depth: f32) -> Colour {
        // Grass mutes the blue of the night, and snow would not.
        let sun = self.scene.sun();
        let pallor = self.climate.snow * smoothstep(0.0, -0.22, sun);
        WHITE.mix(sky(sun).mix(SNOWLIGHT, pallor), depth).lit(self.overcast())
    }
}

fn sky(sun: f32) -> Colour {
    SKY.array_windows().fold(SKY[0].1, |colour, &[(low, _), (high, next)]| {
        colour.mix(next, (sun - low) / (high - low))
    })
}

fn light_lamps(lighting: &mut Lighting, frame: &Frame, lamps: f32) {
    let (land, sketch) = (frame.land(), &mut lighting.shining);
    let near = frame.camera.detail() >= Detail::Village;
    let inside = |person: Figure| Some((person.indoors()?, person.pose() == Pose::Sleeping));
    let mut occupied: Vec<_> = frame.people().filter_map(inside).collect();
    occupied.dedup();
    let mut glow = |at: Vec2, radius: f32, strength: f32| {
        let area = Area { min: at - flat(radius), max: at + flat(radius) };
        lighting.glows.push(Glow { area, strength: strength * lamps });
    };

    // A little light of their own keeps those who stay out from being lost in the dark.
    for person in
        frame.people().filter(|person| near && person.indoors().is_none()).take(MOST_LANTERNS)
    {
        let feet = frame.feet(&person);
        if folk::keeps_watch(&person) {
            glow(feet - Vec2::Y * 16.0, 92.0 * (1.0 + 0.03 * frame.sway(0.5, 0.0)), 0.95);
        } else if person.beast().is_none() {
            glow(feet - Vec2::Y * 13.0, 38.0, 0.5);
        } else {
            glow(feet - Vec2::Y * 8.0, 30.0, 0.3);
            let eyes = folk::figure(frame, &land, &person);
            sketch.stamp(eyes.only(Part::Windows), feet);
        }
    }
    for building in frame.buildings(&land).iter().filter(|b| works::phase(b).is_none()) {
        if !(building.home || building.centre || occupied.contains(&(building.id, false))) {
            continue;
        }
        let prop = props::building(&land, building);
        let slept_in = near && occupied.contains(&(building.id, true));
        glow(prop.at + Vec2::new(-3.0, 2.0), if building.centre { 78.0 } else { 58.0 }, 0.75);
        sketch.faint_stamp(prop.stamp.only(Part::Windows), prop.at, (lamps * 4.0).min(1.0));
        if slept_in {
            let age = frame.cycle(3.5, building.id as f32 * 0.37 + 0.3);
            let at = prop.at + Vec2::new(18.0 + 6.0 * age, -42.0 - 10.0 * age);
            let zzz = Stamp::new(Sprite::ICON_ZZZ, 1.1).dyed(Dye::MOONLIT);
            let fade = if frame.reduced_motion { 1.0 } else { 6.0 * age * (1.0 - age) };
            sketch.faint_stamp(zzz, at, lamps * fade.min(1.0));
        }
        if let Some(fire) = props::campfire(&land, building) {
            let flicker = frame.sway(0.9, 0.0) * 0.02 + frame.sway(0.37, 0.0) * 0.01;
            glow(fire - Vec2::Y * 6.0, 145.0 * (1.0 + flicker), 1.0);
            if near {
                ambient::sparks(sketch.push(Op::Opacity(lamps)), frame, fire);
            }
        }
    }
    if near {
        ambient::fireflies(sketch, frame, &land, lamps);
        ambient::glitter(sketch.push(Op::Opacity(lamps)), frame, &land);
    }
    sketch.push(Op::Opacity(1.0));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sky_brightens_smoothly_from_night_to_day() {
        let brightness = |step: i16| -> i32 {
            sky(f32::from(step) / 100.0).bytes().into_iter().map(i32::from).sum()
        };
        for step in -100..100 {
            assert!((0..20).contains(&(brightness(step + 1) - brightness(step))), "at {step}");
        }
        assert_eq!((sky(-1.0), sky(1.0)), (SKY[0].1, WHITE));
    }
}
