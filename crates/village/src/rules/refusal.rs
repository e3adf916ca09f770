//! Why a scenario or a command is refused, and the checks that lead there.

use std::fmt;
use std::ops::RangeInclusive;

use hexfolk_formula::closest;

/// One message, which names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

/// The dotted path of a value in the scenario.
#[derive(Clone, Debug)]
pub(crate) struct Path(pub String);

impl Path {
    pub fn root() -> Path {
        Path("village".to_owned())
    }

    pub fn at(&self, key: &str) -> Path {
        Path(format!("{}.{key}", self.0))
    }

    pub fn nth(&self, index: usize) -> Path {
        Path(format!("{}[{index}]", self.0))
    }

    pub fn refuse(&self, cause: impl fmt::Display) -> Refusal {
        Refusal(format!("{}: {cause}", self.0))
    }

    /// The value under `key`, if it is in range.
    pub fn number(
        &self,
        key: &str,
        value: f32,
        range: RangeInclusive<f32>,
    ) -> Result<f32, Refusal> {
        if range.contains(&value) {
            return Ok(value + 0.0);
        }
        Err(self.at(key).refuse(format_args!(
            "{value} is not between {} and {}",
            range.start(),
            range.end()
        )))
    }

    pub fn whole(&self, key: &str, value: u32, range: RangeInclusive<u32>) -> Result<u32, Refusal> {
        if range.contains(&value) {
            return Ok(value);
        }
        Err(self.at(key).refuse(format_args!(
            "{value} is not between {} and {}",
            range.start(),
            range.end()
        )))
    }

    pub fn at_most(&self, count: usize, most: usize) -> Result<(), Refusal> {
        if count <= most {
            return Ok(());
        }
        Err(self.refuse(format_args!("there are {count} entries, and the limit is {most}")))
    }

    /// The index of `name` among the names of one kind of thing, in any letter case.
    pub fn find(&self, what: &str, name: &str, names: &[String]) -> Result<usize, Refusal> {
        let wanted = name.to_lowercase();
        names.iter().position(|known| known.to_lowercase() == wanted).ok_or_else(|| {
            let hint = match closest(name, names.iter().map(String::as_str)) {
                Some(near) => format!("did you mean `{near}`?"),
                None if names.is_empty() => "there are none".to_owned(),
                None => format!("there are `{}`", names.join("`, `")),
            };
            self.refuse(format_args!("there is no {what} `{name}`; {hint}"))
        })
    }
}
