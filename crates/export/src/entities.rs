//! A collection at one moment: a row for each member, and a column for each of its names.

use hexfolk_engine::{Fault, Scale};
use hexfolk_formula::Column;
use serde_json::Value;

use crate::table;

/// Names that reach into another collection. Only the id is exported, to join on.
const RELATIONS: [&str; 5] = ["hex", "home", "identity", "settlement", "workplace"];

/// The columns that come first.
const LEADING: [&str; 5] = ["id", "name", "h3", "identity.id", "identity.name"];

/// The columns of one collection.
pub(crate) struct Members(Vec<Column>);

fn relation(name: &str) -> Option<&str> {
    name.split_once('.').map(|(first, _)| first).filter(|first| RELATIONS.contains(first))
}

fn texts(name: &str, texts: Vec<String>) -> Column {
    let values = (0..texts.len()).map(|row| row as f64).collect();
    Column { name: name.to_owned(), values, labels: Some(texts.into()) }
}

/// What a globe's rows are known by, which no formula can read.
fn identifiers(scale: &Scale, collection: &str) -> Vec<Column> {
    let Some(atlas) = scale.world().map(|world| world.atlas()) else { return Vec::new() };
    let h3 = |cell| format!("{:x}", atlas.globe().index(cell));
    let names = Vec::from_iter(atlas.peoples(0).map(|people| people.name.to_owned()));
    match collection {
        "hexes" => vec![texts("h3", (0..atlas.globe().count() as u32).map(h3).collect())],
        "populations" => vec![
            texts("h3", atlas.populations().map(|it| h3(it.cell)).collect()),
            texts(
                "identity.name",
                atlas.populations().map(|it| names[it.people].clone()).collect(),
            ),
        ],
        _ => vec![texts("name", names)],
    }
}

impl Members {
    pub fn of(scale: &Scale, collection: &str) -> Result<Members, Fault> {
        let wanted = |name: &str| relation(name).is_none() || name.ends_with(".id");
        let (tests, mut columns): (Vec<_>, Vec<_>) = scale
            .columns(collection, &wanted)?
            .into_iter()
            .partition(|column| column.name.starts_with("has("));
        // In a formula a missing home reads 0, which is also some building's id.
        for column in &mut columns {
            let test = format!("has({})", column.name.trim_end_matches(".id"));
            let present = tests.iter().filter(|it| it.name == test).flat_map(|it| &it.values);
            for (value, _) in column.values.iter_mut().zip(present).filter(|(_, has)| **has == 0.0)
            {
                *value = f64::NAN;
            }
        }
        let mut known_by = identifiers(scale, collection);
        known_by.retain(|new| columns.iter().all(|column| column.name != new.name));
        columns.append(&mut known_by);
        for name in LEADING.iter().rev() {
            if let Some(place) = columns.iter().position(|column| column.name == *name) {
                columns[..=place].rotate_right(1);
            }
        }
        Ok(Members(columns))
    }

    pub fn count(&self) -> usize {
        self.0.first().map_or(0, |column| column.values.len())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|column| column.name.as_str())
    }

    /// Text, a number, or null where there is neither.
    pub fn row(&self, row: usize) -> impl Iterator<Item = Value> {
        self.0.iter().map(move |Column { values, labels, .. }| match (values[row], labels) {
            (value, _) if !value.is_finite() => Value::Null,
            (value, Some(labels)) => labels.get(value as usize).cloned().into(),
            (value, None) if value == value as i64 as f64 => (value as i64).into(),
            // What is stored in 32 bits would otherwise read 0.30000001192092896.
            (value, None) if value == f64::from(value as f32) => {
                (value as f32).to_string().parse().unwrap_or(value).into()
            }
            (value, None) => value.into(),
        })
    }
}

/// A collection such as `people` or `hexes`, as CSV.
pub fn entities(scale: &Scale, collection: &str) -> Result<String, Fault> {
    let members = Members::of(scale, &collection.to_lowercase())?;
    let cell = |value| match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        number => number.to_string(),
    };
    let mut csv = table::line(&Vec::from_iter(members.names()));
    for row in 0..members.count() {
        csv += &table::line(&Vec::from_iter(members.row(row).map(cell)));
    }
    Ok(csv)
}
