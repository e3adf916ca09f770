//! Opens a value into the parts of its formula.

use serde::Serialize;

use crate::formula::{Formula, Piece};
use crate::machine::Machine;
use crate::program::Program;
use crate::real::Real;
use crate::source::{Source, Table};

/// Named parts that use each other can unfold without end, so an explanation stops opening parts
/// past this many, or this deep.
const MOST_PARTS: usize = 2_000;
const DEEPEST: usize = 48;

/// A stretch of a formula with the value that it had.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Part {
    /// Its comment, up to any colon.
    pub label: Option<String>,
    /// Its comment after the colon.
    pub note: Option<String>,
    /// What joins it to the part before.
    pub operator: Option<String>,
    /// Its text, on one line and without comments.
    pub source: String,
    /// The very number that evaluating the formula uses.
    pub value: f64,
    /// What the number stands for, in a named value.
    pub text: Option<String>,
    /// Empty at an input, a number or an aggregate.
    pub parts: Vec<Part>,
}

impl Formula {
    /// Evaluates one row and keeps the value of every part.
    pub fn explain<T: Real>(
        &self,
        source: &dyn Source<T>,
        table: &dyn Table<T>,
        row: usize,
    ) -> Part {
        let pieces = self.outer_pieces();
        let nodes: Vec<_> = pieces.iter().map(|&piece| self.pieces[piece].node).collect();
        let (program, mut machine) = (Program::of_nodes(self, &nodes), Machine::default());
        machine.begin(&program, source);
        let outputs = machine.run(&program, table, row..row + 1);
        let mut values = vec![0.0; self.pieces.len()];
        for (output, &piece) in pieces.iter().enumerate() {
            values[piece] = outputs.get(output)[0].into();
        }
        self.part(self.pieces.len() - 1, &values, 0, &mut 0)
    }

    /// The pieces that the whole opens into. Those inside aggregates read other rows.
    fn outer_pieces(&self) -> Vec<usize> {
        let mut reached = vec![false; self.pieces.len()];
        reached[self.pieces.len() - 1] = true;
        for (index, piece) in self.pieces.iter().enumerate().rev() {
            if reached[index] {
                piece.inner.iter().for_each(|&inner| reached[inner] = true);
            }
        }
        (0..reached.len()).filter(|&index| reached[index]).collect()
    }

    fn part(&self, index: usize, values: &[f64], depth: usize, opened: &mut usize) -> Part {
        let Piece { span, comment, sign, labels, inner, .. } = &self.pieces[index];
        let comment = comment.map(|comment| {
            one_line(comment.of(&self.text), |line| line.trim_start_matches([' ', '\t', '#']))
        });
        let (label, note) = match comment.as_deref().and_then(|comment| comment.split_once(':')) {
            Some((label, note)) => (Some(label.trim().to_owned()), Some(note.trim().to_owned())),
            None => (comment, None),
        };
        let opens = depth < DEEPEST && *opened < MOST_PARTS;
        *opened += inner.len();
        Part {
            label,
            note,
            operator: sign.map(str::to_owned),
            source: one_line(span.of(&self.text), without_comment),
            value: values[index] + 0.0,
            text: labels.as_ref().and_then(|labels| labels.get(values[index] as usize).cloned()),
            parts: inner
                .iter()
                .filter(|_| opens)
                .map(|&inner| self.part(inner, values, depth + 1, opened))
                .collect(),
        }
    }
}

fn one_line(text: &str, keep: fn(&str) -> &str) -> String {
    text.lines().flat_map(|line| keep(line).split_whitespace()).collect::<Vec<_>>().join(" ")
}

fn without_comment(line: &str) -> &str {
    let mut quoted = false;
    let comment = line.find(|c| {
        quoted ^= c == '"';
        c == '#' && !quoted
    });
    &line[..comment.unwrap_or(line.len())]
}
