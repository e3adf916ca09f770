//! A person's names in formulas.

use hexfolk_formula::Labels;

use super::Personal;
use super::lexicon::labels;
use super::vitals::{VITALS, Vital};
use crate::names::{Name, SEXES};
use crate::rules::Roster;
use crate::spec::Pose;
use crate::state::Nourishment;

pub(super) type Names = Vec<(String, Personal, Option<Labels>)>;

/// Those that no stat can take.
pub(super) fn reserved(roster: &Roster) -> Names {
    let jobs = ["none"].into_iter().chain(roster.jobs.iter().map(String::as_str));
    let actions = roster.actions.iter().map(String::as_str).chain(["nothing"]);
    let numbers = [
        ("id", Personal::Id),
        ("age", Personal::Age),
        ("load", Personal::Load),
        ("finds", Personal::Finds),
        ("news.age", Personal::NewsAge),
        ("weight", Personal::Weight),
        ("max_weight", Personal::MaxWeight),
        ("free_weight", Personal::FreeWeight),
        ("adult", Personal::Adult),
        ("family", Personal::Family),
        ("partner", Personal::Partner),
        ("mother", Personal::Parent(0)),
        ("father", Personal::Parent(1)),
        ("pregnant", Personal::Pregnant),
        ("summoned", Personal::Summoned),
        ("has(partner)", Personal::HasPartner),
        ("walking.speed", Personal::Speed),
        ("x", Personal::X),
        ("y", Personal::Y),
    ];
    let named = [
        ("job", Personal::Job, labels(jobs)),
        ("species", Personal::Species, labels(&roster.species)),
        ("title", Personal::Title, labels(&roster.titles)),
        ("action", Personal::Action, labels(actions)),
        ("pose", Personal::Pose, labels(Pose::NAMES)),
        ("sex", Personal::Sex, labels(SEXES)),
        ("name", Personal::Name, labels(Name::all().map(Name::full))),
        ("body.state", Personal::Body(Vital::State), labels(Nourishment::NAMES)),
    ];
    let numbers =
        numbers.into_iter().chain(VITALS.map(|(name, vital)| (name, Personal::Body(vital))));
    let all = numbers.map(|(name, field)| (name, field, None)).chain(named);
    let mut names =
        Vec::from_iter(all.map(|(name, field, labels)| (name.to_owned(), field, labels)));
    let mut each = |prefix: &str, kinds: &[String], field: fn(usize) -> Personal| {
        names.extend(
            kinds
                .iter()
                .enumerate()
                .map(|(index, kind)| (format!("{prefix}.{kind}"), field(index), None)),
        );
    };
    each("pack", &roster.items, Personal::Pack);
    each("knows", &roster.items, Personal::Knows);
    each("news", &roster.items, Personal::News);
    each("parts", &roster.parts, |kind| Personal::Body(Vital::Parts(kind)));
    each("damage", &roster.parts, |kind| Personal::Body(Vital::DamageOf(kind)));
    each("demand", &roster.parts, |kind| Personal::Body(Vital::DemandOf(kind)));
    each("efficiency", &roster.parts, |kind| Personal::Body(Vital::EfficiencyOf(kind)));
    names
}

/// Those that a scenario's own stat of the same name takes the place of.
pub(super) fn yielding() -> Names {
    let names = [
        ("rations", Personal::Rations),
        ("indoors", Personal::Indoors),
        ("seen", Personal::Seen),
        ("friends", Personal::Friends),
    ];
    Vec::from(names.map(|(name, field)| (name.to_owned(), field, None)))
}
