//! A traced decision, in words.

use hexfolk_formula::Part;
use serde::Serialize;

use super::heading;
use crate::read::Reader;
use crate::rules::Action;
use crate::systems::{Trace, Unplanned};
use crate::village::Village;

/// Why a person took up an action.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Why {
    /// Her id.
    pub person: u32,
    /// The tick in which she decided.
    pub tick: u32,
    /// The same, as on the clock.
    pub when: String,
    /// As in "Off to pick berries, because she is hungry."
    pub sentence: String,
    /// The same with her name.
    pub caption: String,
    /// Every action, best first.
    pub options: Vec<Choice>,
    /// Says if noise decided it, or a better action was not possible.
    pub note: Option<String>,
    /// The most that noise could add or take off.
    pub noise: f32,
    #[serde(skip)]
    because: String,
}

/// One action in a decision.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Choice {
    /// Its name in the scenario.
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
    /// Whether she took it up.
    pub chosen: bool,
    /// Why she could not.
    pub obstacle: Option<String>,
    /// The parts of `score`.
    pub breakdown: Part,
    /// The parts of `commitment`.
    pub commitment_breakdown: Option<Part>,
}

/// The largest labelled part of a score that has a phrase.
fn strongest<'a>(action: &'a Action, part: &Part) -> Option<(f64, &'a String)> {
    let own = part.label.as_ref().and_then(|label| {
        action.spec.because.0.iter().find(|(key, _)| key.eq_ignore_ascii_case(label))
    });
    match own {
        Some((_, phrase)) => (part.value > 0.0 && part.operator.as_deref() != Some("-"))
            .then_some((part.value, phrase)),
        None => part
            .parts
            .iter()
            .filter_map(|part| strongest(action, part))
            .max_by(|a, b| a.0.total_cmp(&b.0)),
    }
}

fn note(options: &[Choice], chosen: &Choice, fill: &dyn Fn(&str) -> String) -> Option<String> {
    let plain = |choice: &Choice| choice.score + choice.commitment;
    let rival = options
        .iter()
        .filter(|choice| choice.obstacle.is_none())
        .max_by(|a, b| plain(a).total_cmp(&plain(b)));
    let close = rival.filter(|rival| plain(rival) > plain(chosen)).map(|rival| {
        let lead = fill("A close call: without noise {she} would have chosen to");
        format!(
            "{lead} {}, {:.0} to {:.0}.",
            rival.label.to_lowercase(),
            plain(rival),
            plain(chosen)
        )
    });
    let better = options.iter().take_while(|choice| !choice.chosen).find_map(|choice| {
        Some(format!("{} scored higher, but {}.", choice.label, choice.obstacle.as_ref()?))
    });
    better.into_iter().chain(close).reduce(|first, second| format!("{first} {second}"))
}

impl Reader<'_> {
    /// Words a trace at the end of its tick, if she took up an action in it.
    pub fn why(self, trace: Trace) -> Option<Why> {
        let (name, mut options) = (self.name(trace.person), Vec::<Choice>::new());
        for (index, (verdict, action)) in
            trace.verdicts.into_iter().zip(&self.rules.actions.all).enumerate()
        {
            let commitment_breakdown = trace
                .commitment
                .clone()
                .filter(|(current, _)| *current as usize == index)
                .map(|(_, part)| part);
            let (score, commitment) = (
                verdict.score.value as f32,
                commitment_breakdown.as_ref().map_or(0.0, |part| part.value as f32),
            );
            let total = score + commitment + verdict.noise;
            let obstacle = match (verdict.bar, verdict.unplanned) {
                (Some(bar), _) => Some(action.bars[bar].0.as_str()),
                (_, Some(Unplanned::Impossible(obstacle) | Unplanned::Waiting(obstacle))) => {
                    Some(obstacle.phrase())
                }
                _ => total.is_nan().then_some("its score is not a number"),
            };
            let key = &self.rules.roster.actions[index];
            let choice = Choice {
                action: key.clone(),
                label: action.spec.label.clone().unwrap_or_else(|| heading(key)),
                icon: action.spec.icon.clone().unwrap_or_else(|| "icon-exclamation".to_owned()),
                score,
                commitment,
                noise: verdict.noise,
                total,
                chosen: trace.chosen == Some(index as u8),
                obstacle: obstacle.map(|phrase| name.fill(phrase)),
                breakdown: verdict.score,
                commitment_breakdown,
            };
            options.insert(
                options.partition_point(|other| other.total >= total || total.is_nan()),
                choice,
            );
        }
        let chosen = options.iter().find(|choice| choice.chosen)?;
        let reason = strongest(&self.rules.actions.all[trace.chosen? as usize], &chosen.breakdown);
        let because = match reason {
            Some((_, phrase)) => name.fill(phrase),
            None if chosen.score <= 0.0 && chosen.noise > 0.0 => {
                "noise tipped the balance".to_owned()
            }
            None => format!("it scored best, at {:.0}", chosen.total),
        };
        Some(Why {
            person: trace.person,
            tick: self.state.tick,
            when: self.rules.calendar.tell(self.state.tick),
            sentence: String::new(),
            caption: String::new(),
            note: note(&options, chosen, &|phrase| name.fill(phrase)),
            noise: self.rules.spec.noise,
            options,
            because,
        })
    }
}

impl Village {
    /// Writes the sentences of a decision for how far she has got with it by now.
    pub fn retell(&self, why: &mut Why) {
        let Some(figure) = self.scene().person(why.person) else { return };
        let activity = figure.activity();
        let reason = if figure.action().is_some() {
            format!(", because {}", why.because)
        } else {
            String::new()
        };
        why.sentence = format!("{}{reason}.", heading(&activity));
        why.caption = format!("{} is {activity}{reason}.", figure.first_name());
    }
}
