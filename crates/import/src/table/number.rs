//! Numbers as spreadsheets write them, with either decimal mark and with or without thousands.

/// What a cell can mean by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    /// One number, with the decimal mark that its spelling proves.
    Sure(f64, Option<char>),
    /// As `1,234`: this number if that is the decimal mark, and otherwise a thousand times as much.
    Either(f64, char),
}

/// The decimal marks that some cells have proved.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    point: bool,
    comma: bool,
}

impl Marks {
    pub fn note(&mut self, mark: Option<char>) {
        self.point |= mark == Some('.');
        self.comma |= mark == Some(',');
    }

    /// These, unless they prove nothing.
    pub fn or(self, others: Marks) -> Marks {
        if self.point || self.comma { self } else { others }
    }

    pub fn agreed(self) -> Option<char> {
        (self.point != self.comma).then_some(if self.point { '.' } else { ',' })
    }
}

pub fn is_missing(cell: &str) -> bool {
    ["", "-", "na", "n/a", "#n/a", "nan", "null"].iter().any(|it| it.eq_ignore_ascii_case(cell))
}

/// The number in a cell whose decimal mark is known. Anything else between digits must part thousands.
fn with_mark(cell: &str, mark: char) -> Option<f64> {
    let (whole, fraction) = cell.split_once(mark).unwrap_or((cell, ""));
    let parts = |it: char| matches!(it, '.' | ',' | '\'' | '’') || it.is_whitespace();
    let mut groups = whole.trim_start_matches(['-', '+']).split(parts);
    let first = groups.next()?;
    let grouped = groups.clone().next().is_some();
    let leads = (1..=3).contains(&first.len()) && !first.starts_with('0');
    if !groups.all(|group| leads && group.len() == 3 && group.bytes().all(|it| it.is_ascii_digit()))
    {
        return None;
    }
    let number: f64 = if mark == '.' && !grouped {
        cell.parse().ok()?
    } else {
        let point = if whole.len() < cell.len() { "." } else { "" };
        [&whole.replace(parts, ""), point, fraction].concat().parse().ok()?
    };
    number.is_finite().then_some(number)
}

pub fn read(cell: &str) -> Option<Reading> {
    if cell.contains('−') {
        return read(&cell.replace('−', "-"));
    }
    Some(match (with_mark(cell, '.'), with_mark(cell, ',')) {
        (Some(point), Some(comma)) if point == comma => Reading::Sure(point, None),
        (Some(point), Some(_)) if cell.contains('.') => Reading::Either(point, '.'),
        (Some(_), Some(comma)) => Reading::Either(comma, ','),
        (Some(point), None) => Reading::Sure(point, Some('.')),
        (None, comma) => Reading::Sure(comma?, Some(',')),
    })
}

/// Degrees, which may end in `°` and in one of two letters, the second of which means negative.
/// They never reach a thousand, so any mark in them is decimal.
pub fn degrees(cell: &str, [positive, negative]: [char; 2]) -> Option<(f64, Option<char>)> {
    let ends = |letter: char| cell.ends_with([letter, letter.to_ascii_lowercase()]);
    let (negated, lettered) = (ends(negative), ends(negative) || ends(positive));
    let digits = &cell[..cell.len() - usize::from(lettered)];
    let (number, mark) = match read(digits.trim_end().trim_end_matches('°'))? {
        Reading::Sure(number, mark) => (number, mark),
        Reading::Either(number, mark) => (number, Some(mark)),
    };
    Some((if negated { -number.abs() } else { number }, mark))
}
