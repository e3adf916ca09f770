//! The map from afar, written straight into pixels. Its cost depends on the screen and the number
//! of people on it, never on the size of the map.

use std::hint::select_unpredictable;

use hexfolk_village::{Figure, Look, Subject, Vec2};

use crate::climate::Climate;
use crate::colour::*;
use crate::hex::Hex;
use crate::land::{Land, Luck};
use crate::stage::{self, HEX_WIDTH, ROW_HEIGHT};
use crate::{Area, Frame, Tint};

/// Hexes narrower than this many pixels are merged into larger ones.
const NARROWEST: f32 = 4.0;
/// While the camera rests, the ground is repainted this often, in seconds.
const REFRESH: f64 = 0.25;
/// A larger crowd than this is thinned out; its dots would hide each other anyway.
const MOST_DOTS: usize = 25_000;
/// The opacity of a tint, which leaves trees and houses faintly visible.
const TINT_OPACITY: f32 = 0.82;

type Pixel = [u8; 4];
/// The view, whether the unexplored is marked, whose belief shows, and the climate.
type Sight = (Area, bool, Option<Subject>, Climate);

/// A picture of what the camera sees, as RGBA rows.
#[derive(Default)]
pub struct Overview {
    width: usize,
    ground: Vec<Pixel>,
    peopled: Vec<Pixel>,
    /// What the ground shows.
    shown: Option<Sight>,
    tint: Option<Tint>,
    /// The tick, the land and the depth of night that it was painted at, and the wall clock then.
    painted: (u32, u64, f32),
    clock: f64,
}

impl Overview {
    /// Flat colours only, as by day: a stand-in for chunks that are not painted yet.
    pub fn ground(&mut self, frame: &Frame, size: [usize; 2]) -> &[u8] {
        self.paint(frame, size, &|land, hex| colour(land, hex, frame.shaded()));
        self.shown = None;
        self.ground.as_flattened()
    }

    /// The frame's tint alone, to lay over the chunks, unless it is the same as the last time.
    pub fn wash(&mut self, frame: &Frame, size: [usize; 2]) -> Option<&[u8]> {
        if self.shows(frame, size) {
            return None;
        }
        self.paint(frame, size, &|land, hex| {
            tinted(frame, land, hex).map_or(Colour(0), |colour| colour.alpha(TINT_OPACITY))
        });
        Some(self.ground.as_flattened())
    }

    /// The lit ground with a dot for each person. `depth` is as for [`Frame::lighting`].
    pub fn with_people(&mut self, frame: &Frame, size: [usize; 2], depth: f32) -> &[u8] {
        let view = frame.camera.stage();
        // A change within one tick is the visitor's own, and shows at once.
        let recent = (0.0..REFRESH).contains(&(frame.clock - self.clock))
            && (self.painted.0 != frame.scene.tick() || self.painted.2 != depth);
        if !self.shows(frame, size) || self.behind(frame, depth) && !recent {
            // A shallower night still tells the time, and leaves the map readable.
            let (light, veil, shaded) =
                (frame.daylight(depth * 0.65), frame.veil(), frame.shaded());
            self.paint(frame, size, &|land, hex| {
                let mist =
                    veil.filter(|veil| veil.hides(land, hex)).map_or(0.0, |veil| veil.opacity);
                let ground = colour(land, hex, shaded).mix(MIST.mix(WHITE, 0.2), mist).lit(light);
                tinted(frame, land, hex).map_or(ground, |tint| ground.mix(tint, TINT_OPACITY))
            });
            (self.painted, self.clock) = (moment(frame, depth), frame.clock);
        }
        self.peopled.clone_from(&self.ground);

        let scale = size[0] as f32 / view.size().x;
        let css_pixel = scale / frame.camera.scale();
        let side = (HEX_WIDTH * scale * 0.3).max(1.6 * css_pixel).round().max(1.0) as i32;
        let people = frame.people();
        let every = people.len().div_ceil(MOST_DOTS) as u32;
        let shown =
            |person: &Figure| person.id().is_multiple_of(every) && person.indoors().is_none();
        for person in people.filter(shown) {
            let at = (stage::from_map(person.at()) - view.min) * scale;
            if HEX_WIDTH * frame.camera.scale() >= 2.0 {
                self.dot(at, side + 2, PAPER);
            }
            self.dot(at, side, Colour::rgb(person.tunic()));
        }
        self.peopled.as_flattened()
    }

    /// Whether the ground is out of date, so that a later frame may change it.
    pub fn behind(&self, frame: &Frame, depth: f32) -> bool {
        self.painted != moment(frame, depth)
    }

    fn shows(&self, frame: &Frame, [width, height]: [usize; 2]) -> bool {
        self.shown == Some(sight(frame))
            && self.tint.as_ref() == frame.tint
            && (self.width, self.ground.len()) == (width, width * height)
    }

