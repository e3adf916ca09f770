//! Every name that a village's formulas can use. `docs/formulas.md` says what each one means.

use crate::rules::root;
use hexfolk_formula::{Input, Labels, Scope, Vocabulary};

use super::{DEED, Fact, Field, Global, Ground, Kind, Personal, Via};
use crate::names::{Name, SEXES};
use crate::rules::{Refusal, Roster};
use crate::spec::{Among, Pose, Spec};

const GLOBALS: [(&str, Global); 9] = [
    ("step", Global::Step),
    ("day", Global::Day),
    ("hour", Global::Hour),
    ("sun", Global::Sun),
    ("moonlight", Global::Moonlight),
    ("noise", Global::Noise),
    ("founders", Global::Founders),
    ("births", Global::Births),
    ("deaths", Global::Deaths),
];

const GROUND: [(&str, Ground); 17] = [
    ("column", Ground::Column),
    ("row", Ground::Row),
    ("land", Ground::Land),
    ("terrain", Ground::Terrain),
    ("fertility", Ground::Fertility),
    ("shore", Ground::Shore),
    ("latitude", Ground::Latitude),
    ("longitude", Ground::Longitude),
    ("explored", Ground::Explored),
    ("remoteness", Ground::Remoteness),
    ("east", Ground::East),
    ("south", Ground::South),
    ("inland", Ground::Inland),
    ("slope", Ground::Slope),
    ("relief", Ground::Relief),
    ("detail", Ground::Detail),
    ("moisture", Ground::Moisture),
];

/// What a target has beside the names of its hex.
const OF_TARGETS: [&str; 7] = ["id", "distance", "kind", "item", "amount", "capacity", "age"];

type Facts = Vec<(String, Fact, Option<Labels>)>;

/// The vocabulary, and the field behind each of its inputs.
#[derive(Debug)]
pub(crate) struct Lexicon {
    pub vocabulary: Vocabulary,
    pub(super) fields: Vec<Field>,
    /// What a target has, if it is a hex and if it is a node.
    targets: [Facts; 2],
}

fn labels<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> Option<Labels> {
    Some(names.into_iter().map(|name| name.as_ref().to_owned()).collect())
}

fn numbers(facts: &[(&str, Fact)]) -> Facts {
    facts
        .iter()
        .chain([&("id", Fact::Id)])
        .map(|&(name, fact)| (name.to_owned(), fact, None))
        .collect()
}

