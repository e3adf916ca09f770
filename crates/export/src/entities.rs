//! A collection at one moment: a row for each member, and a column for each of its names.

use std::cell::RefCell;

use hexfolk_engine::{Fault, Scale};
use hexfolk_formula::Column;
use hexfolk_terms::{Task, pause};

use crate::cell::Cell;
use crate::table::Table;
use crate::{BATCH, Sink};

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

/// The names to export, in their order. None is read yet.
fn names(scale: &Scale, collection: &str) -> Result<Vec<String>, Fault> {
    let names = RefCell::new(Vec::new());
    scale.columns(collection, &|name| {
        if relation(name).is_none() || name.ends_with(".id") {
            names.borrow_mut().push(name.to_owned());
        }
        false
    })?;
    Ok(names.into_inner())
}

impl Members {
    pub async fn of(scale: &Scale, collection: &str) -> Result<Members, Fault> {
        let (mut tests, mut columns) = (Vec::new(), Vec::new());
        for name in names(scale, collection)? {
            pause().await;
            let kind = if name.starts_with("has(") { &mut tests } else { &mut columns };
            kind.extend(scale.columns(collection, &|it| it == name)?);
        }
        pause().await;
        // In a formula a missing home reads 0, which is also some building's id.
        for column in &mut columns {
            let Some(relation) = column.name.strip_suffix(".id") else { continue };
            let test = format!("has({relation})");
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

    pub fn row(&self, row: usize) -> impl Iterator<Item = Cell<'_>> {
        self.0.iter().map(move |Column { values, labels, .. }| match (values[row], labels) {
            (value, _) if !value.is_finite() => Cell::Empty,
            (value, Some(labels)) => {
                labels.get(value as usize).map_or(Cell::Empty, |it| Cell::Text(it))
            }
            (value, None) => Cell::Number(value),
        })
    }
}

/// Writes a collection such as `people` or `hexes`, as CSV.
pub fn entities<'a>(
    scale: &'a Scale,
    collection: &'a str,
    out: Sink<'a>,
) -> Task<'a, Result<(), Fault>> {
    Task::new(async move {
        let members = Members::of(scale, &collection.to_lowercase()).await?;
        let mut table = Table::default();
        table.add(members.names().map(Cell::Text));
        for row in 0..members.count() {
            if row % BATCH == 0 {
                out(&std::mem::take(&mut table).finish());
                pause().await;
            }
            table.add(members.row(row));
        }
        out(&table.finish());
        Ok(())
    })
}
