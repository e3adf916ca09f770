//! A traced decision, in words.

use hexfolk_terms::{Choice, Subject, Why, heading, strongest};

use crate::clock::ticks;
use crate::read::Reader;
use crate::systems::{Trace, Unplanned};
use crate::village::Village;

/// Scores that differ by less than this are a close call.
const CLOSE: f32 = 8.0;

fn note(options: &[Choice], chosen: &Choice, fill: &dyn Fn(&str) -> String) -> Option<String> {
    let plain = |choice: &Choice| choice.score + choice.commitment;
    let rival = options
        .iter()
        .filter(|choice| choice.obstacle.is_none())
        .max_by(|a, b| plain(a).total_cmp(&plain(b)));
    let close = rival.filter(|rival| plain(rival) > plain(chosen)).map(|rival| {
        let how =
            if plain(rival) - plain(chosen) < CLOSE { "A close call" } else { "Luck decided" };
        let lead = fill(&format!("{how}: without noise {{she}} would have chosen to"));
        format!(
            "{lead} {}, {:.0} to {:.0}.",
            rival.label.to_lowercase(),
            plain(rival),
            plain(chosen)
        )
    });
    let better = options.iter().take_while(|choice| !choice.chosen).find_map(|choice| {
        let how = if plain(choice) == plain(chosen) { "as high" } else { "higher" };
        Some(format!("{} scored {how}, but {}.", choice.label, choice.obstacle.as_ref()?))
    });
    better.into_iter().chain(close).reduce(|first, second| format!("{first} {second}"))
}

impl Reader<'_> {
    /// A sentence on what has outscored her action since a tick, and is still impossible.
    fn thwarted(self, row: usize, since: u32) -> Option<String> {
        let (spec, now) = (&self.rules.spec, self.state.tick);
        let setback = self.state.people.setbacks[row].iter().find(|setback| {
            setback.obstacle.is_telling()
                && setback.retry.saturating_sub(ticks(spec.retry_after)) > since
                && setback.retry.saturating_add(spec.think_every) > now
        })?;
        let cause = self.name_at(row).fill(setback.obstacle.phrase());
        Some(format!(
            " {} now scores higher, but {cause}.",
            self.action_label(setback.action.into())
        ))
    }

    fn action_label(self, action: usize) -> String {
        let label = self.rules.actions.all[action].spec.label.clone();
        label.unwrap_or_else(|| heading(&self.rules.roster.actions[action]))
    }

    /// Words a trace at the end of its tick, if she took up an action in it.
    pub fn why(self, trace: Trace) -> Option<Why> {
        let (name, mut options) = (self.name(trace.person)?, Vec::<Choice>::new());
        let row = self.state.people.row(trace.person);
        for (index, (verdict, action)) in
            trace.verdicts.into_iter().zip(&self.rules.actions.all).enumerate()
        {
            if row.is_some_and(|row| !self.is_for(row, action)) {
                continue;
            }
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
            let choice = Choice {
                action: self.rules.roster.actions[index].clone(),
                label: self.action_label(index),
                icon: action.spec.icon.clone().unwrap_or_else(|| "icon-exclamation".to_owned()),
                score,
                commitment,
                noise: verdict.noise,
                total,
                chosen: trace.chosen == Some(index as u8),
                obstacle: obstacle.map(|phrase| name.fill(phrase)),
                link: None,
                breakdown: verdict.score,
                commitment_breakdown,
            };
            choice.rank_in(&mut options);
        }
        let chosen = options.iter().find(|choice| choice.chosen)?;
        let reason = strongest(
            &self.rules.actions.all[trace.chosen? as usize].spec.because,
            &chosen.breakdown,
        );
        let because = match reason {
            Some((_, phrase)) => name.fill(phrase),
            None if chosen.score <= 0.0 && chosen.noise > 0.0 => {
                "noise tipped the balance".to_owned()
            }
            None => format!("it scored best, at {:.0}", chosen.total),
        };
        Some(Why {
            subject: Subject::Person(trace.person),
            tick: self.state.tick,
            when: self.rules.calendar.tell(self.state.tick),
            sentence: String::new(),
            caption: String::new(),
            note: note(&options, chosen, &|phrase| name.fill(phrase)),
            noise: self.rules.spec.noise,
            options,
            sections: Vec::new(),
            because,
        })
    }
}

impl Village {
    /// Writes the sentences of a decision for how far she has got with it by now.
    pub fn retell(&self, why: &mut Why) {
        let Subject::Person(person) = why.subject else { return };
        let Some(figure) = self.scene().person(person) else { return };
        let activity = figure.activity();
        let reason = if figure.action().is_some() {
            format!(", because {}", why.because)
        } else {
            String::new()
        };
        let rather = self.reader().thwarted(figure.row, why.tick).unwrap_or_default();
        why.sentence = format!("{}{reason}.{rather}", heading(&activity));
        why.caption = format!("{} is {activity}{reason}.", heading(&figure.called()));
    }
}
