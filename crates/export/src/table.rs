//! CSV in which text stays text.

use std::borrow::Cow;

/// Records, one after another.
pub struct Table(csv::Writer<Vec<u8>>);

impl Default for Table {
    fn default() -> Table {
        Table(csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new()))
    }
}

impl Table {
    /// Every record has as many cells as the first.
    pub fn add<T: AsRef<str>>(&mut self, cells: &[T]) {
        let written = self.0.write_record(cells.iter().map(|cell| inert(cell.as_ref())));
        written.expect("memory can be written to");
    }

    pub fn finish(self) -> String {
        let bytes = self.0.into_inner().expect("memory can be written to");
        String::from_utf8(bytes).expect("every cell was text")
    }
}

/// One record, with its line's end.
pub fn line<T: AsRef<str>>(cells: &[T]) -> String {
    let mut table = Table::default();
    table.add(cells);
    table.finish()
}

/// A spreadsheet would run text that begins like a formula.
fn inert(cell: &str) -> Cow<'_, [u8]> {
    let runs =
        cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    if runs && !cell.parse().is_ok_and(f64::is_finite) {
        format!("'{cell}").into_bytes().into()
    } else {
        cell.as_bytes().into()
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
