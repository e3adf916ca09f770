//! A decision with its reasons, at either scale.

use hexfolk_formula::Part;
use serde::Serialize;

use crate::card::Section;
use crate::named::Named;
use crate::subject::Subject;

/// Why a person took up an action, or a population moved as it did.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Why {
    /// Who decided.
    pub subject: Subject,
    /// The step in which it was decided.
    pub tick: u32,
    /// The same, as on the clock.
    pub when: String,
    /// As in "Off to pick berries, because she is hungry."
    pub sentence: String,
    /// The same with a name.
    pub caption: String,
    /// Every option, best first.
    pub options: Vec<Choice>,
    /// Says if noise decided it, or a better option was not possible.
    pub note: Option<String>,
    /// The most that noise could add or take off.
    pub noise: f32,
    /// Whatever else was worked out in the same step.
    pub sections: Vec<Section>,
    /// The reason alone, for whoever writes the sentence anew.
    #[serde(skip)]
    pub because: String,
}

/// One option in a decision.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Choice {
    /// An action's name in the scenario, or a hex as a subject.
    pub action: String,
    /// Its name on the page.
    pub label: String,
    /// A sprite.
    pub icon: String,
    /// The value of its formula.
    pub score: f32,
    /// What it gained for being her action already.
    pub commitment: f32,
    /// What luck added.
    pub noise: f32,
    /// `score + commitment + noise`.
    pub total: f32,
    /// Whether it was taken.
    pub chosen: bool,
    /// Why it could not be.
    pub obstacle: Option<String>,
    /// Where it leads.
    pub link: Option<Subject>,
    /// The parts of `score`.
    pub breakdown: Part,
    /// The parts of `commitment`.
    pub commitment_breakdown: Option<Part>,
}

impl Choice {
    /// Puts it into a ranking, after those that it ties with.
    pub fn rank_in(self, options: &mut Vec<Choice>) {
        options.insert(
            options.partition_point(|other| other.total >= self.total || self.total.is_nan()),
            self,
        );
    }
}

/// The phrase for the largest labelled part of a score that has one, with that part's value.
pub fn strongest<'a>(phrases: &'a Named<String>, part: &Part) -> Option<(f64, &'a String)> {
    match part
        .label
        .as_ref()
        .and_then(|label| phrases.0.iter().find(|(key, _)| key.eq_ignore_ascii_case(label)))
    {
        Some((_, phrase)) => {
            let helps = match part.operator.as_deref() {
                Some("-") => false,
                // A factor of one changes nothing, however small the others are.
                Some("*") => part.value > 0.0 && part.value != 1.0,
                _ => part.value > 0.0,
            };
            helps.then_some((part.value, phrase))
        }
        None => part
            .parts
            .iter()
            .filter_map(|part| strongest(phrases, part))
            .max_by(|a, b| a.0.total_cmp(&b.0)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn part(label: Option<&str>, operator: Option<&str>, value: f64, parts: Vec<Part>) -> Part {
        let [label, operator] = [label, operator].map(|text| text.map(str::to_owned));
        Part { label, operator, value, parts, note: None, source: String::new(), text: None }
    }

    /// The reason for `food`, and then `conquest` joined to it by `operator`.
    fn reason(food: f64, operator: &str, conquest: f64) -> Option<String> {
        let phrases = [("Food", "food"), ("Conquest", "conquest")];
        let phrases = Named(phrases.map(|(key, words)| (key.to_owned(), words.to_owned())).into());
        let parts = vec![
            part(Some("Food"), None, food, Vec::new()),
            part(Some("Conquest"), Some(operator), conquest, Vec::new()),
        ];
        strongest(&phrases, &part(None, None, 0.0, parts)).map(|(_, words)| words.clone())
    }

    #[test]
    fn a_factor_of_one_is_never_the_reason() {
        assert_eq!(reason(0.4, "*", 1.0).as_deref(), Some("food"));
        assert_eq!(reason(0.0, "*", 1.0), None);
        assert_eq!(reason(0.4, "*", 1.5).as_deref(), Some("conquest"));
        assert_eq!(reason(0.4, "+", 1.0).as_deref(), Some("conquest"));
    }
}
