//! Reading JSON, with messages for people who have never seen the Rust types behind it.

use hexfolk_formula::closest;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::distinct::Distinct;
use crate::fault::{Fault, quoted};
use crate::reader::{Misread, Reader};
use crate::size::cost_of;

const PLAIN_WORDS: [(&str, &str); 11] = [
    ("expected f64", "expected a number"),
    ("expected u32", "expected a whole number, 0 or more"),
    ("expected u64", "expected a whole number, 0 or more"),
    ("expected i32", "expected a whole number"),
    ("expected f32", "expected a number"),
    ("expected a sequence", "expected an array"),
    ("invalid type: sequence", "found an array"),
    ("invalid type: map", "found an object"),
    ("invalid type:", "found"),
    ("invalid value:", "found"),
    ("missing field", "it needs a value for"),
];

/// As [`cost_of`] counts them: twice what the longest log of ordinary commands takes.
const MOST_VALUES: usize = 4_000_000;

pub(crate) fn parse(text: &str) -> Result<Value, Fault> {
    if cost_of(text.as_bytes()) > MOST_VALUES {
        return Err(Fault(format!(
            "it is over the limit of {} million values",
            MOST_VALUES / 1_000_000
        )));
    }
    serde_json::from_str(text).map_err(|error| invalid(text, &error))
}

/// The same for what someone has typed, where a key that is there twice would lose one of its values.
pub(crate) fn parse_typed(text: &str) -> Result<Value, Fault> {
    let json = parse(text)?;
    serde_json::from_str::<Distinct>(text).map_err(|error| Fault(error.to_string()))?;
    Ok(json)
}

/// With the text from its place on, since serde's words alone do not show a comment or a curly quote.
fn invalid(text: &str, error: &serde_json::Error) -> Fault {
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let place =
        line.char_indices().map(|(place, _)| place).take_while(|&place| place < error.column());
    let rest = line[place.last().unwrap_or(0)..].trim_end();
    let hint = match rest.chars().next() {
        _ if error.is_eof() => "; it may have been cut short, or lack a `}`".to_owned(),
        Some('/' | '#') => "; JSON has no comments".to_owned(),
        Some('\'' | '“' | '”' | '‘' | '’') => {
            "; text goes in straight double quotes".to_owned()
        }
        Some(_) => format!(", at {}", quoted(rest)),
        None => String::new(),
    };
    Fault(format!("this is not valid JSON: {error}{hint}"))
}

pub(crate) fn read<T: DeserializeOwned>(value: &Value) -> Result<T, Fault> {
    T::deserialize(Reader(value)).map_err(|Misread(failure)| reword(&failure.0, &failure.1))
}

fn reword(path: &str, message: &str) -> Fault {
    let unknown = [("unknown field `", "key"), ("unknown variant `", "value")]
        .into_iter()
        .find_map(|(opening, what)| {
            let (word, known) = message.strip_prefix(opening)?.rsplit_once("`, expected ")?;
            Some(Fault::unknown(
                what,
                word,
                &known.split('`').skip(1).step_by(2).collect::<Vec<_>>(),
            ))
        });
    let plain = || {
        Fault(
            PLAIN_WORDS
                .iter()
                .fold(message.to_owned(), |message, (serde, ours)| message.replace(serde, ours)),
        )
    };
    let fault = unknown.unwrap_or_else(plain);
    if path.is_empty() { fault } else { fault.within(path) }
}

/// Applies a JSON merge patch to the value at `path`.
///
/// Removing a key that is absent does nothing, so a slip in its name would go unseen: it is refused.
pub(crate) fn merge(target: &mut Value, patch: &Value, path: &str) -> Result<(), Fault> {
    check_removals(target, patch, path)?;
    json_patch::merge(target, patch);
    Ok(())
}

fn check_removals(target: &Value, patch: &Value, path: &str) -> Result<(), Fault> {
    let (Some(target), Some(patch)) = (target.as_object(), patch.as_object()) else {
        return Ok(());
    };
    for (key, change) in patch {
        let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
        match (target.get(key), change) {
            (Some(inner), _) => check_removals(inner, change, &path)?,
            (None, Value::Null) => {
                if let Some(near) = closest(key, target.keys().map(String::as_str)) {
                    return Err(Fault(format!(
                        "there is no {} to remove; did you mean `{near}`?",
                        quoted(key)
                    ))
                    .within(path));
                }
            }
            (None, _) => {}
        }
    }
    Ok(())
}

/// The merge patch that turns `old` into `new`, unless they are the same. As everywhere in a
/// scenario, 1.0 is the same as 1.
pub(crate) fn difference(old: &Value, new: &Value) -> Option<Value> {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            let removed = old
                .keys()
                .filter(|key| !new.contains_key(*key))
                .map(|key| (key.clone(), Value::Null));
            let changed = new.iter().filter_map(|(key, value)| {
                Some((key.clone(), difference(old.get(key).unwrap_or(&Value::Null), value)?))
            });
            let patch: serde_json::Map<_, _> = removed.chain(changed).collect();
            (!patch.is_empty()).then(|| patch.into())
        }
        (Value::Array(a), Value::Array(b)) => {
            let same =
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| difference(a, b).is_none());
            (!same).then(|| new.clone())
        }
        (Value::Number(a), Value::Number(b)) if a.as_f64() == b.as_f64() => None,
        _ => (old != new).then(|| new.clone()),
    }
}
