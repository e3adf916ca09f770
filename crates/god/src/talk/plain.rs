//! What can be made of someone's words without a model: names, numbers and a few stems.

use hexfolk_engine::Run;
use hexfolk_terms::Subject;

use super::Lookup;
use crate::powers::{GodPower, Kind, Wish};
use crate::sight::{Lore, names};
use crate::words::{find_word, mention, mentioned, numbers};

/// Questions with a computed answer.
pub(crate) fn common_questions(
    run: &Run,
    lore: &Lore,
    selected: Option<Subject>,
) -> Vec<(String, Lookup)> {
    let mut all = vec![
        ("What lies ahead?".to_owned(), Lookup::Forecast),
        ("How are they doing?".to_owned(), Lookup::Digest),
        ("What has happened?".to_owned(), Lookup::Chronicle(None)),
    ];
    all.extend(
        lore.diet
            .as_ref()
            .map(|diet| ("Who is hungriest?".to_owned(), Lookup::Rank(diet.need.clone()))),
    );
    all.extend(
        run.scale()
            .world()
            .map(|_| ("Who is largest?".to_owned(), Lookup::Rank("identity.size".to_owned()))),
    );
    let selected = selected.and_then(|subject| mention(run.scale(), subject));
    all.extend(
        selected.map(|(name, subject)| (format!("Tell me of {name}"), Lookup::Describe(subject))),
    );
    all
}

struct Phrase(String);

impl Phrase {
    /// Whether any of its words begins with one of these, which are separated by spaces.
    fn has(&self, stems: &str) -> bool {
        let mut words = self.0.split(|letter: char| !letter.is_alphanumeric());
        words.any(|word| stems.split(' ').any(|stem| !stem.is_empty() && word.starts_with(stem)))
    }

    /// Whether it has a word with the root of a name, as "curious" has of `curiosity`.
    fn speaks_of(&self, name: &str) -> bool {
        let name = name.rsplit('.').next().unwrap_or(name).to_lowercase();
        let length = name.chars().count().saturating_sub(2).clamp(4, 5);
        self.has(&name.chars().take(length).collect::<String>())
    }
}

/// The look-ups that a question seems to call for.
pub(super) fn lookups_for(
    run: &Run,
    lore: &Lore,
    question: &str,
    selected: Option<Subject>,
) -> Vec<Lookup> {
    if run.evaluate(question).is_ok() {
        return vec![Lookup::Evaluate(question.to_owned())];
    }
    let phrase = Phrase(question.to_lowercase());
    let mut named: Vec<_> =
        mentioned(run.scale(), question).into_iter().map(|it| it.1).take(2).collect();
    let points =
        ["she", "he", "her", "his", "him"].iter().any(|word| find_word(&phrase.0, word).is_some());
    named.extend(selected.filter(|_| named.is_empty() && points));
    let mut lookups: Vec<_> = named.iter().map(|&subject| Lookup::Describe(subject)).collect();
    if phrase.has("happened histor chronicle lately recent died born married") {
        lookups.push(Lookup::Chronicle(named.first().copied()));
    }
    if phrase.has("will ahead future forecast coming soon danger trouble famine starv warn surviv")
        || named.is_empty() && phrase.has("why")
    {
        lookups.push(Lookup::Forecast);
    }
    if phrase.has("pray petition") {
        lookups.push(Lookup::Petitions);
    }
    if phrase.has("who which") && named.is_empty() {
        let stats = ["needs", "traits", "skills", "stats", "populations"]
            .into_iter()
            .flat_map(|key| names(run, key));
        let ranking = match (&lore.diet, run.scale().world()) {
            (_, None) if phrase.has("oldest young eldest") => Some("age".to_owned()),
            (_, Some(_)) if phrase.has("larg big great small strong weak") => {
                Some("identity.size".to_owned())
            }
            (Some(diet), _) if phrase.has("weak worst") => Some(diet.need.clone()),
            _ => stats.into_iter().find(|stat| phrase.speaks_of(stat)),
        };
        lookups.extend(ranking.map(Lookup::Rank));
    }
    lookups
}

/// The one wish that a request seems to make.
pub(crate) fn wishes_in(run: &Run, powers: &[GodPower], request: &str) -> Option<Wish> {
    let phrase = Phrase(request.to_lowercase());
    let stems = |kind| match kind {
        Kind::Help => "help save rescue",
        Kind::Food => "food feed",
        Kind::Plant => "plant grow tree",
        Kind::Heal => "heal cure mend",
        Kind::Injure => "injure wound hurt smite strike",
        Kind::Settlers => "settler newcomer",
        Kind::Build => "build home",
        Kind::Reveal => "reveal show",
        Kind::Goods | Kind::Weather | Kind::Climate | Kind::Rule => "",
    };
    let option =
        |power: &GodPower| power.options.iter().find(|option| phrase.speaks_of(option)).cloned();
    // In "show them food" the verb decides, and verbs come later in the palette.
    let by_verb = || powers.iter().rev().filter(|power| phrase.has(stems(power.kind)));
    // In "heal her wounds" the gentler one does.
    let power = by_verb().find(|power| power.kind == Kind::Heal).or_else(|| by_verb().next());
    let power = power.or_else(|| powers.iter().find(|power| option(power).is_some()))?;
    let target = mentioned(run.scale(), request).first().map(|(_, subject)| subject.to_string());
    let described = [
        "hungriest",
        "weakest",
        "oldest",
        "youngest",
        "largest",
        "smallest",
        "her",
        "him",
        "his",
        "here",
    ];
    let described = described.into_iter().find(|word| find_word(&phrase.0, word).is_some());
    let lowers = power.kind == Kind::Climate && phrase.has("lower less reduce cut");
    let amount = numbers(request).next().map(|number| if lowers { -number } else { number });
    let amount = amount.or((power.kind == Kind::Weather && phrase.has("stop end")).then_some(0.0));
    if lowers && amount.is_none() {
        return None;
    }
    let target = target.as_deref().or(described).unwrap_or_default();
    Some(Wish::of(power.kind, &option(power).unwrap_or_default(), target, amount))
}
