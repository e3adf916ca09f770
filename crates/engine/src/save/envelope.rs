//! A save's first line, and the deflated JSON after it.

use hexfolk_terms::pause;
use miniz_oxide::DataFormat;
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};
use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{MZFlush, MZStatus};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::PIECE;
use crate::fault::Fault;
use crate::size::cost_of;

const MAGIC: &str = "hexfolk-save";

/// Each brings a save's JSON up from one format to the next, beginning with the first. A change to
/// the shape of a state or a scenario that older saves cannot be read as adds one here.
const MIGRATIONS: [fn(&mut Value); 0] = [];

const FORMAT: usize = 1 + MIGRATIONS.len();

/// The most bytes in a save, and in its JSON.
pub const LARGEST_SAVE: usize = 64 << 20;
const LARGEST_JSON: usize = 128 << 20;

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

fn refuse(cause: &str) -> Fault {
    Fault(format!("this save {cause}"))
}

pub(super) fn altered() -> Fault {
    refuse("has been altered or damaged since it was made")
}

/// The size of the JSON that has gone by.
#[derive(Default)]
struct Tally {
    bytes: usize,
    values: usize,
}

impl Tally {
    /// Whether it is still within the limits.
    fn admits(&mut self, text: &[u8]) -> bool {
        self.bytes += text.len();
        self.values += cost_of(text);
        self.bytes <= LARGEST_JSON && self.values <= MOST_VALUES
    }
}

/// A save while its JSON is put in. It is refused once it is too large to be opened again.
pub(super) struct Envelope {
    compressor: Box<CompressorOxide>,
    body: Vec<u8>,
    tally: Tally,
}

impl Envelope {
    pub fn new() -> Envelope {
        let mut compressor = Box::<CompressorOxide>::default();
        compressor.set_format_and_level(DataFormat::Zlib, 1);
        Envelope { compressor, body: Vec::new(), tally: Tally::default() }
    }

    pub async fn add(&mut self, json: &[u8]) -> Result<(), Fault> {
        for piece in json.chunks(PIECE) {
            self.tally.admits(piece).then_some(()).ok_or_else(too_large)?;
            self.deflate(piece, TDEFLFlush::None);
            pause().await;
        }
        Ok(())
    }

    pub fn seal(mut self) -> Result<Vec<u8>, Fault> {
        self.deflate(&[], TDEFLFlush::Finish);
        let head = format!("{MAGIC} {FORMAT} {} {:016x}\n", self.body.len(), xxh3_64(&self.body));
        let file = [head.as_bytes(), &self.body].concat();
        Some(file).filter(|file| file.len() <= LARGEST_SAVE).ok_or_else(too_large)
    }

    fn deflate(&mut self, json: &[u8], flush: TDEFLFlush) {
        compress_to_output(&mut self.compressor, json, flush, |bytes| {
            self.body.extend_from_slice(bytes);
            true
        });
    }
}

/// A save's JSON, in the present format.
pub(super) async fn unseal(file: &[u8]) -> Result<Vec<u8>, Fault> {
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
    // It is measured first. Growing to fit would copy it again and again, in one go each time.
    let mut tally = Tally::default();
    unpack(body, &mut |piece| tally.admits(piece)).await?;
    let mut text = Vec::with_capacity(tally.bytes);
    let mut keep = |piece: &[u8]| {
        text.extend_from_slice(piece);
        true
    };
    unpack(body, &mut keep).await?;
    for migrate in &MIGRATIONS[format - 1..] {
        let mut json = serde_json::from_slice(&text).map_err(|_| altered())?;
        migrate(&mut json);
        text = json.to_string().into_bytes();
    }
    Ok(text)
}

/// Inflates it piece by piece, for as long as `admits` takes them.
async fn unpack(mut body: &[u8], admits: &mut dyn FnMut(&[u8]) -> bool) -> Result<(), Fault> {
    let (mut state, mut piece) = (InflateState::new_boxed(DataFormat::Zlib), vec![0; PIECE]);
    loop {
        let step = inflate(&mut state, body, &mut piece, MZFlush::None);
        body = &body[step.bytes_consumed..];
        if !admits(&piece[..step.bytes_written]) {
            return Err(refuse(&format!("unpacks to more than {}", limits())));
        }
        match step.status {
            Ok(MZStatus::Ok) => pause().await,
            Ok(MZStatus::StreamEnd) => return Ok(()),
            _ => return Err(altered()),
        }
    }
}
