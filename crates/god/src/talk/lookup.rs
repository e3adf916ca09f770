//! The tools. Each only reads, and answers in sentences that can be shown as they are.

use hexfolk_engine::{Answer, Inquiry, Run};
use hexfolk_terms::{Subject, Why, figure};
use serde_json::{Value, json};

use crate::sight::{Forecast, digest, leaders, pleas};
use crate::words::{Words, amount, clipped, listed, mention, mentioned};
use crate::{Outcome, SMALL_WORK, Spare};

/// Each tool's name and description, and its one argument with its description.
const TOOLS: [[&str; 4]; 6] = [
    [
        "evaluate",
        "Work out a formula",
        "formula",
        "As in count(people, age > 40) or mean(people, age)",
    ],
    [
        "rank",
        "Who is highest and lowest",
        "formula",
        "A value of one person or population, as in age",
    ],
    [
        "describe",
        "Someone's state, and the reasons for what they do",
        "name",
        "Of a person or a people",
    ],
    ["chronicle", "What has happened", "name", "Of a person or a people; empty for all"],
    ["forecast", "What is coming, and why", "", ""],
    ["rule", "Read the scenario's rules", "path", "Dotted; empty lists the keys"],
];

const RANKED: usize = 3;
const ENTRIES: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Lookup {
    Digest,
    Forecast,
    /// By its key.
    Warning(String),
    Petitions,
    Evaluate(String),
    Rank(String),
    Describe(Subject),
    Chronicle(Option<Subject>),
    Rule(String),
}

/// What look-ups read.
pub(crate) struct Library<'a> {
    pub run: &'a Run,
    pub forecast: &'a Forecast,
    pub inquiry: &'a mut Inquiry,
    /// Whether to answer with what there is, and wait no longer.
    pub hurried: bool,
}

impl Lookup {
    pub fn tools() -> Value {
        Value::from_iter(TOOLS.map(|[name, description, key, about]| {
            let (properties, required) = match key {
                "" => (json!({}), json!([])),
                _ => (json!({ key: { "type": "string", "description": about } }), json!([key])),
            };
            let parameters = json!({ "type": "object", "properties": properties, "required": required });
            json!({ "type": "function", "function": { "name": name, "description": description, "parameters": parameters } })
        }))
    }

    /// None if there is no such tool.
    pub fn called(run: &Run, tool: &str, arguments: &str) -> Option<Outcome<Lookup>> {
        let [_, _, key, _] = TOOLS.into_iter().find(|[name, ..]| *name == tool)?;
        let Ok(arguments) = serde_json::from_str::<Value>(if arguments.trim().is_empty() {
            "{}"
        } else {
            arguments
        }) else {
            return Some(Err(format!("the arguments of `{tool}` are not JSON")));
        };
        let text = arguments[key].as_str().unwrap_or_default().trim().to_owned();
        let named = || match &mentioned(run.scale(), &text)[..] {
            [(_, only)] => Ok(*only),
            [] => Err(format!("there is nobody called `{}`", clipped(&text, 60))),
            several => {
                Err(format!("that could be {}", listed(several.iter().map(|it| it.0.clone()))))
            }
        };
        Some(match tool {
            "evaluate" => Ok(Lookup::Evaluate(text)),
            "rank" => Ok(Lookup::Rank(text)),
            "describe" => named().map(Lookup::Describe),
            "chronicle" if text.is_empty() => Ok(Lookup::Chronicle(None)),
            "chronicle" => named().map(|subject| Lookup::Chronicle(Some(subject))),
            "forecast" => Ok(Lookup::Forecast),
            _ => Ok(Lookup::Rule(text)),
        })
    }
}

