//! Finds a table's header, and with it the delimiter.

use csv::{Reader, ReaderBuilder, StringRecord, Trim};
use hexfolk_terms::{Path, Refusal};

use super::{Sheet, quoted};
use crate::refuse;

/// How many rows of title may come before it.
const DEEPEST: usize = 100;
const LATITUDE: &[&str] = &["latitude", "lat", "decimallatitude", "y"];
const LONGITUDE: &[&str] = &["longitude", "lon", "lng", "long", "decimallongitude", "x"];
const CELL: &[&str] = &["h3", "h3index", "h3cell", "h3id", "h3address", "cell", "hex", "hexid"];

/// The columns that say where a row is.
#[derive(Clone, Copy)]
pub enum Key {
    Degrees([usize; 2]),
    Cell(usize),
}

pub struct Header<'a> {
    /// At the row after the header.
    pub rows: Reader<&'a [u8]>,
    pub delimiter: u8,
    pub width: usize,
    pub key: Key,
    pub value: usize,
}

/// A heading without its case, spaces, punctuation or a unit in brackets.
fn plain(heading: &str) -> String {
    let name = heading.split(['(', '[']).next().unwrap_or_default();
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The columns with the first of these names that any has.
fn named(row: &StringRecord, names: &[&str]) -> Vec<usize> {
    let headings = Vec::from_iter(row.iter().map(plain));
    let columns = |name: &&str| Vec::from_iter((0..row.len()).filter(|&it| headings[it] == *name));
    names.iter().map(columns).find(|columns| !columns.is_empty()).unwrap_or_default()
}

/// The header is the first row with columns for a place, under any delimiter.
pub fn find<'a>(sheet: Sheet<'a>, column: &str) -> Result<Header<'a>, Refusal> {
    let mut fault = None;
    for delimiter in *b",;\t|" {
        let mut rows = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .trim(Trim::All)
            .from_reader(sheet.0.as_bytes());
        for _ in 0..DEEPEST {
            let Some(Ok(row)) = rows.records().next() else { break };
            match columns(sheet, &row, column) {
                Ok(Some((key, value))) => {
                    return Ok(Header { rows, delimiter, width: row.len(), key, value });
                }
                Ok(None) => {}
                // A title may happen to look like a header, so the search goes on.
                Err(refusal) => fault = fault.or(Some(refusal)),
            }
        }
    }
    Err(fault.unwrap_or_else(|| {
        refuse("this is not a PNG, a TIFF, or a UTF-8 CSV file whose header has `latitude` and `longitude`, or `h3`")
    }))
}

fn columns(sheet: Sheet, row: &StringRecord, name: &str) -> Result<Option<(Key, usize)>, Refusal> {
    let only = |columns: &[usize]| match *columns {
        [column] => Ok(column),
        _ => Err(sheet
            .refuse(row, format_args!("several columns are called {}", quoted(&row[columns[0]])))),
    };
    let [latitude, longitude, cell] = [LATITUDE, LONGITUDE, CELL].map(|names| named(row, names));
    let key = if !latitude.is_empty() && !longitude.is_empty() {
        Key::Degrees([only(&latitude)?, only(&longitude)?])
    } else if !cell.is_empty() {
        Key::Cell(only(&cell)?)
    } else {
        return Ok(None);
    };
    let mut value = Vec::from_iter((0..row.len()).filter(|&it| row[it].eq_ignore_ascii_case(name)));
    if value.is_empty() {
        value = named(row, &[&plain(name)]);
    }
    if value.is_empty() {
        let headings = Vec::from_iter(row.iter().take(40).map(String::from));
        value.push(Path(sheet.line(row)).find("column", name, &headings)?);
    }
    Ok(Some((key, only(&value)?)))
}
