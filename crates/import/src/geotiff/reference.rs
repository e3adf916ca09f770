//! Where a GeoTIFF says that it lies.

use glam::DVec2;
use hexfolk_terms::Refusal;
use tiff::tags::Tag;

use super::{Tiff, optional};
use crate::placement::Placement;
use crate::refuse;

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const CITATION: u16 = 1026;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const PROJECTION_METHOD: u16 = 3075;

const GEOGRAPHIC: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;
const USER_DEFINED: u16 = 32_767;

const REMEDY: &str = "reproject it to latitude and longitude, as `gdalwarp -t_srs EPSG:4326` does";

/// Each entry is a key, where its value is, a count, and the value or its offset.
struct Keys {
    entries: Vec<u16>,
    texts: String,
}

impl Keys {
    fn entry(&self, key: u16) -> Option<&[u16; 4]> {
        self.entries.as_chunks().0.iter().skip(1).find(|entry| entry[0] == key)
    }

    fn number(&self, key: u16) -> Option<u16> {
        self.entry(key).map(|entry| entry[3])
    }

    /// The first name in a citation, which may be a whole definition: `PROJCS["Name",…`.
    fn name(&self, key: u16) -> Option<String> {
        let &[_, _, count, offset] = self.entry(key)?;
        let text = self.texts.get(offset.into()..)?.chars().take(count.min(80).into());
        let name = String::from_iter(text.take_while(|&it| it != '|' && !it.is_control()));
        let name = name.split('"').nth(1).unwrap_or(&name).trim();
        (!["", "unnamed", "unknown"].contains(&name)).then(|| name.to_owned())
    }

    fn projection(&self) -> String {
        let code = self.number(PROJECTED_SYSTEM).filter(|&code| code != USER_DEFINED);
        let known = match (code, self.number(PROJECTION_METHOD)) {
            (Some(3857), _) => Some("Web Mercator"),
            (Some(32_601..=32_660 | 32_701..=32_760), _) => Some("UTM"),
            (_, Some(1)) => Some("Transverse Mercator"),
            (_, Some(7)) => Some("Mercator"),
            (_, Some(8 | 9)) => Some("Lambert Conformal Conic"),
            (_, Some(10)) => Some("Lambert Azimuthal Equal Area"),
            (_, Some(11)) => Some("Albers Equal Area"),
            (_, Some(14..=16)) => Some("Stereographic"),
            (_, Some(23)) => Some("Robinson"),
            (_, Some(24)) => Some("Sinusoidal"),
            _ => None,
        };
        let name =
            self.name(PROJECTED_CITATION).or(self.name(CITATION)).or(known.map(String::from));
        let names = Vec::from_iter(name.into_iter().chain(code.map(|code| format!("EPSG:{code}"))));
        if names.is_empty() { "a projection with no name".to_owned() } else { names.join(", ") }
    }
}

/// `None` for a plain TIFF.
pub fn place(tiff: &mut Tiff, size: [u32; 2]) -> Result<Option<Placement>, Refusal> {
    let entries = optional(tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag))?;
    // These only name a projection.
    let texts = tiff.get_tag_ascii_string(Tag::GeoAsciiParamsTag).unwrap_or_default();
    let keys = Keys { entries, texts };
    let model = keys.number(MODEL_TYPE);
    if model.map_or(keys.entry(PROJECTED_SYSTEM).is_some(), |model| model != GEOGRAPHIC) {
        return Err(refuse(format_args!(
            "the GeoTIFF is projected ({}); {REMEDY}",
            keys.projection()
        )));
    }

    let [ties, scale, matrix] =
        [Tag::ModelTiepointTag, Tag::ModelPixelScaleTag, Tag::ModelTransformationTag]
            .map(|tag| optional(tiff.get_tag_f64_vec(tag)));
    let (mut corner, step) = match (&ties?[..], &scale?[..], &matrix?[..]) {
        ([], [], []) => return Ok(None),
        (&[column, row, _, x, y, ..], &[across, up, ..], _) => {
            let step = DVec2::new(across, -up);
            (DVec2::new(x, y) - DVec2::new(column, row) * step, step)
        }
        (.., &[across, 0.0, _, x, 0.0, down, _, y, ..]) => {
            (DVec2::new(x, y), DVec2::new(across, down))
        }
        _ => return Err(refuse(format_args!("the GeoTIFF is rotated or warped; {REMEDY}"))),
    };
    if keys.number(RASTER_TYPE) == Some(PIXEL_IS_POINT) {
        corner -= step / 2.0;
    }
    let extent = step * DVec2::from(size.map(f64::from));
    let placement = Placement::Graticule { corner, extent };
    // A grid with points on the poles reaches half a pixel past them.
    let bound = DVec2::new(360.0, 90.0) + step.abs().min(DVec2::splat(10.0));
    let within = |at: DVec2| at.abs().cmple(bound).all();
    if within(corner) && within(corner + extent) && extent.element_product() != 0.0 {
        Ok(Some(placement))
    } else {
        Err(refuse(format_args!("the GeoTIFF lies {placement}, which cannot be degrees; {REMEDY}")))
    }
}
