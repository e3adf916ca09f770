//! A save's JSON, gone over once to find its parts. As a tree of values it would take many times
//! the memory of its text, so its arrays stay text until they are read.

use std::collections::BTreeMap;
use std::mem::{replace, take};

use hexfolk_terms::{Saved, Task, pause};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Deserializer, Value};

use super::PIECE;
use super::envelope::altered;
use super::unpack::{LONGEST_ARRAY, Unpacker};
use crate::fault::Fault;

/// Objects that lie deeper than this are parsed in one go. No long list does.
const DEEPEST: usize = 8;

pub(super) enum Outline<'a> {
    Object(BTreeMap<String, Outline<'a>>),
    /// Runs of its items, each of about a [`PIECE`], and how many items there are.
    Array(Vec<&'a [u8]>, usize),
    Other(Value),
}

impl<'a> Outline<'a> {
    /// None unless it is JSON.
    pub async fn of(text: &'a [u8]) -> Option<Outline<'a>> {
        let mut rest = Rest(text);
        rest.outline(0).await.filter(|_| rest.0.trim_ascii().is_empty())
    }

    /// Takes out an entry. One that is missing is null.
    pub fn take(&mut self, key: &str) -> Outline<'a> {
        match self {
            Outline::Object(entries) => entries.remove(key),
            _ => None,
        }
        .unwrap_or(Outline::Other(Value::Null))
    }

    pub fn is_object(&self) -> bool {
        matches!(self, Outline::Object(_))
    }

    pub fn json(self) -> Result<Value, Fault> {
        match self {
            Outline::Object(entries) => {
                entries.into_iter().map(|(key, value)| Ok((key, value.json()?))).collect()
            }
            Outline::Array(runs, _) => {
                let text = [b"[", &runs.join(&b',')[..], b"]"].concat();
                Rest(&text).value().ok_or_else(altered)
            }
            Outline::Other(json) => Ok(json),
        }
    }
}

impl Saved for Outline<'_> {
    fn set_aside(&mut self, keys: &[&str]) -> Vec<Self> {
        match (self, keys) {
            (Outline::Object(entries), [key, keys @ ..]) => {
                entries.get_mut(*key).map(|inner| inner.set_aside(keys)).unwrap_or_default()
            }
            // One that is too long stays whole, to be refused.
            (Outline::Array(runs, ..=LONGEST_ARRAY), []) => {
                take(runs).into_iter().map(|run| Outline::Array(vec![run], 0)).collect()
            }
            (column @ Outline::Object(_), []) => {
                vec![replace(column, Outline::Array(Vec::new(), 0))]
            }
            _ => Vec::new(),
        }
    }

    fn read<T: DeserializeOwned>(self) -> Result<T, String> {
        let json = self.json().map_err(|fault| fault.0)?;
        T::deserialize(Unpacker::Json(&json)).map_err(|error| error.to_string())
    }
}

/// The text that is still to be gone over.
struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    fn outline(&mut self, depth: usize) -> Task<'_, Option<Outline<'a>>> {
        Task::new(async move {
            if depth < DEEPEST && self.skips(b'{') {
                self.object(depth).await
            } else if self.skips(b'[') {
                self.array().await
            } else {
                self.value().map(Outline::Other)
            }
        })
    }

    async fn object(&mut self, depth: usize) -> Option<Outline<'a>> {
        let (mut entries, mut paused_at) = (BTreeMap::new(), self.0.len());
        while !self.skips(b'}') {
            (entries.is_empty() || self.skips(b',')).then_some(())?;
            let key = self.value().filter(|_| self.skips(b':'))?;
            entries.insert(key, self.outline(depth + 1).await?);
            if paused_at - self.0.len() >= PIECE {
                paused_at = self.0.len();
                pause().await;
            }
        }
        Some(Outline::Object(entries))
    }

    async fn array(&mut self) -> Option<Outline<'a>> {
        let (mut runs, mut count) = (Vec::new(), 0);
        let (mut run, mut more) = (self.0, !self.skips(b']'));
        while more {
            self.value::<IgnoredAny>()?;
            count += 1;
            let items = &run[..run.len() - self.0.len()];
            more = !self.skips(b']');
            (!more || self.skips(b',')).then_some(())?;
            if !more || items.len() >= PIECE {
                runs.push(items);
                run = self.0;
                pause().await;
            }
        }
        Some(Outline::Array(runs, count))
    }

    /// Whether this mark came next.
    fn skips(&mut self, mark: u8) -> bool {
        let after = self.0.trim_ascii_start().strip_prefix(&[mark]);
        after.map(|after| self.0 = after).is_some()
    }

    fn value<T: Deserialize<'a>>(&mut self) -> Option<T> {
        let mut values = Deserializer::from_slice(self.0).into_iter();
        let value = values.next()?.ok();
        self.0 = &self.0[values.byte_offset()..];
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(text: &str) -> Option<Outline<'_>> {
        Task::new(Outline::of(text.as_bytes())).finish()
    }

    #[test]
    fn it_reads_just_what_a_json_parser_does() {
        let deep = format!("{}[1]{}", r#"{"a":"#.repeat(20), "}".repeat(20));
        let texts = [
            r#" { "a" : [ 1 , "],\"" , { "b" : [ ] } ] , "c" : { } , "d":[],"e":-2.5e3 } "#,
            r#"{"a":1,"a":null}"#,
            &deep,
            "7",
            "",
            "[1,]",
            "[,1]",
            "[1 2]",
            "[1",
            "[1e999]",
            r#"{"a":1,}"#,
            r#"{"a":1 "b":2}"#,
            r#"{"a" 1}"#,
            "{1:1}",
            "{} x",
        ];
        for text in texts {
            let ours = outline(text).and_then(|outline| outline.json().ok());
            assert_eq!(ours, serde_json::from_str(text).ok(), "{text}");
        }
    }

    #[test]
    fn a_long_list_that_is_set_aside_comes_back_in_pieces() {
        let numbers = Vec::from_iter(0..100_000_u32);
        let text = serde_json::json!({ "a": { "long": numbers, "short": [1] } }).to_string();
        let mut whole = outline(&text).unwrap();
        assert_eq!(whole.set_aside(&["a", "short"]).len(), 1);
        let pieces = whole.set_aside(&["a", "long"]).into_iter();
        let pieces = Vec::from_iter(pieces.map(|piece| piece.read::<Vec<u32>>().unwrap()));
        assert!(pieces.len() > 2 && pieces.concat() == numbers);
        assert_eq!(whole.json().unwrap().to_string(), r#"{"a":{"long":[],"short":[]}}"#);
    }
}
