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
use crate::scenario::{LARGEST_FILE, Source, text_of};

pub(super) fn pack(link: &Link) -> Option<String> {
    let mut cargo = Map::new();
    if let Source::File(file) = &link.scenario {
        cargo.insert("scenario".to_owned(), file.clone());
    }
    if !link.commands.is_empty() {
        cargo.insert(
            "commands".to_owned(),
            link.commands.iter().map(|stamped| json!([stamped.step, stamped.command])).collect(),
        );
    }
    (!cargo.is_empty()).then(|| {
        URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(Value::Object(cargo).to_string().as_bytes(), 9))
    })
}

pub(super) fn unpack(text: &str, link: &mut Link) -> Result<(), Fault> {
    let damaged =
        || Fault("it is damaged or has been cut short; copy the whole link again".to_owned());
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
    let Value::Array(commands) = cargo.remove("commands").unwrap_or(json!([])) else {
        return Err(damaged());
    };
    for mut pair in commands {
        let Some([step, command]) = pair.as_array_mut().map(Vec::as_mut_slice) else {
            return Err(damaged());
        };
        link.commands.push(Stamped { step: read(step)?, command: command.take() });
    }
    Ok(())
}
