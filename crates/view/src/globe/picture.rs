//! The globe's pixels, and what is kept between frames so that few are worked out again.

use glam::Vec2;
use hexfolk_world::Globe;

use super::camera::Lens;
use super::coats::Coats;
use super::rays::{self, FINE, Ray};
use super::voyages::Wakes;
use super::{GlobeFrame, marks, names, sky};
use crate::Sketch;
use crate::colour::PAPER;
use crate::stage::smoothstep;

/// A screen with more pixels than this gets coarser ones even at rest.
const MOST_PIXELS: f32 = 5.3e6;
/// What a frame may spend while the camera moves, in pixels of a large hex.
const MOVING_BUDGET: f32 = 400e3;
/// What entering a hex costs, in the same.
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
    rays: Vec<Ray>,
    sky: Vec<u32>,
    pixels: Vec<[u8; 4]>,
    /// What the rays were cast through, at how many pixels and how many hexes.
    cast: Option<(Lens, Vec2, usize)>,
    /// The camera's latest lens, and for how many frames it has held.
    held: Option<(Lens, u8)>,
    coarse: bool,
    wakes: Wakes,
}

impl GlobePicture {
    /// The world without its marks, for a canvas of `screen` device pixels.
    pub fn paint(&mut self, frame: &GlobeFrame, screen: Vec2) -> Pixels<'_> {
        let ratio = screen.x / frame.camera.screen().max.x;
        let grain = self.grain(frame, screen, ratio);
        let (size, density) = ((screen / grain).ceil(), ratio / grain);
        let (lens, globe) = (frame.camera.lens().denser(density), frame.atlas.globe());
        let (width, count) = (size.x as usize, size.x as usize * size.y as usize);

        let cast = Some((lens, size, globe.count()));
        let last = std::mem::replace(&mut self.cast, cast);
        let disc =
            |(lens, size, _): (Lens, Vec2, usize)| (lens.middle, lens.scale, lens.flat, size);
        if last.map(disc) != cast.map(disc) || lens.flat && last != cast {
            self.sky.resize(count, 0);
            sky::light(&lens, density, width, &mut self.sky);
            self.pixels.clear();
            self.pixels.extend(self.sky.iter().map(|light| (light | 0xff << 24).to_le_bytes()));
        }
        if last != cast {
            self.rays.resize(count, Ray::default());
            rays::cast(globe, &lens, width, &mut self.rays);
        }
        let changed = self.coats.apply(frame) || last != cast;
        if changed {
            self.shade(globe, &lens, width, &Pens::new(frame.camera.hex_width(), density));
        }
        Pixels { rgba: self.pixels.as_flattened(), size, grain, changed }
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
        self.coarse || self.wakes.fading
    }

    fn grain(&mut self, frame: &GlobeFrame, screen: Vec2, ratio: f32) -> f32 {
        let lens = frame.camera.lens();
        let rested = match self.held {
            None => SETTLING_FRAMES,
            Some((last, frames)) if last == lens => frames.saturating_add(1),
            Some(_) => 0,
        };
        self.held = Some((lens, rested));
        let finest = (screen.element_product() / MOST_PIXELS).sqrt().ceil();
        let mut grain = finest;
        if rested < SETTLING_FRAMES {
            let lens = lens.denser(ratio);
            let lines = 0..screen.y as usize;
            let covered: usize = lines.map(|y| rays::span(&lens, y, screen.x as usize).len()).sum();
            let entries = HEX_COST / (frame.camera.hex_width() * ratio);
            while covered as f32 * (1.0 / grain + entries) / grain > MOVING_BUDGET {
                grain += 1.0;
            }
        }
        self.coarse = grain > finest;
        grain
    }

    fn shade(&mut self, globe: &Globe, lens: &Lens, width: usize, pens: &Pens) {
        let (coats, paper) = (&self.coats.by_cell[..], PAPER.pixel());
        for (y, line) in self.pixels.chunks_exact_mut(width).enumerate() {
            let span = rays::span(lens, y, width);
            let (rays, sky) = (&self.rays[y * width..], &self.sky[y * width..]);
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
                        let line =
                            mix(colour, coat.line, if coat.line == 0 { 0 } else { pen.line });
                        colour = mix(line, paper, pen.border);
                        clear = clear.max(pen.line.into());
                    }
                }
                let lit = mix(0, colour, ((((sky[x] >> 24) + 1) * clear) >> 8) as u16);
                line[x] = ((lit + (sky[x] & 0xff_ffff)) | 0xff << 24).to_le_bytes();
            }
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
