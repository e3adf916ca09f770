//! CSV in which text stays text.

use std::borrow::Cow;

/// One record, with its line's end.
pub fn line<T: AsRef<str>>(cells: &[T]) -> String {
    let mut csv = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    let written = csv.write_record(cells.iter().map(|cell| inert(cell.as_ref())));
    let bytes = written.ok().and(csv.into_inner().ok()).expect("memory can be written to");
    String::from_utf8(bytes).expect("every cell was text")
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
