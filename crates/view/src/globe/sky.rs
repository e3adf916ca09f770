//! Sunlight, air and stars. The sun is fixed to the viewer, so turning the globe changes none of it.

use glam::{Vec2, Vec3};
use xxhash_rust::xxh3::xxh3_64;

use super::camera::Lens;
use super::rays::span;
use crate::colour::Colour;
use crate::stage::smoothstep;

const SPACE: Colour = Colour::rgb(0x0c1522);
const GLOW: Colour = Colour::rgb(0x1b3150);
const AIR: Colour = Colour::rgb(0x6fb4ea);
const RIM: Colour = Colour::rgb(0xbdeaff);
/// Toward the sun: right, down and toward the viewer.
const SUN: Vec3 = Vec3::new(-0.36, -0.42, 0.83);
/// Shades of air in each table.
const STEPS: usize = 1024;
/// How far the glow reaches, as the square of the globe's radius.
const HALO: f32 = 3.0;
/// CSS pixels of sky to a star.
const STAR_ROOM: f32 = 4500.0;

/// Gives each pixel the light that air adds, as `0x00bbggrr`, and in the top byte the share of the
/// ground's colour that comes through. The two never add up to more than a channel holds.
///
/// `sky` is the lines from `top` on of a picture of some `size`.
pub(super) fn light(lens: &Lens, density: f32, size: Vec2, top: usize, sky: &mut [u32]) {
    let shares = || (0..STEPS).map(|step| step as f32 / (STEPS - 1) as f32);
    let pixel = 1.0 / lens.scale;
    let outside = Vec::from_iter(shares().map(|share| {
        let height = (1.0 + (HALO - 1.0) * share * share).sqrt() - 1.0;
        let fading = |depth: f32| libm::expf(-height / depth);
        let glow = SPACE.mix(GLOW, smoothstep(HALO.sqrt() - 1.0, 0.0, height));
        let air = glow.mix(AIR, 0.55 * fading(0.04));
        air.mix(RIM, 0.8 * fading(0.006_f32.max(pixel))).pixel() & 0xff_ffff
    }));
    let inside = Vec::from_iter(shares().map(|depth| {
        let height = 1.0 - (1.0 - depth * depth).sqrt();
        let rim = libm::expf(-height / 0.005_f32.max(pixel));
        let haze = 0.55 * smoothstep(0.7, 0.0, depth) * (1.0 - depth);
        let haze = haze + (0.9 - haze) * rim;
        (Colour(0).mix(AIR.mix(RIM, rim), haze).pixel() & 0xff_ffff, 254.0 * (1.0 - haze))
    }));

    let (last, width) = ((STEPS - 1) as f32, size.x as usize);
    for (y, line) in (top..).zip(sky.chunks_exact_mut(width)) {
        let span = span(lens, y, width);
        if lens.flat {
            line.fill(if span.is_empty() { outside[STEPS - 1] } else { 0xff << 24 });
            continue;
        }
        let start = (Vec2::new(0.0, y as f32) + 0.5 - lens.middle) * pixel;
        for (x, light) in line.iter_mut().enumerate() {
            let at = Vec2::new(start.x + x as i32 as f32 * pixel, start.y);
            let beyond = (at.length_squared() - 1.0).abs();
            *light = if span.contains(&x) {
                let depth = beyond.sqrt();
                let (air, clear) = inside[((depth * last) as usize).min(STEPS - 1)];
                let sun = (0.58 + 0.5 * SUN.dot(at.extend(depth))).min(1.0);
                air | ((clear * sun) as u32) << 24
            } else if beyond < HALO - 1.0 {
                outside[((beyond / (HALO - 1.0)).sqrt() * last) as usize]
            } else {
                outside[STEPS - 1]
            };
        }
    }
    scatter_stars(lens, density, size, top, sky);
}

/// Stars keep their places on the screen at any density.
fn scatter_stars(lens: &Lens, density: f32, size: Vec2, top: usize, sky: &mut [u32]) {
    for star in 0..(size.element_product() / (density * density * STAR_ROOM)).round() as u32 {
        let luck = xxh3_64(&star.to_le_bytes());
        let [x, y, bright] = [0, 16, 32].map(|shift| f32::from((luck >> shift) as u16) / 65_536.0);
        let at = Vec2::new(x, y) * size;
        let place = (at.y as usize).checked_sub(top).map(|y| y * size.x as usize + at.x as usize);
        let Some(light) = place.and_then(|place| sky.get_mut(place)) else { continue };
        if *light >> 24 == 0 && (lens.flat || at.distance(lens.middle) > 1.1 * lens.scale) {
            let shine = (0.2 + 0.7 * bright * bright) * density.min(1.5);
            *light = GLOW.mix(RIM, shine).pixel() & 0xff_ffff;
        }
    }
}
