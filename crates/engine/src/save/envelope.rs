//! A save's first line, and the deflated JSON after it.

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::fault::Fault;
use crate::size::cost_of;

const MAGIC: &str = "hexfolk-save";

/// Each brings a save's JSON up from one format to the next, beginning with the first. A change to
/// the shape of a state or a scenario that older saves cannot be read as adds one here.
const MIGRATIONS: [fn(&mut Value); 0] = [];

const FORMAT: usize = 1 + MIGRATIONS.len();

/// The most bytes in a save, and in its JSON.
pub const LARGEST_SAVE: usize = 64 << 20;
pub(super) const LARGEST_JSON: usize = 128 << 20;

/// As [`cost_of`] counts them.
const MOST_VALUES: usize = 20_000_000;

/// Whether a file is a save, or the beginning of one.
pub fn is_save(file: &[u8]) -> bool {
    !file.is_empty() && MAGIC.bytes().zip(file).all(|(magic, &byte)| magic == byte)
}

fn limits() -> String {
    format!("the limit of {} MB or {} million values", LARGEST_JSON >> 20, MOST_VALUES / 1_000_000)
}

pub(super) fn too_large() -> Fault {
    Fault(format!(
        "this run is too large for a save, which would be over {} MB or unpack to more than {}; share its link instead",
        LARGEST_SAVE >> 20,
        limits()
    ))
}

/// None if it is too large to be opened again.
pub(super) fn seal(json: &[u8]) -> Option<Vec<u8>> {
    let body = (cost_of(json) <= MOST_VALUES).then(|| compress_to_vec_zlib(json, 1))?;
    let head = format!("{MAGIC} {FORMAT} {} {:016x}\n", body.len(), xxh3_64(&body));
    Some([head.as_bytes(), &body].concat()).filter(|file| file.len() <= LARGEST_SAVE)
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
    let swollen = || refuse(&format!("unpacks to more than {}", limits()));
    let text = decompress_to_vec_zlib_with_limit(body, LARGEST_JSON).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput { swollen() } else { altered() }
    })?;
    if cost_of(&text) > MOST_VALUES {
        return Err(swollen());
    }
    let mut json = serde_json::from_str(str::from_utf8(&text).map_err(|_| altered())?)
        .map_err(|_| altered())?;
    MIGRATIONS[format - 1..].iter().for_each(|migrate| migrate(&mut json));
    Ok(json)
}
