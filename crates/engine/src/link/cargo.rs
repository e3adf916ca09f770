//! A link's `with`: its commands and scenario file as JSON, in zlib, in URL-safe Base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde_json::{Map, Value, json};

use super::Link;
use crate::command::Stamped;
use crate::fault::Fault;
use crate::json::{parse, read};
use crate::scenario::{Source, text_of};
use crate::size::LARGEST_FILE;

pub(super) fn pack(link: &Link) -> Option<String> {
    let mut cargo = Map::new();
    if let Source::File(file) = &link.scenario {
        cargo.insert("scenario".to_owned(), file.clone());
    }
    if !link.commands.is_empty() {
        cargo.insert("commands".to_owned(), link.commands.iter().map(Stamped::to_json).collect());
    }
    (!cargo.is_empty()).then(|| {
        URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(Value::Object(cargo).to_string().as_bytes(), 9))
    })
}

pub(super) fn unpack(text: &str, link: &mut Link) -> Result<(), Fault> {
    let packed = URL_SAFE_NO_PAD.decode(text).map_err(|_| damaged())?;
    let bytes = decompress_to_vec_zlib_with_limit(&packed, LARGEST_FILE).map_err(|error| {
        match error.status {
            TINFLStatus::HasMoreOutput => {
                Fault(format!("it unpacks to more than the limit of {} MB", LARGEST_FILE >> 20))
            }
            _ => damaged(),
        }
    })?;
    let Value::Object(mut cargo) = parse(text_of(&bytes)?)? else { return Err(damaged()) };
    if let Some(file) = cargo.remove("scenario") {
        link.scenario = Source::File(file);
    }
    if let Some(commands) = cargo.get("commands") {
        link.commands.extend(Stamped::list(commands)?);
    }
    Ok(())
}

impl Stamped {
    pub(crate) fn to_json(&self) -> Value {
        json!([self.step, self.command])
    }

    /// Reads an array of what [`Stamped::to_json`] gives.
    pub(crate) fn list(json: &Value) -> Result<Vec<Stamped>, Fault> {
        let stamped = |pair: &Value| match pair.as_array().map(Vec::as_slice) {
            Some([step, command]) => Ok(Stamped { step: read(step)?, command: command.clone() }),
            _ => Err(damaged()),
        };
        json.as_array().ok_or_else(damaged)?.iter().map(stamped).collect()
    }
}

fn damaged() -> Fault {
    Fault("it is damaged or has been cut short; copy the whole link again".to_owned())
}
