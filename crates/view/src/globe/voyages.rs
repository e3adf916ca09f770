//! Sea journeys, as dotted tracks with a boat, and a dot where they land.

use glam::Vec3;
use hexfolk_world::Atlas;

use super::GlobeFrame;
use crate::colour::{Colour, PAPER};
use crate::{Op, Sketch, Sprite, Stamp};

pub(super) const BOAT: &str = "icon-boat";

const MOST: usize = 10;
/// Seconds that a voyage stays after its turn, which may last a single frame.
const LINGER: f64 = 1.2;
/// A shorter track, in CSS pixels, is not drawn, and one under twice this has no boat.
const SHORTEST: f32 = 20.0;

struct Wake {
    ends: [u32; 2],
    track: Vec<Vec3>,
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
                self.all.push(Wake { ends, track: track(atlas, ends), colour, seen: now });
            }
        }
        self.fading = self.all.iter().any(|wake| wake.seen != now);
        for wake in &self.all {
            sketch.push(Op::Opacity((2.0 * (1.0 - (now - wake.seen) / LINGER)).min(1.0) as f32));
            draw(sketch, frame, &wake.track, wake.colour);
        }
        sketch.push(Op::Opacity(1.0));
    }
}

/// A journey records only its ends, so its track is a short way between them by sea. Its corners
/// are cut, which keeps it within the same hexes.
pub(super) fn track(atlas: Atlas, [from, to]: [u32; 2]) -> Vec<Vec3> {
    let lane = atlas.lane(from, to).into_iter();
    let mut track = Vec::from_iter(lane.map(|cell| Vec3::from(atlas.globe().centre(cell))));
    for shares in [&[0.5][..], &[0.25, 0.75], &[0.25, 0.75]] {
        let legs = track.array_windows();
        let cut = legs.flat_map(|[from, to]| shares.iter().map(|&share| from.lerp(*to, share)));
        let (first, last) = (track.first().copied(), track.last().copied());
        track = first.into_iter().chain(cut).chain(last).collect();
    }
    track
}

pub(super) fn draw(sketch: &mut Sketch, frame: &GlobeFrame, track: &[Vec3], colour: Colour) {
    let track =
        Vec::from_iter(track.iter().map(|at| frame.camera.to_screen(at.normalize().into())));
    let (mut length, mut pen) = (0.0, None);
    sketch.begin();
    for &at in &track {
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
    if let Some(&Some(landfall)) = track.last() {
        sketch.begin().disc(landfall, 3.0).fill(colour).stroke(PAPER, 1.5);
    }
    if let Some(&Some(middle)) = track.get(track.len() / 2).filter(|_| length >= 2.0 * SHORTEST) {
        sketch.begin().disc(middle, 9.0).fill(PAPER).stroke(colour, 2.2);
        sketch.stamp(Stamp::new(Sprite::named(BOAT), 0.75), middle);
    }
}
