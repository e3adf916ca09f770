//! The names of identities, beside their capitals.

use std::f32::consts::PI;

use glam::Vec2;
use hexfolk_terms::Subject;
use hexfolk_world::People;

use super::GlobeFrame;
use crate::colour::{ACCENT, Colour, INK, PAPER, SHADOW};
use crate::{Area, Lettering, Sketch};

const HEIGHT: f32 = 22.0;
/// Letters are not measured, so that picking needs no browser; a wide name is squeezed to fit.
const LETTER: f32 = 7.6;
/// CSS pixels of world to a name.
const ROOM: f32 = 22_000.0;
/// A territory that is narrower than this on screen has its name above it, not over it.
const NARROW: f32 = 70.0;

pub(super) struct Name<'a> {
    pub people: People<'a>,
    pub area: Area,
    capital: Vec2,
    star: Vec2,
}

/// As many names as fit without touching, those of the widest territories first.
pub(super) fn lay_out<'a>(frame: &GlobeFrame<'a>) -> Vec<Name<'a>> {
    let (camera, globe) = (frame.camera, frame.atlas.globe());
    let mut peoples = Vec::from_iter(frame.atlas.peoples(frame.shuffle));
    peoples.retain(|people| camera.sees(globe.centre(people.capital)));
    peoples.sort_by_key(|people| u32::MAX - people.hexes);
    let (screen, scale) = (camera.screen(), camera.lens().scale);
    let world = scale * scale * if camera.is_flat() { 2.0 * PI * PI } else { PI };
    let most = (world.min(screen.size().element_product()) / ROOM).clamp(6.0, 40.0) as usize;

    let mut names: Vec<Name> = Vec::new();
    for people in peoples {
        let Some(capital) = frame.on_screen(people.capital) else { continue };
        let (hex, length) =
            (camera.hex_width(), 10.0 + LETTER * people.name.chars().count() as f32);
        let narrow = (people.hexes as f32).sqrt() * hex < NARROW || hex > HEIGHT;
        let star = (capital - Vec2::Y * if narrow { 22.0 + hex / 4.0 } else { 0.0 }).round();
        let badge = Area { min: star, max: star }.grown(HEIGHT / 2.0);
        let sides = [
            Area { max: badge.max + Vec2::X * length, ..badge },
            Area { min: badge.min - Vec2::X * length, ..badge },
        ];
        let free = sides.into_iter().find(|area| {
            screen.contains(area.min)
                && screen.contains(area.max)
                && names.iter().all(|name| name.area.grown(5.0).overlap(*area).is_none())
        });
        names.extend(free.map(|area| Name { people, area, capital, star }));
        if names.len() == most {
            break;
        }
    }
    names
}

pub(super) fn write(sketch: &mut Sketch, frame: &GlobeFrame) {
    for Name { people, area, capital, star } in lay_out(frame) {
        let (colour, half) = (Colour::rgb(people.colour), Vec2::splat(HEIGHT / 2.0));
        let ends = [area.min + half, area.max - half];
        if capital.y > area.max.y {
            sketch.begin().line(&[star, capital]).stroke(SHADOW.alpha(0.4), 3.5).stroke(PAPER, 1.5);
            sketch.begin().disc(capital, 3.0).fill(colour).stroke(PAPER, 1.5);
        }
        sketch.begin().line(&ends.map(|end| end + Vec2::Y * 1.5));
        sketch.stroke(SHADOW.alpha(0.3), HEIGHT + 2.0).begin().line(&ends);
        if frame.selected == Some(Subject::Identity(people.id)) {
            sketch.stroke(ACCENT, HEIGHT + 5.0);
        }
        sketch.stroke(PAPER, HEIGHT).begin().disc(star, 9.0).fill(colour);
        let points: [Vec2; 10] = std::array::from_fn(|point| {
            let (across, up) = libm::sincosf(point as f32 * PI / 5.0);
            star + Vec2::new(across, -up) * if point % 2 == 0 { 5.6 } else { 2.4 }
        });
        sketch.begin().polygon(&points).fill(if colour.lightness() > 190 { INK } else { PAPER });
        let middle = area.centre().x + 8.0 * (area.centre().x - star.x).signum();
        let style = Lettering::People(area.size().x - HEIGHT - 6.0);
        sketch.label(Vec2::new(middle, area.max.y), people.name, style);
    }
}
