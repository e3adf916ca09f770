//! The globe's pixels, and what is kept between frames so that few are worked out again.

use glam::Vec2;
use hexfolk_world::Globe;

use super::camera::Lens;
use super::coats::Coats;
use super::pace::Pace;
use super::raster::Raster;
use super::rays::{self, FINE, Ray};
use super::voyages::Wakes;
use super::{GlobeFrame, marks, names};
use crate::Sketch;
use crate::colour::PAPER;
use crate::stage::smoothstep;

/// A screen with more pixels than this gets coarser ones even at rest.
const MOST_PIXELS: f32 = 5.3e6;
/// The most pixels in a first picture, whose code has yet to be optimised.
const FIRST_PIXELS: f32 = 120e3;
/// For the same reason, the first fine picture's bands grow by this many pixels in each frame.
const FIRST_BAND: f32 = 40e3;
/// The share of a frame's budget that goes on a finer picture.
const BAND: f32 = 0.625;
/// What entering a hex costs, in pixels.
const HEX_COST: f32 = 4.0;
/// How many frames the camera must rest before coarse pixels are refined.
const SETTLING_FRAMES: u8 = 6;
/// No line reaches further than this from a side, in parts of a pixel.
const REACH: usize = 128;

/// A picture as RGBA rows.
pub struct Pixels<'a> {
    /// The rows.
    pub rgba: &'a [u8],
    /// Its width and height.
    pub size: Vec2,
    /// The side of one of its pixels, in the device's. It is a whole number.
    pub grain: f32,
    /// Whether it differs from the last one.
    pub changed: bool,
}

/// All that it holds is cache, bounded by the sizes of the screen and the globe.
#[derive(Default)]
pub struct GlobePicture {
    coats: Coats,
    /// The rough one shows while the camera moves, and until the fine one is whole.
    rough: Raster,
    fine: Raster,
    /// The camera's latest lens, and for how many frames it has held.
    held: Option<(Lens, u8)>,
    /// The grain of the last picture, and whether that was the rough one.
    shown: (f32, bool),
    /// Whether a fine one has ever been shown.
    begun: bool,
    wakes: Wakes,
    pace: Pace,
    /// What the last picture cost, in pixels, if it was made whole for a camera that had moved.
    cost: Option<f32>,
}

impl GlobePicture {
    /// One that has coloured every hex, which is a frame's work.
    pub fn new(frame: &GlobeFrame) -> GlobePicture {
        let mut picture = GlobePicture::default();
        picture.coats.apply(frame);
        picture
    }

    /// The world without its marks, for a canvas of `screen` device pixels.
    pub fn paint(&mut self, frame: &GlobeFrame, screen: Vec2) -> Pixels<'_> {
        let (globe, ratio) = (frame.atlas.globe(), screen.x / frame.camera.screen().max.x);
        let at = |grain: f32| {
            (frame.camera.lens().denser(ratio / grain), (screen / grain).ceil(), ratio / grain)
        };
        let cast = |raster: &mut Raster, grain, most| {
            let (lens, size, density) = at(grain);
            raster.cast(globe, lens, size, density, most)
        };
        let finest = grain_for(screen, MOST_PIXELS);
        let rested = self.rest(frame.camera.lens());
        let (quick, cost) = match self.begun {
            true => moving_grain(frame, screen, ratio, finest, self.pace.budget()),
            false => (grain_for(screen, FIRST_PIXELS), 0.0),
        };
        self.cost = (cost > 0.0 && rested == 0).then_some(cost);
        let band = match rested >= if self.begun { SETTLING_FRAMES } else { 1 } {
            _ if quick == finest => f32::INFINITY,
            true if self.begun => BAND * self.pace.budget(),
            true => (BAND * self.pace.budget()).min(FIRST_BAND * f32::from(rested)),
            false => 0.0,
        };
        let refined = cast(&mut self.fine, finest, band);
        let rough = !self.fine.is_whole();
        let (raster, grain) =
            if rough { (&mut self.rough, quick) } else { (&mut self.fine, finest) };
        let recast = if rough { cast(raster, grain, f32::INFINITY) } else { refined };
        self.begun |= !rough;
        if !rough && rested > 0 {
            self.pace.rest();
        }

        let swapped = std::mem::replace(&mut self.shown, (grain, rough)) != (grain, rough);
        let changed = self.coats.apply(frame) || recast || swapped;
        let (lens, size, density) = at(grain);
        if changed {
            let pens = Pens::new(frame.camera.hex_width(), density);
            shade(raster, &self.coats, globe, &lens, size.x as usize, &pens);
        }
        Pixels { rgba: raster.pixels.as_flattened(), size, grain, changed }
    }

    /// Notes how long the last picture took, so that a slow machine gets coarser ones while the camera moves.
    pub fn took(&mut self, milliseconds: f32) {
        if let Some(pixels) = self.cost.take() {
            self.pace.note(pixels, milliseconds);
        }
    }

    /// What is drawn over the pixels, in CSS pixels.
    pub fn overlay(&mut self, frame: &GlobeFrame) -> Sketch {
        let mut sketch = Sketch::default();
        self.wakes.sail(&mut sketch, frame);
        if frame.peoples {
            marks::shared_hexes(&mut sketch, frame);
        }
        marks::selection(&mut sketch, frame);
        if frame.peoples {
            names::write(&mut sketch, frame);
        }
        marks::aftermaths(&mut sketch, frame);
        sketch
    }

    /// Whether the same frame would look different a little later: sharper, or with a voyage gone.
    pub fn unfinished(&self) -> bool {
        self.is_rough() || self.wakes.fading
    }

    /// Whether a sharper picture is on its way.
    pub fn is_rough(&self) -> bool {
        self.shown.1
    }

    /// Counts the frames for which a lens has held.
    fn rest(&mut self, lens: Lens) -> u8 {
        let same = self.held.filter(|(last, _)| *last == lens);
        self.held.insert((lens, same.map_or(0, |(_, frames)| frames.saturating_add(1)))).1
    }
}

