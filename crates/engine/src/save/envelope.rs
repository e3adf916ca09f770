//! A save's first line, and the deflated JSON after it.

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::fault::Fault;

const MAGIC: &str = "hexfolk-save";

/// Each brings a save's JSON up from one format to the next, beginning with the first. A change to
/// the shape of a state or a scenario that older saves cannot be read as adds one here.
const MIGRATIONS: [fn(&mut Value); 0] = [];

const FORMAT: usize = 1 + MIGRATIONS.len();

/// The most bytes in a save, and in its JSON.
pub const LARGEST_SAVE: usize = 64 << 20;
const LARGEST_JSON: usize = 128 << 20;

/// A value takes far more memory than its text, and an object more again, so these are bounded too.
const MOST_VALUES: usize = 12_000_000;
const VALUES_IN_AN_OBJECT: usize = 12;

/// Whether a file is a save, or the beginning of one.
pub fn is_save(file: &[u8]) -> bool {
    !file.is_empty() && MAGIC.bytes().zip(file).all(|(magic, &byte)| magic == byte)
}

fn is_too_large(json: &[u8]) -> bool {
    let cost = |byte: &u8| match byte {
        b',' => 1,
        b'[' => 2,
        b'{' => VALUES_IN_AN_OBJECT,
        _ => 0,
    };
    json.len() > LARGEST_JSON || json.iter().map(cost).sum::<usize>() > MOST_VALUES
}

/// It is refused if it could not be opened again.
pub(super) fn seal(json: &str) -> Result<Vec<u8>, Fault> {
    let body = (!is_too_large(json.as_bytes())).then(|| compress_to_vec_zlib(json.as_bytes(), 2));
    let head = |body: &[u8]| format!("{MAGIC} {FORMAT} {} {:016x}\n", body.len(), xxh3_64(body));
    let file = body.map(|body| [head(&body).as_bytes(), &body].concat());
    file.filter(|file| file.len() <= LARGEST_SAVE).ok_or_else(|| {
        Fault("this run is too large for a save; its link still holds it".to_owned())
    })
}

pub(super) fn unseal(file: &[u8]) -> Result<Value, Fault> {
    let refuse = |cause: &str| Fault(format!("this save {cause}"));
    let altered = || refuse("has been altered or damaged since it was made");
    if file.len() > LARGEST_SAVE {
        return Err(refuse(&format!("is over the limit of {} MB", LARGEST_SAVE >> 20)));
    }
    let end = file.iter().position(|&byte| byte == b'\n');
    let (head, body) = file.split_at(1 + end.ok_or_else(|| refuse("has been cut short"))?);
    let head = str::from_utf8(head).map_err(|_| altered())?;
    let words: Vec<_> = head.split_ascii_whitespace().collect();
    let number = |index: usize| words.get(index)?.parse::<usize>().ok().filter(|&n| n > 0);
    let format = number(1).ok_or_else(altered)?;
    if format > FORMAT {
        return Err(refuse(&format!(
            "is in format {format}, and this Hexfolk reads up to format {FORMAT}; open it with a newer one"
        )));
    }
    let length = number(2).ok_or_else(altered)?;
    if body.len() < length {
        return Err(refuse(&format!(
            "has been cut short: it has {} of its {length} bytes",
            body.len()
        )));
    }
    if body.len() > length || words[3..] != [format!("{:016x}", xxh3_64(body))] {
        return Err(altered());
    }
    let swollen = || {
        refuse(&format!(
            "unpacks to more than the limit of {} MB or {} million values",
            LARGEST_JSON >> 20,
            MOST_VALUES / 1_000_000
        ))
    };
    let text = decompress_to_vec_zlib_with_limit(body, LARGEST_JSON).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput { swollen() } else { altered() }
    })?;
    if is_too_large(&text) {
        return Err(swollen());
    }
    let mut json = crate::json::parse(str::from_utf8(&text).map_err(|_| altered())?)?;
    MIGRATIONS[format - 1..].iter().for_each(|migrate| migrate(&mut json));
    Ok(json)
}
