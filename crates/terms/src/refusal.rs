//! Why a scenario or a command is refused, and the checks that lead there.

use std::fmt;
use std::ops::RangeInclusive;

use hexfolk_formula::{Formula, Scope, Vocabulary, closest, is_name};

use crate::text::Text;

/// Indexes are stored as bytes, with room for a few marks.
const MOST_ENTRIES: usize = 200;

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
pub struct Path(pub String);

impl Path {
    /// A path of one or more keys.
    pub fn new(path: &str) -> Path {
        Path(path.to_owned())
    }

    /// The path of a key under this one.
    pub fn at(&self, key: &str) -> Path {
        Path(format!("{}.{key}", self.0))
    }

    /// The path of an entry of this array.
    pub fn nth(&self, index: usize) -> Path {
        Path(format!("{}[{index}]", self.0))
    }

    /// Refuses the value here.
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

    /// The whole number under `key`, if it is in range.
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

    /// Checks how many entries there are here.
    pub fn at_most(&self, count: usize, most: usize) -> Result<(), Refusal> {
        if count <= most {
            return Ok(());
        }
        Err(self.refuse(format_args!("there are {count} entries, and the limit is {most}")))
    }

    /// Checks the names of the collection here.
    pub fn distinct(&self, names: Vec<String>) -> Result<Vec<String>, Refusal> {
        self.at_most(names.len(), MOST_ENTRIES)?;
        for (index, name) in names.iter().enumerate() {
            if self.find("", name, &names)? != index {
                return Err(
                    self.refuse(format_args!("`{name}` is named twice; names ignore letter case"))
                );
            }
        }
        Ok(names)
    }

    /// Checks a name that formulas will use, given whether it was still `free` there.
    pub fn spellable(&self, name: &str, free: bool) -> Result<(), Refusal> {
        match (is_name(name), free) {
            (true, true) => Ok(()),
            (false, _) => Err(self.refuse(format_args!(
                "formulas could not spell `{name}`; use letters, digits and `_`"
            ))),
            (_, false) => Err(self.refuse(format_args!(
                "`{name}` already means something in formulas; pick another name"
            ))),
        }
    }

    /// Checks the formula here. Its path keys its draws.
    pub fn formula(
        &self,
        text: &Text,
        scope: Option<Scope>,
        vocabulary: &Vocabulary,
    ) -> Result<Formula, Refusal> {
        Formula::new(&text.0, &self.0, scope, vocabulary).map_err(|error| self.refuse(error))
    }

    /// The `#rrggbb` here, as a number.
    pub fn colour(&self, text: &str) -> Result<u32, Refusal> {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_hexdigit()));
        let colour = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        colour.ok_or_else(|| {
            self.refuse(format_args!("`{text}` is not a colour; write one such as `#d55e00`"))
        })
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