    fn dot(&mut self, at: Vec2, side: i32, colour: Colour) {
        let corner = (at - side as f32 / 2.0).round().as_ivec2();
        let (width, height) = (self.width as i32, (self.peopled.len() / self.width) as i32);
        for y in corner.y.max(0)..(corner.y + side).min(height) {
            let trim = i32::from(side > 3 && (y == corner.y || y == corner.y + side - 1));
            let [from, to] = [corner.x + trim, corner.x + side - trim]
                .map(|x| (y * width + x.clamp(0, width)) as usize);
            self.peopled[from..to].fill(colour.bytes());
        }
    }

    /// Each line of pixels crosses at most two rows of hexes, whose colours are looked up once.
    fn paint(
        &mut self,
        frame: &Frame,
        [width, height]: [usize; 2],
        colour: &dyn Fn(&Land, Hex) -> Colour,
    ) {
        (self.width, self.shown, self.tint) = (width, Some(sight(frame)), frame.tint.cloned());
        self.ground.resize(width * height, [0; 4]);
        let (land, view) = (frame.land(), frame.camera.stage());
        let pixel = view.size().x / width as f32;
        let stride = (NARROWEST * pixel / HEX_WIDTH).ceil();
        let pitch = Vec2::new(HEX_WIDTH, ROW_HEIGHT) * stride;
        let (origin, step) = (view.min / pitch, pixel / pitch);
        let first = origin.x.floor() - 1.0;
        let cols = (width as f32 * step.x) as i32 + 5;
        let colours = |row: i32| -> Vec<Pixel> {
            let stride = stride as i32;
            let hex = |col| Hex { col: (first as i32 + col) * stride, row: row * stride };
            (0..cols).map(|col| colour(&land, hex(col)).bytes()).collect()
        };

        let mut row = origin.y.floor() as i32;
        let (mut upper, mut lower) = (colours(row), colours(row + 1));
        let mut last = None;
        for y in 0..height {
            let down = origin.y + (y as f32 + 0.5) * step.y;
            while down >= (row + 1) as f32 {
                row += 1;
                upper = std::mem::replace(&mut lower, colours(row + 1));
            }
            // The width of the upper row's hexes here, as they taper to their points.
            let share = (2.0 - 3.0 * (down - row as f32)).clamp(0.0, 1.0);
            let (above, line) = self.ground[..(y + 1) * width].split_at_mut(y * width);
            if last.replace((row, share)) == Some((row, share)) {
                line.copy_from_slice(&above[(y - 1) * width..]);
                continue;
            }
            let shift = row & 1;
            let start = origin.x - first + (step.x + share - shift as f32) / 2.0;
            weave(line, [&upper, &lower[shift as usize..]], [start, step.x, share]);
        }
    }
}

/// Fills a line that begins `start` hexes along two rows and goes `step` with each pixel. The first
/// row has a `share` of each hex's width. It has no branch, since hexes can be only pixels wide.
#[inline(never)]
fn weave(line: &mut [Pixel], [upper, lower]: [&[Pixel]; 2], [start, step, share]: [f32; 3]) {
    let [mut across, step, share] = [start, step, share].map(|it| (it * 4_294_967_296.0) as u64);
    let lower = &lower[..upper.len() - 1];
    for pixel in line {
        let col = (across >> 32) as usize;
        *pixel = select_unpredictable(across & 0xffff_ffff < share, upper[col], lower[col]);
        across += step;
    }
}

fn moment(frame: &Frame, depth: f32) -> (u32, u64, f32) {
    (frame.scene.tick(), frame.scene.land_stamp(), depth)
}

fn sight(frame: &Frame) -> Sight {
    (frame.camera.stage(), frame.fog, frame.believer(), frame.climate)
}

fn tinted(frame: &Frame, land: &Land, hex: Hex) -> Option<Colour> {
    frame.tint?.colour(land.cell(hex)?.0 as usize)
}

fn colour(land: &Land, hex: Hex, fog: bool) -> Colour {
    let base = match land.look(hex) {
        Look::Sea if land.cell(hex).is_none() => return WATER[0],
        Look::Sea => {
            let shore = land.beside(hex, |look| !matches!(look, Look::Sea));
            return WATER[shore.div_ceil(2)].mix(WATER[2], shore.min(1) as f32 * 0.5);
        }
        _ if land.building(hex).is_some() => return PATH.mix(CLIFF, 0.7),
        Look::Sand => return land.climate.frosted(SAND),
        Look::Pond => of(Look::Pond),
        look if land.under_snow(hex) => of(look).mix(DRIFT, 0.85),
        look => land.climate.washes().fold(of(look), Colour::under),
    };
    let grain =
        if land.node(hex).is_some() { 0.16 } else { land.dice(hex, Luck::Tint).between(0.0, 0.04) };
    let shade = if land.is_shaded(hex, fog) { 0.24 } else { 0.0 };
    base.mix(SHADOW, grain).mix(UNEXPLORED, shade)
}
