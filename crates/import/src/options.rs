//! What a file cannot say of itself.

use hexfolk_terms::{Path, Refusal, TERRAIN};
use serde::Deserialize;

use crate::refuse;

/// How to read a file. Only `property` is needed.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[cfg_attr(feature = "flags", derive(clap::Args), group(skip))]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Options {
    /// The hex property to set, or `terrain`
    #[cfg_attr(feature = "flags", arg(long, value_name = "NAME"))]
    pub property: String,
    /// The column of a CSV file to read, if it is not named as the property is
    #[cfg_attr(feature = "flags", arg(long, value_name = "NAME"))]
    pub column: Option<String>,
    /// Whether values are classes, of which a hex takes the commonest and never the mean
    #[cfg_attr(feature = "flags", arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true"))]
    pub categorical: Option<bool>,
    /// What an image's black and white stand for
    #[cfg_attr(feature = "flags", arg(long, value_name = "BLACK,WHITE", value_parser = pair, allow_hyphen_values = true))]
    pub range: Option<[f64; 2]>,
    /// Where the middle of a plain image goes, in degrees
    #[cfg_attr(feature = "flags", arg(long, alias = "center", value_name = "LATITUDE,LONGITUDE", value_parser = pair, allow_hyphen_values = true))]
    pub centre: Option<[f64; 2]>,
    /// How wide a plain image is on the ground
    #[cfg_attr(feature = "flags", arg(long, value_name = "KM"))]
    pub width_km: Option<f64>,
    /// The grey of a heightmap's shore, from 0 for black to 1 for white
    #[cfg_attr(feature = "flags", arg(long, value_name = "GREY"))]
    pub sea_level: Option<f64>,
    /// The height of a heightmap's white
    #[cfg_attr(feature = "flags", arg(long, value_name = "METRES"))]
    pub peak: Option<f64>,
    /// Generate land, terrain and climate anew from the layer
    #[cfg_attr(feature = "flags", arg(long))]
    pub derive: bool,
    /// The terrains that the values 0, 1, 2 and on stand for
    #[cfg_attr(feature = "flags", arg(long, value_name = "NAMES", value_delimiter = ','))]
    pub labels: Vec<String>,
}

#[cfg(feature = "flags")]
fn pair(text: &str) -> Result<[f64; 2], &'static str> {
    let numbers = text.split_once(',').map(|(a, b)| [a, b].map(|number| number.trim().parse()));
    match numbers {
        Some([Ok(first), Ok(second)]) => Ok([first, second]),
        _ => Err("write two numbers with a comma between them, such as -12.5,40"),
    }
}

impl Options {
    pub(crate) fn is_terrain(&self) -> bool {
        self.property.eq_ignore_ascii_case(TERRAIN)
    }

    /// Whether an image is a heightmap with a shore.
    pub(crate) fn has_shore(&self) -> bool {
        self.sea_level.or(self.peak).is_some()
    }

    /// Whether an image's greys stand for other values.
    pub(crate) fn is_scaled(&self) -> bool {
        self.has_shore() || self.range.is_some()
    }

    /// Whether values are classes, unless that is left to the file.
    pub(crate) fn classes(&self) -> Option<bool> {
        let implied = (self.is_terrain() || self.is_scaled()).then_some(self.is_terrain());
        self.categorical.or(implied)
    }

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        Path::new("property").spellable(&self.property, true)?;
        let bounds = [
            ("the centre's latitude", self.centre.map(|at| at[0]), -90.0..=90.0),
            ("the centre's longitude", self.centre.map(|at| at[1]), -360.0..=360.0),
            ("the width in km", self.width_km, 1.0..=40_000.0),
            ("the sea level", self.sea_level, 0.0..=1.0),
            ("the peak in metres", self.peak, 1.0..=100_000.0),
            ("the value of black", self.range.map(|range| range[0]), -1e15..=1e15),
            ("the value of white", self.range.map(|range| range[1]), -1e15..=1e15),
        ];
        for (what, value, range) in bounds {
            if let Some(value) = value.filter(|value| !range.contains(value)) {
                let (low, high) = range.into_inner();
                return Err(refuse(format_args!(
                    "{what}, {value}, is not between {low} and {high}"
                )));
            }
        }
        Err(refuse(if self.centre.is_some() != self.width_km.is_some() {
            "placing an image takes both a centre and a width"
        } else if self.range.is_some() && self.has_shore() {
            "give either a range, or a sea level and a peak"
        } else if self.is_terrain() && (self.is_scaled() || self.categorical == Some(false)) {
            "terrain is read as classes, which cannot be scaled or averaged"
        } else if self.is_scaled() && self.categorical == Some(true) {
            "classes take no range, sea level or peak"
        } else if !self.is_terrain() && !self.labels.is_empty() {
            "only terrain takes labels"
        } else {
            return Ok(());
        }))
    }
}
