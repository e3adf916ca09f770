//! A population's traced turn, in words.

use hexfolk_formula::Part;
use hexfolk_terms::{Choice, Row, Subject, Tab, Why, figure, heading, strongest};

use crate::read::Reader;
use crate::turn::Trace;

const BEARINGS: [&str; 8] =
    ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

fn line(label: impl Into<String>, text: String, part: Part) -> Row {
    Row::new(label, text).breakdown(Some(part))
}

impl Reader<'_> {
    /// As in "south-west", or "east by sea".
    fn way(self, from: u32, to: u32) -> String {
        let globe = &self.rules.globe;
        [
            BEARINGS[globe.bearing(from, to)],
            if globe.neighbours(from).contains(&to) { "" } else { " by sea" },
        ]
        .concat()
    }

    /// Words a trace at the end of its turn. It is of `population`, or of the one that founded it.
    pub fn why(self, population: u64, trace: Trace) -> Option<Why> {
        let ((from, name), best) = (trace.start?, trace.journey.as_ref().map(|journey| journey.0));
        let mut options = Vec::new();
        for (cell, breakdown) in trace.candidates {
            let (way, score) = (self.way(from, cell), breakdown.value as f32);
            Choice {
                action: Subject::Hex(cell).to_string(),
                icon: if way.ends_with("sea") {
                    "icon-boat".to_owned()
                } else {
                    format!("icon-{way}")
                },
                label: heading(&way),
                score,
                commitment: 0.0,
                noise: 0.0,
                total: score,
                chosen: best == Some(cell),
                obstacle: None,
                link: Some(Subject::Hex(cell)),
                breakdown,
                commitment_breakdown: None,
            }
            .rank_in(&mut options);
        }
        let reason = options.iter().find(|choice| choice.chosen).map(|chosen| {
            match strongest(&self.rules.spec.migration.because, &chosen.breakdown) {
                Some((_, phrase)) => phrase.clone(),
                None => format!("it scored best, at {}", figure(chosen.breakdown.value)),
            }
        });
        let (deed, because) = match (&trace.journey, reason) {
            (Some((to, _, people)), Some(reason)) if *people >= 1.0 => {
                let verb = if trace.id == population { "set out" } else { "came here, heading" };
                (
                    format!(
                        "{} of the {name} {verb} {}",
                        figure(people.round()),
                        self.way(from, *to)
                    ),
                    reason,
                )
            }
            (Some(_), _) => (
                format!("The {name} stayed"),
                "the share that would go is under one person".to_owned(),
            ),
            (None, _) if options.is_empty() => {
                (format!("The {name} stayed"), "there is no other land in reach".to_owned())
            }
            (None, _) => (format!("The {name} stayed"), "no other hex scored above 0".to_owned()),
        };

        let share = trace.journey.map(|(_, share, people)| {
            line(
                "Share that goes",
                format!("{} ({} people)", figure(share.value), figure(people.round())),
                share,
            )
        });
        let properties = trace.properties.into_iter().map(|(property, part)| {
            let legend = &self.rules.populations[property].legend;
            line(&legend.label, legend.tell(part.value), part)
        });
        let answer = |part: &Part| if part.value > 0.0 { "yes" } else { "no" }.to_owned();
        let meetings = trace.meetings.into_iter().flat_map(|(other, join, [ours, theirs])| {
            [
                line(format!("Join the {other}?"), answer(&join), join),
                line(format!("Dominance of the {name}"), figure(ours.value), ours),
                line(format!("Dominance of the {other}"), figure(theirs.value), theirs),
            ]
        });
        let split = trace.split.map(|split| line("Split off?", answer(&split), split));
        let sections = vec![
            ("Migration".to_owned(), Vec::from_iter(share)),
            ("Properties, before anyone moved".to_owned(), properties.collect()),
            ("Joins and splits".to_owned(), meetings.chain(split).collect()),
        ];
        let sentence = format!("{deed}, because {because}.");
        Some(Why {
            subject: Subject::Population(population),
            tick: self.state.turn,
            when: self.date(self.state.turn),
            caption: sentence.clone(),
            sentence,
            options,
            note: (trace.id != population)
                .then(|| "These are the choices of the population that they came from.".to_owned()),
            noise: 0.0,
            sections: Tab::new("", sections).sections,
            because,
        })
    }
}
