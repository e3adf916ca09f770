//! CSV files, keyed by latitude and longitude or by H3 cell.

mod header;
mod lattice;
mod number;
mod sheet;

use csv::StringRecord;
use h3o::{CellIndex, Resolution};
use hexfolk_terms::{Refusal, figure};
use hexfolk_world::Globe;

use self::header::{Header, Key};
use self::number::{Marks, Reading};
use self::sheet::{Sheet, quoted};
use crate::layer::{Layer, summarise};
use crate::{Options, refuse};

const LARGEST_TABLE: usize = 64 << 20;
/// Rows, counting one whose cell is coarser than the globe's once for each hex in it.
const MOST_ENTRIES: usize = 4_000_000;
const MOST_LABELS: usize = 200;

/// The rows read so far.
#[derive(Default)]
struct Rows {
    readings: Vec<Option<Reading>>,
    /// A hex, and a row that lies in it.
    entries: Vec<(u32, u32)>,
    /// Each row's latitude and longitude, if it is keyed so.
    points: Vec<[f64; 2]>,
    /// Terrains that are written by name, numbered after those that the options name.
    labels: Vec<String>,
    in_values: Marks,
    in_places: Marks,
    /// The first value that could be read two ways.
    doubtful: Option<StringRecord>,
}

pub fn read(file: &[u8], options: &Options, globe: &Globe) -> Result<Layer, Refusal> {
    if file.len() > LARGEST_TABLE {
        return Err(refuse(format_args!("a CSV file may have {} MB", LARGEST_TABLE >> 20)));
    }
    let text = String::from_utf8_lossy(file);
    let column = options.column.as_ref().unwrap_or(&options.property);
    let (mut sheet, header) = header::find(text.trim_start_matches('\u{feff}'), column)?;
    if options.is_scaled() || options.centre.is_some() {
        return Err(refuse(
            "a CSV file has its own values and places, so it takes no range, sea level, peak or centre",
        ));
    }
    let mut rows = Rows { labels: options.labels.clone(), ..Rows::default() };
    let mut row = StringRecord::new();
    while sheet.next(&mut row)? {
        // A note starts with `#`, but so does a spreadsheet's error in a full row.
        let note = row.len() < header.width && row[0].trim_start().starts_with('#');
        if !note && row.iter().any(|cell| !cell.trim().is_empty()) {
            rows.add(&row, &header, options, globe).map_err(|cause| sheet.refuse(&row, cause))?;
        }
    }

    let numbers = rows.numbers(&sheet, &header)?;
    let classes = options.classes().unwrap_or(false);
    let mut by_hex = vec![Vec::new(); globe.count()];
    for (cell, row) in rows.entries {
        by_hex[cell as usize].extend(numbers[row as usize]);
    }
    let mut values =
        Vec::from_iter(by_hex.into_iter().map(|mut found| summarise(&mut found, classes)));
    let count = format!("CSV of {} rows", figure(numbers.len() as f64));
    let source =
        match (header.key, lattice::fill(&rows.points, &numbers, classes, globe, &mut values)) {
            (Key::Cell(_), _) => format!("{count}, by H3 cell"),
            (_, Some(step)) => format!("{count}, on a grid of {}°", figure(step)),
            (_, None) => format!("{count}, by latitude and longitude"),
        };
    Ok(Layer { values, labels: rows.labels, classes, source })
}

impl Rows {
    fn add(
        &mut self,
        row: &StringRecord,
        header: &Header,
        options: &Options,
        globe: &Globe,
    ) -> Result<(), String> {
        if row.iter().skip(header.width).any(|cell| !cell.trim().is_empty()) {
            return Err(format!(
                "there are {} cells under {} headings; put quotes round any that holds `{}`",
                row.len(),
                header.width,
                char::from(header.delimiter)
            ));
        }
        let cell = |column: usize| row.get(column).unwrap_or_default().trim();
        // A spreadsheet's total may sum the coordinates too, and so pass for a place.
        if ["total", "totals", "grand total", "sum"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(cell(0)))
        {
            return Err(format!(
                "{} looks like a sum and not a place; remove or rename it",
                quoted(&row[0])
            ));
        }
        match header.key {
            Key::Degrees(columns) => self.at_degrees(columns.map(cell), globe)?,
            Key::Cell(column) => self.at_index(cell(column), globe)?,
        }
        if self.entries.len() > MOST_ENTRIES {
            return Err(format!(
                "a table may give {} values to hexes",
                figure(MOST_ENTRIES as f64)
            ));
        }
        let value = cell(header.value);
        let reading = match number::read(value) {
            None if number::is_missing(value) => None,
            None if options.is_terrain() => Some(Reading::Sure(self.label(value)?, None)),
            None => return Err(format!("{} is not a number", quoted(value))),
            reading => reading,
        };
        match reading {
            Some(Reading::Sure(_, mark)) => self.in_values.note(mark),
            Some(Reading::Either(..)) => _ = self.doubtful.get_or_insert_with(|| row.clone()),
            None => {}
        }
        self.readings.push(reading);
        Ok(())
    }

