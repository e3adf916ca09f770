//! A table's text, row by row, with the line of each for messages.

use std::fmt::Display;
use std::io::{Read, Take};

use csv::{Reader, ReaderBuilder, StringRecord};
use hexfolk_terms::Refusal;

use crate::refuse;

/// In bytes. Each cell takes many more than its comma does.
const LONGEST_ROW: u64 = 4 << 20;

pub struct Sheet<'a> {
    text: &'a str,
    rows: Reader<Take<&'a [u8]>>,
}

impl<'a> Sheet<'a> {
    pub fn new(text: &'a str, delimiter: u8) -> Sheet<'a> {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Sheet { text, rows: builder.from_reader(text.as_bytes().take(0)) }
    }

    /// Reads the next row, and says whether there was one. Its cells keep their spaces.
    pub fn next(&mut self, row: &mut StringRecord) -> Result<bool, Refusal> {
        self.rows.get_mut().set_limit(LONGEST_ROW);
        let found = self.rows.read_record(row);
        let cut = self.rows.get_ref().limit() == 0;
        // The reader would take all that follows a stray quote for one cell, and lose those rows.
        let quotes = || self.source(row).iter().filter(|&&byte| byte == b'"').count();
        let spans_lines = row.as_slice().trim_end().contains(['\r', '\n']);
        if spans_lines && quotes() % 2 == 1 {
            return Err(self.refuse(row, "a quote is opened and never closed"));
        }
        if cut {
            return Err(self.refuse(row, format_args!("a row may have {} MB", LONGEST_ROW >> 20)));
        }
        found.map_err(refuse)
    }

    /// Of the latest row.
    fn source(&self, row: &StringRecord) -> &[u8] {
        &self.text.as_bytes()[start(row)..self.rows.position().byte() as usize]
    }

    /// Names the row's line. The reader's own count leaves out the blank lines just before it.
    pub fn refuse(&self, row: &StringRecord, cause: impl Display) -> Refusal {
        let text = self.text.as_bytes();
        let blank = text[start(row)..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n'));
        let before = &text[..start(row) + blank.count()];
        let ends = |end: u8| before.iter().filter(|&&byte| byte == end).count();
        refuse(format_args!("line {}: {cause}", 1 + ends(b'\n').max(ends(b'\r'))))
    }
}

fn start(row: &StringRecord) -> usize {
    row.position().map_or(0, |at| at.byte() as usize)
}

/// The start of a cell, as a message can show it.
pub fn quoted(cell: &str) -> String {
    let shown = String::from_iter(cell.trim().chars().take(40));
    let more = if shown == cell.trim() { "" } else { "…" };
    format!("`{}{more}`", shown.replace(char::is_control, " "))
}
