//! What any kind of file comes to: a value, or none, for each hex.

use hexfolk_terms::{Refusal, figure};

use crate::{Options, refuse};

pub struct Layer {
    pub values: Vec<Option<f64>>,
    /// For terrain, the names of the values.
    pub labels: Vec<String>,
    /// Whether hexes took the commonest value and not the mean.
    pub classes: bool,
    /// The file in a few words: its kind, size and extent.
    pub source: String,
}

impl Layer {
    /// The lowest and highest value, if there are any.
    pub fn range(&self) -> Option<[f64; 2]> {
        let known = || self.values.iter().flatten().copied();
        Some([known().reduce(f64::min)?, known().reduce(f64::max)?])
    }

    pub fn check(&self, options: &Options) -> Result<(), Refusal> {
        let Some([lowest, highest]) = self.range() else {
            return Err(refuse(format_args!("the file has data for no hex ({})", self.source)));
        };
        if let Some(vast) = [lowest, highest].into_iter().find(|value| value.abs() > 1e30) {
            return Err(refuse(format_args!(
                "the value {vast:e} is too large; if it stands for no data, mark it so in the file"
            )));
        }
        // A sea floor alone is a fair layer, as long as it is not meant to make the land.
        let makes_land = options.derive || self.values.iter().all(Option::is_some);
        let heights = options.property.eq_ignore_ascii_case("elevation");
        if highest <= 0.0 && (options.has_shore() || heights && makes_land) {
            return Err(refuse("the file is all sea: no hex is above the sea level"));
        }
        let named =
            |value: f64| value.fract() == 0.0 && (0.0..self.labels.len() as f64).contains(&value);
        match self.values.iter().flatten().find(|&&value| options.is_terrain() && !named(value)) {
            Some(value) => Err(refuse(format_args!(
                "no label names the terrain of the value {value}; give one for each value from 0 to {}",
                figure(highest)
            ))),
            None => Ok(()),
        }
    }
}

/// The mean of some values, or if they are classes the commonest, and of those the lowest.
pub fn summarise(values: &mut [f64], classes: bool) -> Option<f64> {
    // Sorted, so that the order of a file's rows cannot change how the sum rounds.
    values.sort_unstable_by(f64::total_cmp);
    let (&first, &last) = (values.first()?, values.last()?);
    if classes || first == last {
        values.chunk_by(|a, b| a == b).rev().max_by_key(|run| run.len()).map(|run| run[0])
    } else {
        Some(values.iter().map(|value| value / values.len() as f64).sum())
    }
}
