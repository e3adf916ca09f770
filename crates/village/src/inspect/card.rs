//! The shape that every selected thing is described in.

use hexfolk_formula::Part;
use serde::Serialize;

use crate::grid::Cell;
use crate::scene::Looks;
use crate::subject::Subject;
use crate::village::Village;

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
    /// What it is doing.
    pub sentence: String,
    /// The details.
    pub tabs: Vec<Tab>,
}

/// One page of a [`Card`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Tab {
    /// Its name.
    pub name: String,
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
    /// What it leads to.
    pub link: Option<Subject>,
    /// The formula that it comes from.
    pub breakdown: Option<Part>,
}

impl Row {
    pub(super) fn new(label: impl Into<String>, text: impl Into<String>) -> Row {
        Row { label: label.into(), text: text.into(), ..Row::default() }
    }

    pub(super) fn icon(self, icon: &str) -> Row {
        Row { icon: Some(icon.to_owned()), ..self }
    }

    pub(super) fn level(self, level: f32) -> Row {
        Row { level: Some(level.clamp(0.0, 1.0)), ..self }
    }

    pub(super) fn link(self, subject: Subject) -> Row {
        Row { link: Some(subject), ..self }
    }
}

impl Tab {
    /// Leaves out the sections that have no rows.
    pub(super) fn new(name: &str, sections: Vec<(String, Vec<Row>)>) -> Tab {
        let sections = sections.into_iter().filter(|(_, rows)| !rows.is_empty());
        Tab {
            name: name.to_owned(),
            sections: sections.map(|(heading, rows)| Section { heading, rows }).collect(),
        }
    }
}

impl Village {
    /// Describes something, if the village has it at this moment.
    pub fn card(&self, subject: Subject) -> Option<Card> {
        self.scene().position(subject)?;
        match subject {
            Subject::Person(id) => {
                self.scene().person(id).map(|figure| figure.card()).or_else(|| self.grave_card(id))
            }
            Subject::Building(id) => Some(self.building_card(id)),
            Subject::Node(id) => Some(self.node_card(id)),
            Subject::Hex(id) => Some(self.hex_card(Cell(id))),
        }
    }
}
