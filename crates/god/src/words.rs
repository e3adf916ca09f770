//! Sentences that know whom they name, so that the names can be links.

use hexfolk_engine::{Run, Scale};
use hexfolk_terms::{Subject, figure};
use serde::Serialize;

/// A name, and whose it is.
pub(crate) type Mention = (String, Subject);

/// A stretch of plain text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Span {
    /// It is never markup.
    pub text: String,
    /// What it selects.
    pub link: Option<Subject>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Words {
    pub text: String,
    pub about: Vec<Mention>,
}

impl Words {
    pub fn of(text: impl Into<String>) -> Words {
        Words { text: text.into(), about: Vec::new() }
    }

    /// A sentence about some subjects.
    pub fn naming(text: String, scale: &Scale, about: &[Subject]) -> Words {
        Words { text, about: about.iter().filter_map(|&it| mention(scale, it)).collect() }
    }

    /// Adds a line.
    pub fn say(&mut self, line: impl AsRef<str>) {
        if !self.text.is_empty() && !line.as_ref().is_empty() {
            self.text.push('\n');
        }
        self.text.push_str(line.as_ref());
    }

    pub fn add(&mut self, other: &Words) {
        self.say(&other.text);
        self.about.extend_from_slice(&other.about);
    }

    /// A name for use in a coming line.
    pub fn name(&mut self, mention: &Mention) -> String {
        self.about.push(mention.clone());
        mention.0.clone()
    }

    /// Unlinks those whom only a forecast knows.
    pub fn present_in(mut self, scale: &Scale) -> Words {
        self.about.retain(|known| mention(scale, known.1).as_ref() == Some(known));
        self
    }

    /// A whole name is a link, and so is a first name that only one of those named has.
    pub fn spans(&self) -> Vec<Span> {
        let mut names: Vec<_> = self.about.iter().map(|(name, it)| (&**name, *it)).collect();
        names.extend(first_names(&self.about));
        let (mut spans, mut rest) = (Vec::new(), &*self.text);
        let mut push = |text: &str, link| spans.push(Span { text: text.to_owned(), link });
        while let Some((at, name, subject)) = (names.iter())
            .filter_map(|&(name, subject)| Some((find_word(rest, name)?, name, subject)))
            .min_by_key(|(at, name, _)| (*at, usize::MAX - name.len()))
        {
            push(&rest[..at], None);
            push(name, Some(subject));
            rest = &rest[at + name.len()..];
        }
        push(rest, None);
        spans
    }
}

fn first_name((name, subject): &Mention) -> Option<(&str, Subject)> {
    let (first, _) = name.split_once(' ').filter(|_| matches!(subject, Subject::Person(_)))?;
    Some((first, *subject))
}

fn first_names(all: &[Mention]) -> impl Iterator<Item = (&str, Subject)> {
    let each = move || all.iter().filter_map(first_name);
    each().filter(move |one| each().all(|other| other.0 != one.0 || other.1 == one.1))
}

/// Where `word` first stands on its own in `text`.
pub(crate) fn find_word(text: &str, word: &str) -> Option<usize> {
    let alone = |&at: &usize| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + word.len()..].starts_with(char::is_alphanumeric)
    };
    text.match_indices(word).map(|(at, _)| at).take_while(|_| !word.is_empty()).find(alone)
}

pub(crate) fn mention(scale: &Scale, subject: Subject) -> Option<Mention> {
    let living = |id| scale.world()?.atlas().peoples(0).find(|people| people.id == id);
    let centre = || towns(scale).find(|town| town.1 == subject);
    let name = match subject {
        Subject::Person(id) => scale.village()?.name_of(id)?,
        Subject::Identity(id) if living(id).is_some() => living(id)?.name.to_owned(),
        Subject::Building(_) if centre().is_some() => centre()?.0,
        _ => scale.card(subject, 0)?.title.trim_start_matches("The ").to_owned(),
    };
    Some((name, subject))
}

/// Each settlement in the order of their ids. Its centre stands for it.
fn towns(scale: &Scale) -> impl Iterator<Item = Mention> {
    scale.village().map(|village| village.scene()).into_iter().flat_map(|scene| {
        scene.settlements().filter_map(move |town| {
            Some((town.name, Subject::Building(scene.building_at(town.centre)?.id)))
        })
    })
}

pub(crate) fn town(scale: &Scale, id: u32) -> Option<Mention> {
    towns(scale).nth(id as usize)
}

/// Everyone who can be named: people, the lately dead and settlements, or a world's peoples.
pub(crate) fn directory(scale: &Scale) -> Vec<Mention> {
    match scale {
        Scale::Village(village) => {
            let scene = village.scene();
            let ids = scene.people().map(|figure| figure.id());
            let ids = ids.chain(scene.graves().map(|(id, _)| id));
            ids.filter_map(|id| mention(scale, Subject::Person(id))).chain(towns(scale)).collect()
        }
        Scale::World(world) => Vec::from_iter(
            (world.atlas().peoples(0)).map(|it| (it.name.to_owned(), Subject::Identity(it.id))),
        ),
    }
}

/// Those whose whole name is in a text, and all who have a first name that stands there alone.
pub(crate) fn mentioned(scale: &Scale, text: &str) -> Vec<Mention> {
    let text = text.to_lowercase();
    let holds = |name: &str| find_word(&text, &name.to_lowercase()).is_some();
    let (mut whole, others): (Vec<_>, Vec<_>) =
        directory(scale).into_iter().partition(|(name, _)| holds(name));
    let taken = |first| whole.iter().filter_map(first_name).any(|(name, _)| name == first);
    let partly = (others.iter())
        .filter(|other| first_name(other).is_some_and(|(first, _)| holds(first) && !taken(first)));
    let partly: Vec<_> = partly.take(8).cloned().collect();
    whole.extend(partly);
    whole
}

/// The date of a foreseen step. Unlike the run, a forecast never leaves the scale that it is at.
pub(crate) fn date(run: &Run, step: u32) -> String {
    run.scale().date((run.scale().step() + step).saturating_sub(run.step()))
}

/// A figure with no more decimals than anyone would say.
pub(crate) fn amount(value: f64) -> String {
    figure(if value.abs() < 10.0 { (value * 100.0).round() / 100.0 } else { value.round() })
}

/// As in "Ada, Bo and Cy".
pub(crate) fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// Someone else's text, on one line and of bounded length.
pub(crate) fn clipped(text: &str, most: usize) -> String {
    let shown: String = text.trim().chars().take(most).collect();
    let more = if shown.len() < text.trim().len() { "…" } else { "" };
    shown.replace(char::is_control, " ") + more
}

/// The numbers that are written in figures. A comma is a decimal mark where it cannot part thousands.
pub(crate) fn numbers(text: &str) -> impl Iterator<Item = f64> {
    text.split(|letter: char| !letter.is_ascii_digit() && !".,".contains(letter)).filter_map(
        |digits| {
            let digits = digits.trim_matches(['.', ',']);
            let whole = digits.split('.').next().unwrap_or(digits);
            let grouped =
                !whole.starts_with('0') && whole.split(',').skip(1).all(|it| it.len() == 3);
            digits.replace(',', if grouped { "" } else { "." }).parse().ok()
        },
    )
}
