//! Colouring hexes by any values, at either scale.

use std::rc::Rc;

use crate::Colour;

/// A value for each hex, and the ramp that colours them.
#[derive(Clone, Debug)]
pub struct Tint {
    /// By cell. A hex whose value is missing or not a number is left unpainted.
    pub values: Rc<Vec<f64>>,
    /// The values at the two ends of the ramp.
    pub range: [f64; 2],
    /// As `0xrrggbb`, evenly spaced over the range.
    pub colours: Vec<u32>,
}

/// Values are compared by address, since this is asked on every frame.
impl PartialEq for Tint {
    fn eq(&self, other: &Tint) -> bool {
        Rc::ptr_eq(&self.values, &other.values)
            && (self.range, &self.colours) == (other.range, &other.colours)
    }
}

impl Tint {
    pub(crate) fn colour(&self, cell: usize) -> Option<Colour> {
        let value = self.values.get(cell).filter(|value| !value.is_nan())?;
        let ([low, high], last) = (self.range, self.colours.len().checked_sub(1)?);
        let along = ((value - low) / (high - low)).clamp(0.0, 1.0) as f32 * last as f32;
        let [from, to] = [0, 1].map(|next| self.colours[(along as usize + next).min(last)]);
        Some(Colour::rgb(from).mix(Colour::rgb(to), along.fract()))
    }
}
