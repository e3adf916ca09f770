//! CSV in which text stays text.

use std::borrow::Cow;

use crate::cell::{Cell, Digits};

/// Records, one after another.
pub(crate) struct Table {
    writer: csv::Writer<Vec<u8>>,
    record: csv::ByteRecord,
}

impl Default for Table {
    fn default() -> Table {
        Table { writer: csv::Writer::from_writer(Vec::new()), record: csv::ByteRecord::new() }
    }
}

impl Table {
    /// Every record has as many cells as the first.
    pub fn add<'a>(&mut self, cells: impl Iterator<Item = Cell<'a>>) {
        let (Table { writer, record }, mut digits) = (self, Digits::default());
        record.clear();
        for cell in cells {
            match cell {
                Cell::Empty => record.push_field(b""),
                Cell::Text(text) => record.push_field(inert(text).as_bytes()),
                Cell::Number(number) => record.push_field(digits.of(number).as_bytes()),
            }
        }
        writer.write_byte_record(record).expect("memory can be written to");
    }

    pub fn finish(self) -> String {
        let bytes = self.writer.into_inner().expect("memory can be written to");
        String::from_utf8(bytes).expect("every cell was text")
    }
}

/// One record, with its line's end.
pub fn line<T: AsRef<str>>(cells: &[T]) -> String {
    let mut table = Table::default();
    table.add(cells.iter().map(|cell| Cell::Text(cell.as_ref())));
    table.finish()
}

/// A spreadsheet would run text that begins like a formula.
fn inert(cell: &str) -> Cow<'_, str> {
    let runs =
        cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    if runs && !cell.parse().is_ok_and(f64::is_finite) {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}

/// Empty unless it is finite, which is what every table reader takes for a missing value.
pub fn number(value: f64) -> String {
    if value.is_finite() { value.to_string() } else { String::new() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_a_spreadsheet_would_run_is_marked_and_numbers_are_not() {
        assert_eq!(
            line(&["=1+1", " @x", "-2.5", "-inf", "a,\"b\"", "+A1"]),
            "'=1+1,' @x,-2.5,'-inf,\"a,\"\"b\"\"\",'+A1\n"
        );
    }
}
