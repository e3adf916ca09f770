//! From the pixels of any image to values for hexes.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3, Vec3};
use hexfolk_terms::{Refusal, figure};
use hexfolk_world::Globe;

use crate::layer::{Layer, summarise};
use crate::placement::{self, Placement, RADIUS};
use crate::{Options, refuse};

const MOST_PIXELS: u64 = 250_000_000;
/// Of an image once it is decompressed.
pub const MOST_BYTES: usize = 512 << 20;
const MOST_COLOURS: usize = 256;
/// An 8-bit GeoTIFF with no more different values than this is taken to hold classes.
const FEW_CLASSES: usize = 32;
/// In metres: the height of white unless a peak is given, and the depths of the shore and of black.
const PEAK: f64 = 6_000.0;
const DEPTHS: [f64; 2] = [50.0, 4_000.0];

/// A decoded image.
pub struct Raster {
    /// As in "16-bit PNG".
    pub kind: String,
    pub size: [u32; 2],
    /// Red, green and blue by a pixel's index, or its one value thrice; `None` for no data.
    pub pixel: Box<dyn Fn(usize) -> Option<[f64; 3]>>,
    /// The value of white, if values are greys.
    pub white: Option<f64>,
    /// Whether red, green and blue can differ.
    pub coloured: bool,
    /// Whether its values are places in a palette.
    pub indexed: bool,
    /// Whether the file says where it lies.
    pub referenced: bool,
    pub placement: Placement,
}

/// Refuses an image by its header, before anything is decompressed.
pub fn check_size([width, height]: [u32; 2], bytes_per_pixel: usize) -> Result<(), Refusal> {
    let most = MOST_PIXELS.min((MOST_BYTES / bytes_per_pixel.max(1)) as u64);
    if u64::from(width) * u64::from(height) <= most {
        return Ok(());
    }
    let [width, height, most] = [width.into(), height.into(), most as f64].map(figure);
    Err(refuse(format_args!(
        "the image is {width} by {height} pixels, and the limit for its kind is {most}; scale it down"
    )))
}

/// Rec. 709's weights, written so that a grey keeps its exact value.
fn brightness([red, green, blue]: [f64; 3]) -> f64 {
    green + 0.2126 * (red - green) + 0.0722 * (blue - green)
}

impl Raster {
    /// Reads each hex at points spread evenly over it, so the work does not grow with the image.
    pub fn sample(self, options: &Options, globe: &Globe) -> Result<Layer, Refusal> {
        let (placement, [width, height]) = (self.placement, self.size);
        let few = || {
            (self.referenced && self.white == Some(255.0)) && self.colours(FEW_CLASSES).is_some()
        };
        let classes = options.classes().unwrap_or_else(|| self.indexed || few());
        let key = if classes { self.key()? } else { Vec::new() };
        let white = match self.white {
            None if options.is_scaled() => {
                return Err(refuse(
                    "this file holds measurements, not greys, so it takes no range, sea level or peak",
                ));
            }
            white => white.filter(|_| options.is_scaled()).unwrap_or(1.0),
        };
        let value = |at: DVec2| {
            let [x, y] = [(at.x, width), (at.y, height)]
                .map(|(share, count)| ((share * f64::from(count)) as u32).min(count - 1) as usize);
            let colour = (self.pixel)(y * width as usize + x)?;
            let class = key.iter().position(|&known| known == colour);
            Some(class.map_or(brightness(colour) / white, |class| class as f64))
        };

        let (spread, mut found) = (spread(globe), Vec::new());
        let values = Vec::from_iter((0..globe.count() as u32).map(|cell| {
            let axes = placement::axes(Vec3::from(globe.centre(cell)).as_dvec3());
            placement.locate(axes.z_axis)?;
            let (mut inside, points) = (0, spread.iter().map(|&point| axes * point));
            found.clear();
            for at in points.filter_map(|point| placement.locate(point)) {
                inside += 1;
                found.extend(value(at));
            }
            // A third is enough, so that a file of the land alone still reaches the coast.
            (3 * found.len() >= inside).then(|| settle(&mut found, classes, options))?
        }));
        let [width, height] = self.size.map(|count| figure(count.into()));
        let mut source = format!("{} of {width} by {height} pixels, {placement}", self.kind);
        for (class, colour) in key.iter().enumerate().take(FEW_CLASSES) {
            let [r, g, b] = colour.map(|value| (value * 255.0 / self.white.unwrap_or(255.0)) as u8);
            source += &format!(
                "{} #{r:02x}{g:02x}{b:02x} is {class}",
                if class == 0 { ';' } else { ',' }
            );
        }
        Ok(Layer { values, labels: options.labels.clone(), classes, source })
    }

    fn pixels(&self) -> impl Iterator<Item = [f64; 3]> {
        (0..self.size[0] as usize * self.size[1] as usize).filter_map(&self.pixel)
    }

    /// Its different colours from dark to light, unless there are more than `most`.
    fn colours(&self, most: usize) -> Option<Vec<[f64; 3]>> {
        let (mut seen, mut last) = (BTreeSet::new(), None);
        for colour in self.pixels().filter(|&colour| last.replace(colour) != Some(colour)) {
            seen.insert((brightness(colour).to_bits(), colour.map(f64::to_bits)));
            if seen.len() > most {
                return None;
            }
        }
        Some(seen.into_iter().map(|(_, colour)| colour.map(f64::from_bits)).collect())
    }

    /// The colours of the classes 0, 1, 2 and on; none if each pixel is its own number.
    fn key(&self) -> Result<Vec<[f64; 3]>, Refusal> {
        if !self.coloured || self.pixels().all(|[red, green, blue]| red == green && green == blue) {
            return Ok(Vec::new());
        }
        self.colours(MOST_COLOURS).ok_or_else(|| {
            refuse(format_args!(
                "the image has over {MOST_COLOURS} colours, too many for classes; save it with flat \
                 colours and no smoothing"
            ))
        })
    }
}

/// A sunflower's pattern over a hex, in its own east, north and up.
fn spread(globe: &Globe) -> Vec<DVec3> {
    const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
    let count = if globe.resolution() < 4 { 64 } else { 16 };
    Vec::from_iter((0..count).map(|point| {
        let reach = 0.5 * globe.spacing() / RADIUS * (f64::from(point) / f64::from(count)).sqrt();
        let (north, east) = libm::sincos(f64::from(point) * GOLDEN_ANGLE);
        DVec3::new(east * reach, north * reach, 1.0)
    }))
}

/// One hex's value from those found in it, which are greys from 0 to 1 if they are to be scaled.
fn settle(found: &mut Vec<f64>, classes: bool, options: &Options) -> Option<f64> {
    if !options.has_shore() {
        let value = summarise(found, classes)?;
        return Some(options.range.map_or(value, |[black, white]| black + (white - black) * value));
    }
    // Most of a hex decides whether it is land: a mean would let one mountain move the coast.
    let shore = options.sea_level.unwrap_or(0.0);
    let land = 2 * found.iter().filter(|&&grey| grey > shore).count() >= found.len();
    found.retain(|&grey| (grey > shore) == land);
    let grey = summarise(found, false)?;
    Some(if land {
        // A metre at least, so that packing the layer cannot round land into the sea.
        ((grey - shore) / (1.0 - shore) * options.peak.unwrap_or(PEAK)).max(1.0)
    } else {
        let depth = if shore > 0.0 { 1.0 - grey / shore } else { 1.0 };
        -(DEPTHS[0] + (DEPTHS[1] - DEPTHS[0]) * depth)
    })
}
