//! Reading JSON, with messages for people who have never seen the Rust types behind it.

use hexfolk_formula::closest;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::fault::{Fault, quoted};
use crate::reader::{Misread, Reader};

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

pub(crate) fn parse(text: &str) -> Result<Value, Fault> {
    serde_json::from_str(text).map_err(|error| Fault(format!("this is not valid JSON: {error}")))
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