fn grain_for(screen: Vec2, most_pixels: f32) -> f32 {
    (screen.element_product() / most_pixels).sqrt().ceil()
}

/// The finest at which a whole picture fits a budget, and what it costs of that.
fn moving_grain(
    frame: &GlobeFrame,
    screen: Vec2,
    ratio: f32,
    finest: f32,
    budget: f32,
) -> (f32, f32) {
    let (lens, lines) = (frame.camera.lens().denser(ratio), 0..screen.y as usize);
    let covered: usize = lines.map(|y| rays::span(&lens, y, screen.x as usize).len()).sum();
    let (entries, mut grain) = (HEX_COST / (frame.camera.hex_width() * ratio), finest);
    let cost = |grain: f32| covered as f32 * (1.0 / grain + entries) / grain;
    while cost(grain) > budget {
        grain += 1.0;
    }
    (grain, cost(grain))
}

fn shade(
    raster: &mut Raster,
    coats: &Coats,
    globe: &Globe,
    lens: &Lens,
    width: usize,
    pens: &Pens,
) {
    let (coats, paper) = (&coats.by_cell[..], PAPER.pixel());
    for (y, line) in raster.pixels.chunks_exact_mut(width).enumerate() {
        let span = rays::span(lens, y, width);
        let (rays, sky) = (&raster.rays[y * width..], &raster.sky[y * width..]);
        let (rays, sky, line) = (&rays[span.clone()], &sky[span.clone()], &mut line[span]);
        for x in 0..line.len() {
            let Ray { cell, gaps: [nearest, next] } = rays[x];
            let (coat, edge) = (&coats[cell as usize], &pens.0[nearest.width().min(REACH)]);
            let mut colour = coat.fill;
            if edge.across > 0 {
                // The pixel astride a border is pale on both sides, though only one may own it.
                let beyond = match coat.borders >> nearest.side() & 1 {
                    0 => coats[globe.neighbours(cell)[nearest.side()] as usize].fill,
                    _ => paper,
                };
                colour = mix(colour, beyond, edge.across);
            }
            let mut clear = u32::from(edge.seam);
            if coat.borders != 0 {
                let gap = if coat.borders >> nearest.side() & 1 == 1 { nearest } else { next };
                if coat.borders >> gap.side() & 1 == 1 {
                    let pen = &pens.0[gap.width().min(REACH)];
                    let line = mix(colour, coat.line, if coat.line == 0 { 0 } else { pen.line });
                    colour = mix(line, paper, pen.border);
                    clear = clear.max(pen.line.into());
                }
            }
            let lit = mix(0, colour, ((((sky[x] >> 24) + 1) * clear) >> 8) as u16);
            line[x] = ((lit + (sky[x] & 0xff_ffff)) | 0xff << 24).to_le_bytes();
        }
    }
}

/// Blends pixels by a share of 256, two channels at a time, and drops their opacity.
#[inline(always)]
fn mix(from: u32, to: u32, share: u16) -> u32 {
    let blend = |mask: u32| {
        (((from & mask) * (256 - u32::from(share)) + (to & mask) * u32::from(share)) >> 8) & mask
    };
    blend(0xff_00ff) | blend(0xff00)
}

/// How much of a pixel each kind of line covers, by its gap from the side, in shares of 256.
struct Pens([Cover; REACH + 1]);

struct Cover {
    /// The hex on the other side.
    across: u16,
    /// The light that the seam leaves.
    seam: u16,
    border: u16,
    line: u16,
}

impl Pens {
    /// Lines thin out with the hexes, or from afar there would be nothing else.
    fn new(hex_width: f32, density: f32) -> Pens {
        let border = (0.14 * hex_width).clamp(0.55, 1.5) * density;
        let line = border + (0.17 * hex_width).clamp(0.6, 3.0) * density;
        let darkness = 0.13 * smoothstep(2.0, 9.0, hex_width * density.min(1.0));
        Pens(std::array::from_fn(|gap| {
            let within = |width: f32| (width + 0.5 - gap as f32 / FINE).clamp(0.0, 1.0) * 256.0;
            Cover {
                across: within(0.0) as u16,
                seam: 256 - (darkness * within(0.5 * density.max(1.0))) as u16,
                border: (0.94 * within(border)) as u16,
                line: within(line) as u16,
            }
        }))
    }
}
