//! Whom or where a wish means.

use hexfolk_engine::Scale;
use hexfolk_terms::Subject;

use super::Draft;
use crate::Outcome;
use crate::sight::{entries, leaders};
use crate::words::{clipped, listed, mentioned};

/// Words that name nobody in particular.
const ALL: [&str; 9] =
    ["everyone", "everybody", "all", "them", "people", "village", "town", "tribe", "world"];

/// Words for whatever is selected.
const SELECTED: [&str; 7] = ["her", "him", "his", "here", "there", "this", "selected"];

#[derive(Clone, Copy)]
pub(super) enum Target {
    All,
    One(Subject),
    /// A column and a row, or a latitude and a longitude.
    Point([f64; 2]),
}

impl Draft<'_> {
    pub(super) fn target(&self, text: &str) -> Outcome<Target> {
        let (scale, lower) = (self.run.scale(), text.to_lowercase());
        let word = lower.trim_start_matches("the ");
        // A bare comma parts the two only if nothing else does, since it may be a decimal mark.
        let halves = [";", ", ", " ", ","].into_iter().find_map(|mark| word.split_once(mark));
        let point =
            halves.map(|(a, b)| [a, b].map(|it| it.trim().replace(',', ".").parse::<f64>()));
        if let Some([Ok(a), Ok(b)]) = point {
            return Ok(Target::Point([a, b]));
        }
        match (&mentioned(scale, text)[..], word.parse()) {
            ([(_, only)], _) => return Ok(Target::One(*only)),
            ([], Ok(subject)) if scale.card(subject, 0).is_some() => {
                return Ok(Target::One(subject));
            }
            ([], _) => {}
            (several, _) => {
                let names =
                    listed(several.iter().map(|(name, subject)| format!("{name} ({subject})")));
                return Err(format!("`{}` could mean any of {names}", clipped(text, 60)));
            }
        }
        let ranking = match (word, scale, &self.lore.diet) {
            ("hungriest" | "weakest", _, Some(diet)) => Some(diet.emptiness()),
            ("oldest", Scale::Village(_), _) => Some("age".to_owned()),
            ("youngest", Scale::Village(_), _) => Some("-age".to_owned()),
            ("largest" | "strongest", Scale::World(_), _) => Some("identity.size".to_owned()),
            ("smallest" | "weakest", Scale::World(_), _) => Some("-identity.size".to_owned()),
            _ => None,
        };
        if let Some(ranking) = ranking {
            let first = leaders(scale, &ranking, 1)?.pop().ok_or("nobody is alive")?;
            Ok(Target::One(first.0.1))
        } else if word.is_empty() || ALL.contains(&word) {
            Ok(Target::All)
        } else if SELECTED.contains(&word) {
            self.selected.map(Target::One).ok_or_else(|| format!("`{word}`: nothing is selected"))
        } else if let Some(building) = self.building_called(word) {
            Ok(Target::One(building))
        } else {
            Err(format!("there is nobody and no place called `{}`", clipped(text, 60)))
        }
    }

    /// The first building whose kind has this name or label.
    fn building_called(&self, word: &str) -> Option<Subject> {
        let (kind, _) = entries(self.run, "buildings").into_iter().find(|(kind, it)| {
            *kind == word || it["label"].as_str().is_some_and(|label| label.to_lowercase() == word)
        })?;
        let id = self.value(&format!("min(buildings, id + 1, kind = \"{kind}\")")) as u32;
        id.checked_sub(1).map(Subject::Building)
    }
}