impl Lexicon {
    pub fn new(spec: &Spec, roster: &Roster) -> Result<Lexicon, Refusal> {
        let terrains = labels(&roster.terrains);
        let items = labels(roster.items.iter().map(String::as_str).chain(["nothing"]));
        let stocked = |kinds: &[String], more: &[(&str, Fact)]| {
            let named = [
                ("kind".to_owned(), Fact::Kind, labels(kinds)),
                ("item".to_owned(), Fact::Item, items.clone()),
            ];
            [numbers(more), named.to_vec()].concat()
        };
        let mut ground = Vec::from(GROUND.map(|(name, ground)| {
            (
                name.to_owned(),
                Fact::Ground(ground),
                terrains.clone().filter(|_| matches!(ground, Ground::Terrain)),
            )
        }));
        for (index, name) in roster.hexes.iter().enumerate() {
            let mut taken = GROUND
                .iter()
                .map(|(name, _)| *name)
                .chain(GLOBALS.map(|(name, _)| name))
                .chain(OF_TARGETS);
            root().at("hexes").spellable(name, !taken.any(|taken| taken == name.to_lowercase()))?;
            ground.push((name.clone(), Fact::Ground(Ground::Property(index)), None));
        }
        let (amount, capacity) = (("amount", Fact::Amount), ("capacity", Fact::Capacity));
        let hex = [numbers(&[]), ground.clone()].concat();
        let claimed = ("claimed", Fact::Claimed);
        let (node, pile) = (
            stocked(&roster.nodes, &[amount, capacity, claimed]),
            stocked(&[], &[amount, claimed]),
        );
        let pile = Vec::from_iter(pile.into_iter().filter(|(name, ..)| name != "kind"));
        let mut building = stocked(
            &roster.buildings,
            &[
                amount,
                capacity,
                claimed,
                ("residents", Fact::Residents),
                ("beds", Fact::Beds),
                ("reserved", Fact::Reserved),
                ("workers", Fact::Workers),
                ("crafts", Fact::Crafts),
                ("condemned", Fact::Condemned),
            ],
        );
        building.push(("stage".to_owned(), Fact::Stage, labels(["site", "standing"])));
        let remembered = [
            amount,
            ("confidence", Fact::Confidence),
            ("shared", Fact::Shared),
            ("node", Fact::Node),
        ];
        let memory = stocked(&roster.nodes, &remembered);
        let mut settlement = numbers(&[
            ("people", Fact::Residents),
            ("entries", Fact::Entries),
            ("kingdom", Fact::Kingdom),
        ]);
        for (index, item) in roster.items.iter().enumerate() {
            let taken = settlement
                .iter()
                .map(|(name, ..)| &**name)
                .chain(["age", "nothing"])
                .any(|name| name == item.to_lowercase());
            root().at("items").spellable(item, !taken)?;
            settlement.push((item.to_lowercase(), Fact::Stock(index), None));
            building.push((format!("stock.{item}"), Fact::Stock(index), None));
            building.push((format!("staged.{item}"), Fact::Staged(index), None));
        }
        let distance = ("distance", Fact::Distance);
        let targets = [
            [numbers(&[distance]), ground.clone()].concat(),
            [
                stocked(&roster.nodes, &[distance, amount, capacity, ("age", Fact::Age)]),
                ground.clone(),
            ]
            .concat(),
        ];

        let mut lexicon =
            Lexicon { vocabulary: Vocabulary::default(), fields: Vec::new(), targets };
        for (name, global) in GLOBALS {
            lexicon.add(None, name, Field::Global(global), None);
        }
        for (index, item) in roster.items.iter().enumerate() {
            lexicon.add(None, &format!("made.{item}"), Field::Global(Global::Made(index)), None);
            lexicon.add(None, &format!("used.{item}"), Field::Global(Global::Used(index)), None);
        }
        for name in ["turn", "year", "populations", "identities"] {
            lexicon.vocabulary.add_absent(
                name,
                "it belongs to a globe, and a village has `step`, `day` and `people`",
            );
        }
        for (kind, facts) in [
            (Kind::Hexes, &hex),
            (Kind::Nodes, &node),
            (Kind::Piles, &pile),
            (Kind::Buildings, &building),
            (Kind::Memories, &memory),
            (Kind::Settlements, &settlement),
        ] {
            lexicon.add_facts(kind.scope(), "", Via::Own, facts);
        }
        for kind in [Kind::People, Kind::Nodes, Kind::Piles, Kind::Buildings, Kind::Memories] {
            lexicon.add_facts(kind.scope(), "hex", Via::Hex, &hex);
        }
        for kind in [Kind::People, Kind::Buildings, Kind::Memories] {
            lexicon.add_facts(kind.scope(), "settlement", Via::Settlement, &settlement);
        }
        lexicon.add_facts(Kind::People.scope(), "home", Via::Home, &building);
        lexicon.add_facts(Kind::People.scope(), "workplace", Via::Workplace, &building);
        lexicon.add_person(spec, roster)?;

        let (alive, there) = (
            lexicon.input(Field::Person(Personal::Alive)),
            lexicon.input(Field::Fact(Via::Own, Fact::Exists)),
        );
        for (kind, name) in Kind::ALL {
            let member = match kind {
                Kind::People => Some(alive),
                Kind::Nodes | Kind::Buildings => Some(there),
                _ => None,
            };
            lexicon.vocabulary.add_collection(name, kind.scope(), member);
        }
        lexicon.vocabulary.extend(DEED, Kind::People.scope());
        lexicon.add(Some(DEED), "moved", Field::Moved, None);
        Ok(lexicon)
    }