impl Library<'_> {
    /// None while it is still being worked out.
    pub fn look_up(&mut self, lookup: &Lookup, spare: Spare) -> Option<Outcome<Words>> {
        let run = self.run;
        Some(match lookup {
            Lookup::Digest => Ok(digest(run, &self.forecast.lore)),
            Lookup::Forecast | Lookup::Warning(_)
                if !self.forecast.is_complete() && !self.hurried =>
            {
                return None;
            }
            Lookup::Forecast => Ok(self.forecast.outlook(run, None)),
            Lookup::Warning(name) => Ok(self.forecast.outlook(run, Some(name))),
            Lookup::Petitions => {
                let lines = pleas(run).iter().map(|plea| plea.words()).collect();
                Ok(joined(lines, "Nobody has prayed for anything lately."))
            }
            Lookup::Evaluate(formula) => (run.evaluate(formula))
                .map(|value| Words::of(format!("{formula} = {}", figure(value))))
                .map_err(|fault| fault.to_string()),
            Lookup::Rank(formula) => self.rank(formula),
            Lookup::Describe(subject) => {
                let decider = self.decider(*subject);
                let work = run.scale().work().min(SMALL_WORK);
                match self.inquiry.why(run, decider, &mut || spare(work)) {
                    Answer::Working if !self.hurried => return None,
                    Answer::Ready(why) => describe(run, *subject, Some(why)),
                    _ => describe(run, *subject, None),
                }
            }
            Lookup::Chronicle(subject) => Ok(chronicle(run, *subject, 0)),
            Lookup::Rule(path) => rule(run, path),
        })
    }

    /// A people's reasons are those of the population in its capital.
    fn decider(&self, subject: Subject) -> Subject {
        let capital = self.run.scale().world().filter(|_| matches!(subject, Subject::Identity(_)));
        let capital = capital.and_then(|world| {
            let atlas = world.atlas();
            let row =
                atlas.peoples(0).position(|people| Subject::Identity(people.id) == subject)?;
            atlas.residents(atlas.position(subject)?).find(|settlers| settlers.people == row)
        });
        capital.map_or(subject, |settlers| Subject::Population(settlers.id))
    }

    fn rank(&self, formula: &str) -> Outcome<Words> {
        let (scale, mut words) = (self.run.scale(), Words::default());
        let hunger = self.forecast.lore.diet.as_ref().is_some_and(|diet| diet.need == formula);
        let mut ends = [(0, 1.0, formula.to_owned()), (1, -1.0, format!("-({formula}\n)"))];
        // Whoever asks of hunger wants the hungriest first.
        ends.rotate_left(usize::from(hunger));
        for (end, sign, formula_of_end) in ends {
            let ranked = leaders(scale, &formula_of_end, RANKED)?;
            if ranked.is_empty() {
                return Ok(Words::of(match scale.people() {
                    0.0 => "Nobody is alive.".to_owned(),
                    _ => format!("{formula} is not a number for anyone."),
                }));
            }
            let each = ranked
                .iter()
                .map(|(who, value)| format!("{} ({})", words.name(who), amount(sign * value)));
            let list = listed(each);
            let label = match (hunger, formula) {
                (true, _) => ["Best fed", "Hungriest"][end].to_owned(),
                (_, "age") => ["Oldest", "Youngest"][end].to_owned(),
                (_, "identity.size") => ["Largest", "Smallest"][end].to_owned(),
                _ => format!("{} {formula}", ["Highest", "Lowest"][end]),
            };
            words.say(format!("{label}: {list}."));
        }
        Ok(words)
    }
}

fn joined(lines: Vec<Words>, otherwise: &str) -> Words {
    let mut words = Words::of(if lines.is_empty() { otherwise } else { "" });
    lines.iter().for_each(|line| words.add(line));
    words
}

fn describe(run: &Run, subject: Subject, why: Option<&Why>) -> Outcome<Words> {
    let card = run.scale().card(subject, 0).ok_or("that is not here now")?;
    let mut words =
        Words { text: String::new(), about: Vec::from_iter(mention(run.scale(), subject)) };
    let doing =
        why.filter(|why| why.subject == subject).map_or(&card.sentence, |why| &why.sentence);
    words.say(format!("{}: {}. {doing}", card.title, card.subtitle));
    if let Some(why) = why {
        if why.subject != subject {
            words.say(format!("In the capital: {}", why.sentence));
        }
        let options = why.options.iter().take(RANKED).map(|option| {
            let obstacle =
                option.obstacle.as_ref().map_or(String::new(), |it| format!(" (but {it})"));
            format!("{} {}{obstacle}", option.label, amount(option.total.into()))
        });
        words.say(format!("Scores: {}.", listed(options)));
        words.say(why.note.as_deref().unwrap_or_default());
    }
    for section in card.tabs.iter().flat_map(|tab| &tab.sections).take(2) {
        let rows = section.rows.iter().take(5).map(|row| format!("{} {}", row.label, row.text));
        words.say(format!("{}: {}.", section.heading, rows.collect::<Vec<_>>().join("; ")));
    }
    Ok(words)
}

/// The latest entries up to the present, after a step.
pub(crate) fn chronicle(run: &Run, subject: Option<Subject>, after: u32) -> Words {
    let entries = run.chronicle().iter().rev().filter(|entry| {
        (after..=run.step()).contains(&entry.step)
            && subject.map_or(entry.importance > 1, |subject| entry.about.contains(&subject))
    });
    let mut lines = Vec::from_iter(entries.take(ENTRIES).map(|entry| {
        Words::naming(
            format!("{}: {}", run.date(entry.step), entry.text),
            run.scale(),
            &entry.about,
        )
    }));
    lines.reverse();
    joined(lines, "The chronicle has nothing yet.")
}

fn rule(run: &Run, path: &str) -> Outcome<Words> {
    let path = if path.is_empty() { run.scale().key() } else { path };
    let value =
        run.setting(path).ok_or_else(|| format!("there is no rule `{}`", clipped(path, 60)))?;
    Ok(Words::of(match (value.to_string(), value.as_object()) {
        (long, Some(keys)) if long.len() > 900 => {
            format!("{path} holds {}.", listed(keys.keys().cloned()))
        }
        (text, _) => format!("{path} = {}", clipped(&text, 900)),
    }))
}
