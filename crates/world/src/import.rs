//! A layer from a file, as a command or a scenario holds it: one 16-bit code for each hex.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hexfolk_terms::{Path, Refusal};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::{Deserialize, Serialize};

use crate::globe::Globe;

/// Code 0 is for a hex that keeps its value.
const CODES: f64 = 65_534.0;

/// Values for one property.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Import {
    /// Its place among a scenario's imports.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<i32>,
    /// A hex property's name, or `terrain`.
    pub property: String,
    /// That of the globe that it was made for.
    pub resolution: u32,
    /// The value of code 1.
    pub lowest: f64,
    /// What each further code adds.
    pub step: f64,
    /// For terrain: the names that the values 0, 1, 2 and on stand for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<String>,
    /// Whether terrain and the other properties are then generated anew for these hexes.
    #[serde(default)]
    pub derive: bool,
    /// Each code less the one before: all the low bytes, then all the high, in zlib, in Base64.
    pub codes: String,
}

impl Import {
    /// Packs a finite value, or none, for each hex. Whole numbers that span under 65,535 stay exact.
    pub fn new(property: &str, globe: &Globe, values: &[Option<f64>]) -> Import {
        let known = || values.iter().flatten().copied();
        let (lowest, highest) =
            (known().reduce(f64::min).unwrap_or(0.0), known().reduce(f64::max).unwrap_or(0.0));
        let whole =
            highest - lowest <= CODES && known().all(|value| (value - lowest).fract() == 0.0);
        let step = if whole { 1.0 } else { (highest - lowest) / CODES };
        let codes = values.iter().map(|value| {
            value.map_or(0, |value| 1 + ((value - lowest) / step).round().min(CODES) as u16)
        });
        let steps: Vec<_> = codes
            .scan(0_u16, |last, code| {
                Some(code.wrapping_sub(std::mem::replace(last, code)).to_le_bytes())
            })
            .collect();
        let bytes: Vec<u8> =
            (0..2).flat_map(|byte| steps.iter().map(move |step| step[byte])).collect();
        Import {
            order: None,
            property: property.to_owned(),
            resolution: globe.resolution(),
            lowest,
            step,
            labels: Vec::new(),
            derive: false,
            codes: STANDARD.encode(compress_to_vec_zlib(&bytes, 6)),
        }
    }

    /// A range that spans its values, for a legend.
    pub fn range(&self) -> [f64; 2] {
        let unpacked = Globe::of(self.resolution)
            .and_then(|globe| self.unpack(&Path::new("import"), &globe).ok());
        let highest = unpacked
            .into_iter()
            .flat_map(|(_, values)| values)
            .map(f64::from)
            .fold(self.lowest, f64::max);
        [self.lowest, if highest > self.lowest { highest } else { self.lowest + 1.0 }]
    }

    /// The hexes of `globe` that it has values for, with those values.
    ///
    /// One that was made for another resolution is read at each hex's centre.
    pub fn unpack(&self, path: &Path, globe: &Globe) -> Result<(Vec<u32>, Vec<f32>), Refusal> {
        let own = Globe::of(self.resolution)
            .ok_or_else(|| path.at("resolution").refuse("it must be 2, 3 or 4"))?;
        let count = own.count();
        let packed = STANDARD
            .decode(&self.codes)
            .ok()
            .and_then(|packed| decompress_to_vec_zlib_with_limit(&packed, 2 * count).ok());
        let bytes = packed
            .filter(|bytes| bytes.len() == 2 * count)
            .ok_or_else(|| path.at("codes").refuse("they are damaged"))?;
        let mut code = 0_u16;
        let codes = Vec::from_iter((0..count).map(|cell| {
            code = code.wrapping_add(u16::from_le_bytes([bytes[cell], bytes[count + cell]]));
            code
        }));

        let (mut cells, mut values, mut source) = (Vec::new(), Vec::new(), 0);
        for cell in 0..globe.count() as u32 {
            source =
                if count == globe.count() { cell } else { own.nearest(globe.centre(cell), source) };
            if let Some(code) = codes[source as usize].checked_sub(1) {
                cells.push(cell);
                values.push((self.lowest + f64::from(code) * self.step) as f32 + 0.0);
            }
        }
        match values.iter().all(|value| value.is_finite()) {
            _ if cells.is_empty() => Err(path.refuse("it has a value for no hex")),
            false => Err(path.refuse("its values are too large")),
            true => Ok((cells, values)),
        }
    }
}
