//! Sea journeys, as dotted tracks with a boat.

use glam::{Vec2, Vec3};

use super::GlobeFrame;
use crate::colour::{Colour, PAPER};
use crate::{Op, Sketch, Sprite, Stamp};

pub(super) const BOAT: &str = "icon-boat";

const MOST: usize = 10;
/// Seconds that a voyage stays after its turn, which may last a single frame.
const LINGER: f64 = 1.2;
/// A shorter track, in CSS pixels, is not drawn, and one under twice this has no boat.
const SHORTEST: f32 = 20.0;
const LEGS: usize = 12;

struct Wake {
    ends: [u32; 2],
    colour: Colour,
    /// The wall clock when it was last among the world's voyages.
    seen: f64,
}

/// The voyages on screen.
#[derive(Default)]
pub(super) struct Wakes {
    all: Vec<Wake>,
    /// Whether any of them is from an earlier turn.
    pub fading: bool,
}

impl Wakes {
    pub fn sail(&mut self, sketch: &mut Sketch, frame: &GlobeFrame) {
        let (atlas, camera, now) = (frame.atlas, frame.camera, frame.seconds);
        let (globe, lingering) = (atlas.globe(), frame.peoples && !frame.reduced_motion);
        self.all.retain(|wake| {
            let on_globe = wake.ends.iter().all(|&cell| (cell as usize) < globe.count());
            lingering && on_globe && (0.0..LINGER).contains(&(now - wake.seen))
        });
        for voyage in atlas.voyages().filter(|_| frame.peoples) {
            let ends = [voyage.from, voyage.to];
            let hexes = globe.distance(voyage.from, voyage.to) / globe.spacing();
            if let Some(wake) = self.all.iter_mut().find(|wake| wake.ends == ends) {
                wake.seen = now;
            } else if self.all.len() < MOST
                && hexes as f32 * camera.hex_width() >= SHORTEST
                && ends.iter().any(|&cell| camera.sees(globe.centre(cell)))
            {
                let people = atlas.peoples(frame.shuffle).find(|it| it.id == voyage.identity);
                let colour = people.map_or(PAPER, |people| Colour::rgb(people.colour));
                self.all.push(Wake { ends, colour, seen: now });
            }
        }
        self.fading = self.all.iter().any(|wake| wake.seen != now);
        for wake in &self.all {
            sketch.push(Op::Opacity((2.0 * (1.0 - (now - wake.seen) / LINGER)).min(1.0) as f32));
            draw(sketch, frame, wake.ends, wake.colour);
        }
        sketch.push(Op::Opacity(1.0));
    }
}

/// A journey records only its ends, so its track is a bow between them.
pub(super) fn draw(sketch: &mut Sketch, frame: &GlobeFrame, ends: [u32; 2], colour: Colour) {
    let [from, to] = ends.map(|cell| Vec3::from(frame.atlas.globe().centre(cell)));
    let track: [Option<Vec2>; LEGS + 1] = std::array::from_fn(|leg| {
        let along = leg as f32 / LEGS as f32;
        let point = from.lerp(to, along) + from.cross(to) * 0.4 * along * (1.0 - along);
        frame.camera.to_screen(point.normalize_or(from).into())
    });
    let (mut length, mut pen) = (0.0, None);
    sketch.begin();
    for at in track {
        if let Some(at) = at {
            // A leg of half the flat map's width has gone off one edge and come back at the other.
            let leg = pen.map(|last| at.distance(last));
            let leg = leg.filter(|&leg| leg < 3.0 * frame.camera.lens().scale);
            sketch.push(if leg.is_some() { Op::Line(at) } else { Op::Move(at) });
            length += leg.unwrap_or(0.0);
        }
        pen = at;
    }
    sketch.push(Op::Dots(Some([5.0, 0.0]))).stroke(PAPER, 2.0).push(Op::Dots(None));
    if let Some(middle) = track[LEGS / 2].filter(|_| length >= 2.0 * SHORTEST) {
        sketch.begin().disc(middle, 9.0).fill(PAPER).stroke(colour, 2.2);
        sketch.stamp(Stamp::new(Sprite::named(BOAT), 0.75), middle);
    }
}