    fn at_degrees(&mut self, [north, east]: [&str; 2], globe: &Globe) -> Result<(), String> {
        let mut read = |cell: &str, name: &str, letters, most: f64| {
            let found = number::degrees(cell, letters).filter(|(degrees, _)| degrees.abs() <= most);
            let (degrees, mark) = found.ok_or_else(|| match cell {
                "" => format!("it has no {name}"),
                _ => format!("{} is not a {name} in degrees, from -{most} to {most}", quoted(cell)),
            })?;
            self.in_places.note(mark);
            Ok::<_, String>(degrees)
        };
        let at = [
            read(north, "latitude", ['N', 'S'], 90.0)?,
            read(east, "longitude", ['E', 'W'], 360.0)?,
        ];
        let row = self.readings.len() as u32;
        self.entries.extend(globe.cell_at(at[0], at[1]).map(|cell| (cell, row)));
        self.points.push(at);
        Ok(())
    }

    /// A finer cell counts toward the hex that holds it, and a coarser toward each that it holds.
    fn at_index(&mut self, text: &str, globe: &Globe) -> Result<(), String> {
        let decimal = || CellIndex::try_from(text.parse::<u64>().ok()?).ok();
        if text.is_empty() {
            return Err("it has no H3 cell".to_owned());
        }
        let index = text.parse::<CellIndex>().ok().or_else(decimal);
        let index = index.ok_or_else(|| {
            format!("{} is not an H3 cell, such as 83194afffffffff", quoted(text))
        })?;
        let resolution =
            Resolution::try_from(globe.resolution() as u8).expect("a globe has one of H3's");
        let hexes = index.parent(resolution).unwrap_or(index).children(resolution);
        let row = self.readings.len() as u32;
        self.entries.extend(hexes.filter_map(|hex| Some((globe.cell_of(hex.into())?, row))));
        Ok(())
    }

    fn label(&mut self, name: &str) -> Result<f64, String> {
        let known = self.labels.iter().position(|label| label.eq_ignore_ascii_case(name));
        if known.is_none() {
            if self.labels.len() >= MOST_LABELS {
                return Err(format!("there are over {MOST_LABELS} different terrains"));
            }
            self.labels.push(name.to_owned());
        }
        Ok(known.unwrap_or(self.labels.len() - 1) as f64)
    }

    /// The other values settle a doubtful one, or failing those the places, or else the delimiter:
    /// where commas part cells, a point is decimal.
    fn numbers(&self, sheet: &Sheet, header: &Header) -> Result<Vec<Option<f64>>, Refusal> {
        let mut by_delimiter = Marks::default();
        let pointed = |reading: &Option<Reading>| !matches!(reading, Some(Reading::Either(_, ',')));
        by_delimiter
            .note((header.delimiter == b',' && self.readings.iter().all(pointed)).then_some('.'));
        let decimal = self.in_values.or(self.in_places).or(by_delimiter).agreed();
        if let (None, Some(row)) = (decimal, &self.doubtful) {
            let value = row[header.value].trim();
            let [small, large] = [".", ""].map(|mark| value.replace(['.', ','], mark));
            return Err(sheet.refuse(row, format_args!(
                "`{value}` could be a decimal or have a thousands mark; write {small}0 or {large}"
            )));
        }
        let settle = |reading| match reading {
            Reading::Either(number, mark) if Some(mark) != decimal => (number * 1000.0).round(),
            Reading::Either(number, _) | Reading::Sure(number, _) => number,
        };
        Ok(self.readings.iter().map(|reading| reading.map(settle)).collect())
    }
}
