//! Where an image lies on the globe.

use std::fmt;

use glam::{DMat3, DVec2, DVec3, Vec3};
use hexfolk_terms::{Refusal, figure};
use hexfolk_world::Globe;

use crate::{Options, refuse};

/// In kilometres.
pub const RADIUS: f64 = 6_371.0;

/// A point of an image is a share of its width from the left and of its height from the top.
#[derive(Clone, Copy, Debug)]
pub enum Placement {
    /// By the longitude and latitude of its top left corner, and what its width and height add.
    Graticule { corner: DVec2, extent: DVec2 },
    /// Laid round a centre with true distances and bearings from it, so that a continent keeps its
    /// shape at any latitude. The size is in radians.
    Centred { axes: DMat3, size: DVec2 },
}

/// Columns: east, north and up at a direction.
pub fn axes(up: DVec3) -> DMat3 {
    let east = DVec3::Z.cross(up).normalize_or(DVec3::Y);
    DMat3::from_cols(east, up.cross(east), up)
}

impl Placement {
    const GLOBAL: Placement = Placement::Graticule {
        corner: DVec2::new(-180.0, 90.0),
        extent: DVec2::new(360.0, -180.0),
    };

    /// Of an image that does not say where it lies: where the options put it, or else over all the globe.
    pub fn of_plain(size: [u32; 2], options: &Options) -> Result<Placement, Refusal> {
        let [width, height] = size.map(f64::from);
        if let Some(([latitude, longitude], km)) = options.centre.zip(options.width_km) {
            let up = Vec3::from(Globe::point(latitude, longitude)).as_dvec3();
            let size = DVec2::new(1.0, height / width) * km / RADIUS;
            return Ok(Placement::Centred { axes: axes(up), size });
        }
        if (width - 2.0 * height).abs() <= 1.0 + 0.01 * width {
            return Ok(Placement::GLOBAL);
        }
        let [width, height] = [width, height].map(figure);
        Err(refuse(format_args!(
            "the image is {width} by {height} pixels, but a map of the whole globe is twice as \
             wide as it is high; to place a smaller region, give its centre and width"
        )))
    }

    /// The point of the image in a direction from the globe's centre, if it reaches there.
    pub fn locate(&self, direction: DVec3) -> Option<DVec2> {
        let at = match *self {
            Placement::Graticule { corner, extent } => {
                // Single precision is good to a few metres, and there are millions of points.
                let Vec3 { x, y, z } = direction.as_vec3();
                let [latitude, longitude] =
                    [libm::atan2f(z, (x * x + y * y).sqrt()), libm::atan2f(y, x)];
                let [latitude, longitude] = [
                    f64::from(latitude).to_degrees().clamp(-90.0, 90.0),
                    f64::from(longitude).to_degrees(),
                ];
                let across = (longitude - corner.x) * extent.x.signum();
                let across = across - 360.0 * (across / 360.0).floor();
                DVec2::new(across / extent.x.abs(), (latitude - corner.y) / extent.y)
            }
            Placement::Centred { axes, size } => {
                let local = axes.transpose() * direction;
                let away = libm::atan2(local.truncate().length(), local.z);
                0.5 + DVec2::new(local.x, -local.y).normalize_or(DVec2::X) * away / size
            }
        };
        (at.min_element() >= 0.0 && at.max_element() <= 1.0).then_some(at)
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Placement::Graticule { corner, extent } => {
                let (low, high) = (corner.min(corner + extent), corner.max(corner + extent));
                let [south, north, west, east] = [low.y, high.y, low.x, high.x].map(figure);
                write!(f, "over latitudes {south} to {north} and longitudes {west} to {east}")
            }
            Placement::Centred { axes, size } => {
                let [latitude, longitude] =
                    Globe::degrees(axes.z_axis.as_vec3().into()).map(figure);
                let [width, height] = (size * RADIUS).to_array().map(figure);
                write!(f, "{width} by {height} km round {latitude}, {longitude}")
            }
        }
    }
}
