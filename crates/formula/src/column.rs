//! A whole collection, read out name by name.

use crate::machine::blocks;
use crate::source::{Source, Table};
use crate::vocabulary::{Input, Labels, Vocabulary};

/// What one name reads for each member of a collection.
#[derive(Clone, Debug)]
pub struct Column {
    /// As in a formula.
    pub name: String,
    /// In the order of the members.
    pub values: Vec<f64>,
    /// The texts that its values are indexes into, if it is a named value.
    pub labels: Option<Labels>,
}

fn read(table: &dyn Table<f64>, input: Input) -> Vec<f64> {
    let mut values = vec![0.0; table.rows()];
    blocks(0..values.len()).for_each(|block| table.read(input, block.start, &mut values[block]));
    values
}

impl Vocabulary {
    /// The `wanted` names of a collection's members, or nothing if there is no such collection.
    pub fn columns(
        &self,
        source: &dyn Source<f64>,
        collection: &str,
        wanted: &dyn Fn(&str) -> bool,
    ) -> Option<Vec<Column>> {
        let collection = self.collections.get(collection)?;
        let (scope, mut columns) = (Some(collection.scope), Vec::new());
        source.collection(collection.scope, &mut |table| {
            let members = collection.member.map(|member| read(table, member));
            for name in self.names(scope).filter(|name| wanted(name)) {
                let found = self.find(scope, name).expect("it was just listed");
                let (mut values, mut members) =
                    (read(table, found.input), members.iter().flatten());
                values.retain(|_| members.next() != Some(&0.0));
                columns.push(Column {
                    name: name.to_owned(),
                    values,
                    labels: found.labels.clone(),
                });
            }
        });
        Some(columns)
    }
}
