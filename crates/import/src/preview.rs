//! A layer as it will fall on the hexes, in words and as a picture.

use hexfolk_terms::figure;
use hexfolk_world::{Globe, Import};

use crate::Options;
use crate::layer::Layer;

const WIDTH: u32 = 720;
const HEIGHT: u32 = WIDTH / 2;
const KEPT: [u8; 4] = [0x24, 0x32, 0x45, 0xff];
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
    /// An equirectangular picture from 180° W. Hexes that keep their values are dark.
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
        let (mut rgba, mut cell) = (Vec::new(), 0);
        let degrees = |pixel: u32| (f64::from(pixel) + 0.5) * 360.0 / f64::from(WIDTH);
        for (y, x) in (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (y, x))) {
            cell = globe.nearest(Globe::point(90.0 - degrees(y), degrees(x) - 180.0), cell);
            rgba.extend(layer.values[cell as usize].map_or(KEPT, |value| colour(value, range)));
        }
        let import = Import {
            labels: layer.labels,
            derive: options.derive,
            ..Import::new(&options.property, globe, &layer.values)
        };
        Preview { import, description, width: WIDTH, height: HEIGHT, rgba }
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
