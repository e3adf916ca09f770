//! Finds a table's header, and with it the delimiter.

use csv::StringRecord;
use hexfolk_terms::Refusal;

use super::sheet::{Sheet, quoted};
use crate::refuse;

/// How many rows of title may come before it.
const DEEPEST: usize = 100;
/// The most headings that a message names.
const LISTED: usize = 12;
const LATITUDE: &[&str] = &["latitude", "lat", "decimallatitude", "y"];
const LONGITUDE: &[&str] = &["longitude", "lon", "lng", "long", "decimallongitude", "x"];
const CELL: &[&str] = &["h3", "h3index", "h3cell", "h3id", "h3address", "cell", "hex", "hexid"];

/// The columns that say where a row is.
#[derive(Clone, Copy)]
pub enum Key {
    Degrees([usize; 2]),
    Cell(usize),
}

pub struct Header {
    pub delimiter: u8,
    pub width: usize,
    pub key: Key,
    pub value: usize,
}

/// A heading without its case, spaces, punctuation or a unit in brackets. The zeros between the
/// letters of UTF-16 stay, so that such a file is refused for what it is.
fn plain(heading: &str) -> String {
    let name = heading.split(['(', '[']).next().unwrap_or_default();
    name.chars()
        .filter(|letter| letter.is_alphanumeric() || *letter == '\0')
        .flat_map(char::to_lowercase)
        .collect()
}

/// The columns with the first of these names that any has.
fn named(headings: &[String], names: &[&str]) -> Vec<usize> {
    let columns =
        |name: &&str| Vec::from_iter((0..headings.len()).filter(|&it| headings[it] == *name));
    names.iter().map(columns).find(|columns| !columns.is_empty()).unwrap_or_default()
}

/// The header is the first row with columns for a place, under any delimiter. The sheet is left
/// at the row after it.
pub fn find<'a>(text: &'a str, column: &str) -> Result<(Sheet<'a>, Header), Refusal> {
    // A title may happen to look like a header, and a wrong delimiter may misplace quotes, so the
    // search goes on past a fault.
    let (mut in_header, mut in_text) = (None, None);
    for delimiter in *b",;\t|" {
        let (mut sheet, mut row) = (Sheet::new(text, delimiter), StringRecord::new());
        for _ in 0..DEEPEST {
            if !sheet.next(&mut row).unwrap_or_else(|refusal| {
                in_text.get_or_insert(refusal);
                false
            }) {
                break;
            }
            match columns(&row, column) {
                Ok(Some((key, value))) => {
                    return Ok((sheet, Header { delimiter, width: row.len(), key, value }));
                }
                Ok(None) => {}
                Err(cause) => _ = in_header.get_or_insert_with(|| sheet.refuse(&row, cause)),
            }
        }
    }
    Err(in_header.unwrap_or_else(|| {
        let more = in_text.map_or(String::new(), |refusal| format!(" (read as CSV, {refusal})"));
        refuse(format_args!("this is not a PNG, a TIFF, or a UTF-8 CSV file whose header has `latitude` and `longitude`, or `h3`{more}"))
    }))
}

fn columns(row: &StringRecord, name: &str) -> Result<Option<(Key, usize)>, String> {
    let only = |columns: &[usize]| match *columns {
        [column] => Ok(column),
        _ => Err(format!("several columns are called {}", quoted(&row[columns[0]]))),
    };
    let headings = Vec::from_iter(row.iter().map(plain));
    let [latitude, longitude, cell] =
        [LATITUDE, LONGITUDE, CELL].map(|names| named(&headings, names));
    let key = if !latitude.is_empty() && !longitude.is_empty() {
        Key::Degrees([only(&latitude)?, only(&longitude)?])
    } else if !cell.is_empty() {
        Key::Cell(only(&cell)?)
    } else {
        return Ok(None);
    };
    let mut value =
        Vec::from_iter((0..row.len()).filter(|&it| row[it].trim().eq_ignore_ascii_case(name)));
    if value.is_empty() {
        value = named(&headings, &[&plain(name)]);
    }
    if value.is_empty() {
        let keys = [latitude, longitude, cell].concat();
        let others = (0..row.len()).filter(|it| !headings[*it].is_empty() && !keys.contains(it));
        let others = Vec::from_iter(others.take(LISTED).map(|it| quoted(&row[it])));
        return Err(format!(
            "there is no column {}; {}",
            quoted(name),
            match &others[..] {
                [] => "the file has only places, and no values".to_owned(),
                [only] => format!("name {only} as the property or the column"),
                _ => format!("name one of {} as the property or the column", others.join(", ")),
            }
        ));
    }
    Ok(Some((key, only(&value)?)))
}
