//! One value of a collection's member, and how its number is spelt in both CSV and JSON.

/// One member's value of one name.
#[derive(Clone, Copy)]
pub(crate) enum Cell<'a> {
    Empty,
    Text(&'a str),
    /// It is finite.
    Number(f64),
}

/// Room for one number at a time.
#[derive(Default)]
pub(crate) struct Digits {
    whole: itoa::Buffer,
    fractional: zmij::Buffer,
}

impl Digits {
    /// The fewest that read back as a finite number.
    pub fn of(&mut self, value: f64) -> &str {
        if value == value as i64 as f64 {
            self.whole.format(value as i64)
        } else if value.fract() != 0.0 && value == f64::from(value as f32) {
            // What is stored in 32 bits would otherwise read 0.30000001192092896.
            self.fractional.format_finite(value as f32)
        } else {
            self.fractional.format_finite(value)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_has_no_more_digits_than_it_was_stored_with() {
        let numbers = [-0.0, -12.0, 3e9, f64::from(0.3_f32), 0.1 + 0.2, 2.5e-9, 1e30];
        assert_eq!(
            numbers.map(|number| Digits::default().of(number).to_owned()),
            ["0", "-12", "3000000000", "0.3", "0.30000000000000004", "2.5e-9", "1e+30"]
        );
    }
}
