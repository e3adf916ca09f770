//! Bounds on JSON from outside, which takes far more memory than its text does.

use std::iter::Sum;

use serde_json::Value;

use crate::fault::{Fault, quoted};

/// The most bytes in a scenario, a link, or what a link unpacks to.
pub const LARGEST_FILE: usize = 8 << 20;

/// In a scenario. Every edit copies them all.
const MOST_VALUES: usize = 100_000;

/// Well under the depth that can be parsed, so that a save can nest whatever a run holds.
const DEEPEST: usize = 64;

/// In bytes. A name or a phrase is copied into each sentence that it is part of.
const LONGEST_KEY: usize = 200;
const LONGEST_TEXT: usize = 20_000;

/// What each byte of JSON adds to its values, at most. An object takes the memory of a dozen.
const COSTS: [u8; 256] = {
    let mut costs = [0; 256];
    (costs[b',' as usize], costs[b'[' as usize], costs[b'{' as usize]) = (1, 2, 12);
    costs
};

/// The memory that some JSON would take, in values, found without parsing it.
pub(crate) fn cost_of(text: &[u8]) -> usize {
    text.iter().map(|&byte| usize::from(COSTS[usize::from(byte)])).sum()
}

/// The measure of some JSON.
#[derive(Clone, Copy, Default)]
pub(crate) struct Size {
    pub values: usize,
    /// Of its keys and its text.
    pub bytes: usize,
    depth: usize,
}

impl Sum for Size {
    fn sum<I: Iterator<Item = Size>>(parts: I) -> Size {
        parts.fold(Size::default(), |all, one| Size {
            values: all.values + one.values,
            bytes: all.bytes + one.bytes,
            depth: all.depth.max(one.depth),
        })
    }
}

impl Size {
    pub fn of(json: &Value) -> Size {
        let (own, inner): (usize, Size) = match json {
            Value::Object(all) => {
                (all.keys().map(String::len).sum(), all.values().map(Size::of).sum())
            }
            Value::Array(all) => (0, all.iter().map(Size::of).sum()),
            other => (other.as_str().map_or(0, str::len), Size::default()),
        };
        Size { values: inner.values + 1, bytes: inner.bytes + own, depth: inner.depth + 1 }
    }

    pub fn check_depth(self, what: &str) -> Result<(), Fault> {
        match self.depth {
            ..=DEEPEST => Ok(()),
            _ => Err(Fault(format!("{what} is nested more than {DEEPEST} deep"))),
        }
    }

    /// Refuses what is too large for a scenario.
    pub fn check(self) -> Result<(), Fault> {
        if self.values > MOST_VALUES || self.bytes > LARGEST_FILE {
            return Err(Fault(format!(
                "the scenario is over the limit of {MOST_VALUES} values or {} MB",
                LARGEST_FILE >> 20
            )));
        }
        self.check_depth("the scenario")
    }
}

/// Refuses a key or some text that is too long. Only an import's `codes` may be of any length.
pub(crate) fn check_lengths<'a>(json: &'a Value, keys: &mut Vec<&'a str>) -> Result<(), Fault> {
    match json {
        Value::String(text) if text.len() > LONGEST_TEXT && keys.last() != Some(&"codes") => {
            Err(Fault(format!("it is longer than {LONGEST_TEXT} bytes")).within(keys.join(".")))
        }
        Value::Array(items) => items.iter().try_for_each(|item| check_lengths(item, keys)),
        Value::Object(entries) => entries.iter().try_for_each(|(key, value)| {
            if key.len() > LONGEST_KEY {
                let place = [&keys[..], &[&quoted(key)]].concat().join(".");
                return Err(Fault(format!(
                    "{place}: a key can have {LONGEST_KEY} bytes, and no more"
                )));
            }
            keys.push(key);
            check_lengths(value, keys)?;
            keys.pop();
            Ok(())
        }),
        _ => Ok(()),
    }
}
