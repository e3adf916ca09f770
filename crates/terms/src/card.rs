//! The shape that every selected thing is described in.

use hexfolk_formula::Part;
use serde::Serialize;

use crate::anatomy::Anatomy;
use crate::subject::Subject;

/// What the inspector shows of one thing.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Card {
    /// What it describes.
    pub subject: Subject,
    /// Its name.
    pub title: String,
    /// What it is.
    pub subtitle: String,
    /// Its picture.
    pub sprite: String,
    /// A living person's colours.
    pub looks: Option<Looks>,
    /// An identity's colour, as `#rrggbb`.
    pub colour: Option<String>,
    /// What it is doing.
    pub sentence: String,
    /// The details.
    pub tabs: Vec<Tab>,
}

/// A person's colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Looks {
    /// It follows her title, and is `0xrrggbb`.
    pub tunic: u32,
    /// Her skin, as `#rrggbb`.
    pub skin: &'static str,
    /// Her hair, likewise.
    pub hair: &'static str,
    /// Whether it is long.
    pub long_hair: bool,
    /// Whether she wears a hood, which tells one species from another.
    pub hooded: bool,
}

/// One page of a [`Card`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Tab {
    /// Its name.
    pub name: String,
    /// Whether its sections are the generations of a family tree.
    pub tree: bool,
    /// A diagram, which goes above the sections.
    pub anatomy: Option<Anatomy>,
    /// None of them is empty.
    pub sections: Vec<Section>,
}

/// Rows under a heading.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Section {
    /// The heading.
    pub heading: String,
    /// The rows.
    pub rows: Vec<Row>,
}

/// One fact.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Row {
    /// What it is about.
    pub label: String,
    /// A sprite.
    pub icon: Option<String>,
    /// Its value, in words or figures.
    pub text: String,
    /// Its value as a bar, from 0 to 1.
    pub level: Option<f32>,
    /// A swatch, and the colour of its bar, as `#rrggbb`.
    pub colour: Option<String>,
    /// What it leads to.
    pub link: Option<Subject>,
    /// A button: its label, and the JSON of the command that it sends.
    pub button: Option<(String, String)>,
    /// The formula that it comes from.
    pub breakdown: Option<Part>,
    /// A formula with no subject that gives its number at any step, for charting.
    pub formula: Option<String>,
}

impl Card {
    /// From its title, subtitle, sprite and sentence.
    pub fn new(subject: Subject, words: [&str; 4], tabs: Vec<Tab>) -> Card {
        let [title, subtitle, sprite, sentence] = words.map(str::to_owned);
        Card { subject, title, subtitle, sprite, looks: None, colour: None, sentence, tabs }
    }
}

impl Row {
    /// A row of words alone.
    pub fn new(label: impl Into<String>, text: impl Into<String>) -> Row {
        Row { label: label.into(), text: text.into(), ..Row::default() }
    }

    /// With a sprite.
    pub fn icon(self, icon: &str) -> Row {
        Row { icon: Some(icon.to_owned()), ..self }
    }

    /// With a bar.
    pub fn level(self, level: f32) -> Row {
        Row { level: Some(level.clamp(0.0, 1.0)), ..self }
    }

    /// Opening into a formula's parts.
    pub fn breakdown(self, breakdown: Option<Part>) -> Row {
        Row { breakdown, ..self }
    }

    /// Charted by a formula that has no subject.
    pub fn chart(self, formula: String) -> Row {
        Row { formula: Some(formula), ..self }
    }

    /// Charted as `value` of the member of a collection that has this id.
    pub fn chart_of(self, collection: &str, id: u64, value: &str) -> Row {
        self.chart(format!("mean({collection}, {value}, id = {id})"))
    }

    /// With a button that sends a command.
    pub fn button(self, label: &str, command: String) -> Row {
        Row { button: Some((label.to_owned(), command)), ..self }
    }

    /// Leading somewhere.
    pub fn link(self, subject: Subject) -> Row {
        Row { link: Some(subject), ..self }
    }
}

impl Tab {
    /// Leaves out the sections that have no rows.
    pub fn new(name: &str, sections: Vec<(String, Vec<Row>)>) -> Tab {
        let sections = sections.into_iter().filter(|(_, rows)| !rows.is_empty());
        Tab {
            name: name.to_owned(),
            tree: false,
            anatomy: None,
            sections: sections.map(|(heading, rows)| Section { heading, rows }).collect(),
        }
    }
}

/// With a capital, and spaces for underscores.
pub fn heading(name: &str) -> String {
    let mut letters = name.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect::<String>()
        .replace('_', " ")
}

/// As in "1 bed" and "3 beds".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", figure(count as f64), if count == 1 { one } else { many })
}

/// To about three figures, or whole and in groups of three: "0.0123", "4.5", "12,340".
pub fn figure(value: f64) -> String {
    let size = value.abs();
    if !(100.0..1e15).contains(&size) {
        let decimals =
            [100.0, 10.0, 1.0, 0.1, 0.01].iter().take_while(|&&bound| size < bound).count();
        let text = if size >= 1e15 || size < 1e-4 && size > 0.0 {
            format!("{value:.2e}")
        } else {
            format!("{:.decimals$}", value + 0.0)
        };
        return if text.contains('e') {
            text
        } else {
            text.trim_end_matches('0').trim_end_matches('.').to_owned()
        };
    }
    let mut text = format!("{value:.0}");
    for comma in (usize::from(value < 0.0) + 1..=text.len() - 3).rev().step_by(3) {
        text.insert(comma, ',');
    }
    text
}
