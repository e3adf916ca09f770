//! A layer as it will fall on the hexes, in words and as a picture.

use hexfolk_terms::figure;
use hexfolk_world::{Globe, Import};

use crate::Options;
use crate::layer::Layer;

const WIDTH: u32 = 720;
const HEIGHT: u32 = WIDTH / 2;
const KEPT: [u8; 4] = [0x24, 0x32, 0x45, 0xff];
/// Lines every 30°, and then the equator and the prime meridian.
const GRID: [[u8; 4]; 2] = [[0x38, 0x49, 0x60, 0xff], [0x5d, 0x72, 0x8f, 0xff]];
/// A layer of no more hexes than this has each drawn as a dot, of this radius in pixels.
const FEW: usize = 1_000;
const DOT: i32 = 4;
/// Round a dot, since the highest and the lowest values are nearly as dark as the ground.
const RIM: [u8; 4] = [0xff; 4];
/// From 0 or the lowest value to the highest, and from 0 down.
const ABOVE: [[f64; 3]; 2] = [[255.0, 244.0, 190.0], [136.0, 34.0, 40.0]];
const BELOW: [[f64; 3]; 2] = [[92.0, 189.0, 196.0], [28.0, 84.0, 132.0]];

/// What a file would do.
#[derive(Clone, Debug)]
pub struct Preview {
    /// The `layer` of an import command, or an entry of a scenario's `world.imports`.
    pub import: Import,
    /// The file's kind, size and extent, how many hexes it sets, and its lowest and highest value.
    pub description: String,
    /// That of the picture.
    pub width: u32,
    /// That of the picture.
    pub height: u32,
    /// An equirectangular picture from 180° W. Hexes that keep their values are dark, with lines every 30°.
    pub rgba: Vec<u8>,
}

impl Preview {
    pub(crate) fn of(layer: Layer, options: &Options, globe: &Globe) -> Preview {
        let range @ [lowest, highest] = layer.range().unwrap_or_default();
        let description = format!(
            "{}. It sets {} of {} hexes, each to {} in it, from {} to {}.",
            layer.source,
            figure(layer.values.iter().flatten().count() as f64),
            figure(globe.count() as f64),
            if layer.classes { "the commonest class" } else { "the mean" },
            figure(lowest),
            figure(highest),
        );
        let rgba = picture(&layer.values, range, globe);
        let import = Import {
            labels: layer.labels,
            derive: options.derive,
            ..Import::new(&options.property, globe, &layer.values)
        };
        Preview { import, description, width: WIDTH, height: HEIGHT, rgba }
    }
}

fn picture(values: &[Option<f64>], range: [f64; 2], globe: &Globe) -> Vec<u8> {
    let degrees = |pixel: u32| (f64::from(pixel) + 0.5) * 360.0 / f64::from(WIDTH);
    let equator = Vec::from_iter((0..WIDTH).map(|x| Globe::point(0.0, degrees(x) - 180.0)));
    let colours = Vec::from_iter(values.iter().map(|it| it.map(|value| colour(value, range))));
    let (mut pixels, mut cell) = (Vec::new(), 0);
    for y in 0..HEIGHT {
        let [flat, _, north] = Globe::point(90.0 - degrees(y), 0.0);
        for (x, [near, east, _]) in (0..).zip(&equator) {
            cell = globe.nearest([flat * near, flat * east, north], cell);
            pixels.push(colours[cell as usize].unwrap_or_else(|| ground(x, y)));
        }
    }
    let set = || (0..).zip(&colours).filter_map(|(cell, &colour)| Some((cell, colour?)));
    for (cell, colour) in set().take(if set().count() <= FEW { FEW } else { 0 }) {
        let [latitude, longitude] = Globe::degrees(globe.centre(cell));
        let [x, y] =
            [longitude + 180.0, 90.0 - latitude].map(|it| (it / 360.0 * f64::from(WIDTH)) as i32);
        let square = (-DOT..=DOT).flat_map(|dx| (-DOT..=DOT).map(move |dy| (dx, dy)));
        for (dx, dy) in square.filter(|(dx, dy)| dx * dx + dy * dy <= DOT * DOT + 1) {
            let (x, y) = ((x + dx).rem_euclid(WIDTH as i32), (y + dy).clamp(0, HEIGHT as i32 - 1));
            let inner = dx * dx + dy * dy <= (DOT - 1) * (DOT - 1) + 1;
            pixels[(y * WIDTH as i32 + x) as usize] = if inner { colour } else { RIM };
        }
    }
    pixels.into_flattened()
}

/// A pixel of a hex that keeps its value.
fn ground(x: u32, y: u32) -> [u8; 4] {
    if x == WIDTH / 2 || y == HEIGHT / 2 {
        GRID[1]
    } else if x.is_multiple_of(WIDTH / 12) || y.is_multiple_of(WIDTH / 12) {
        GRID[0]
    } else {
        KEPT
    }
}

/// Negative values are blue, so that a heightmap shows its coast.
fn colour(value: f64, [lowest, highest]: [f64; 2]) -> [u8; 4] {
    let floor = lowest.max(0.0);
    let ([from, to], share) = if value < 0.0 {
        (BELOW, value / lowest)
    } else {
        (ABOVE, (value - floor) / (highest - floor).max(f64::MIN_POSITIVE))
    };
    let [red, green, blue] = [0, 1, 2].map(|i| (from[i] + (to[i] - from[i]) * share) as u8);
    [red, green, blue, 0xff]
}