    /// Adds the scope of an action with a target: a person's names, and `target.` ones.
    pub fn add_aim(&mut self, aim: usize, among: Among) -> Scope {
        let scope = Scope(DEED.0 + 1 + aim as u32);
        self.vocabulary.extend(scope, Kind::People.scope());
        let facts = self.targets[usize::from(among == Among::Memories)].clone();
        self.add_facts(scope, "target", Via::Target(aim), &facts);
        self.add(Some(scope), "has(target)", Field::Person(Personal::HasTarget(aim)), None);
        scope
    }

    fn add_person(&mut self, spec: &Spec, roster: &Roster) -> Result<(), Refusal> {
        let person = Some(Kind::People.scope());
        for (name, field, labels) in [
            ("id", Personal::Id, None),
            ("age", Personal::Age, None),
            ("load", Personal::Load, None),
            ("finds", Personal::Finds, None),
            ("news.age", Personal::NewsAge, None),
            ("weight", Personal::Weight, None),
            ("max_weight", Personal::MaxWeight, None),
            ("free_weight", Personal::FreeWeight, None),
            ("adult", Personal::Adult, None),
            ("family", Personal::Family, None),
            ("partner", Personal::Partner, None),
            ("mother", Personal::Parent(0), None),
            ("father", Personal::Parent(1), None),
            ("pregnant", Personal::Pregnant, None),
            ("summoned", Personal::Summoned, None),
            ("has(partner)", Personal::HasPartner, None),
            (
                "job",
                Personal::Job,
                labels(["none"].into_iter().chain(roster.jobs.iter().map(String::as_str))),
            ),
            ("species", Personal::Species, labels(&roster.species)),
            ("x", Personal::X, None),
            ("y", Personal::Y, None),
            ("has(home)", Personal::HasHome, None),
            ("title", Personal::Title, labels(&roster.titles)),
            (
                "action",
                Personal::Action,
                labels(roster.actions.iter().map(String::as_str).chain(["nothing"])),
            ),
            ("pose", Personal::Pose, labels(Pose::NAMES)),
            ("sex", Personal::Sex, labels(SEXES)),
            ("name", Personal::Name, labels(Name::all().map(Name::full))),
        ] {
            self.add(person, name, Field::Person(field), labels);
        }
        for (index, item) in roster.items.iter().enumerate() {
            self.add(person, &format!("pack.{item}"), Field::Person(Personal::Pack(index)), None);
            self.add(person, &format!("knows.{item}"), Field::Person(Personal::Knows(index)), None);
            self.add(person, &format!("news.{item}"), Field::Person(Personal::News(index)), None);
        }
        for (index, stat) in roster.stats.iter().enumerate() {
            let groups =
                [("needs", &spec.needs), ("traits", &spec.traits), ("skills", &spec.skills)];
            let group = groups
                .iter()
                .find(|(_, stats)| stats.get(stat).is_some())
                .map_or("stats", |group| group.0);
            let free = self.add(person, stat, Field::Person(Personal::Stat(index)), None);
            root().at(group).spellable(stat, free)?;
        }
        Ok(())
    }

    fn add_facts(&mut self, scope: Scope, prefix: &str, via: Via, facts: &Facts) {
        for (name, fact, labels) in facts {
            let name = if prefix.is_empty() { name.clone() } else { format!("{prefix}.{name}") };
            self.add(Some(scope), &name, Field::Fact(via, *fact), labels.clone());
        }
        if !prefix.is_empty() {
            self.add(Some(scope), &format!("has({prefix})"), Field::Fact(via, Fact::Exists), None);
        }
    }

    fn add(
        &mut self,
        scope: Option<Scope>,
        name: &str,
        field: Field,
        labels: Option<Labels>,
    ) -> bool {
        let input = self.input(field);
        self.vocabulary.add(scope, name, input, labels)
    }

    fn input(&mut self, field: Field) -> Input {
        self.fields.push(field);
        Input(self.fields.len() as u32 - 1)
    }
}
