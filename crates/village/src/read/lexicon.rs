//! Every name that a village's formulas can use. `docs/formulas.md` says what each one means.

use hexfolk_formula::{Input, Labels, Scope, Vocabulary};
use hexfolk_terms::Asked;

use super::names::{self, Names};
use super::{DEED, Fact, Field, Global, Ground, Kind, Personal, Via};
use crate::clock::SEASONS;
use crate::rules::{Refusal, Roster, root};
use crate::spec::{Among, Spec};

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

/// What a settlement has, unless an item or a condition has the name.
const CENSUS: [(&str, Fact); 6] = [
    ("rations", Fact::Rations),
    ("adults", Fact::Adults),
    ("jobless", Fact::Jobless),
    ("beds", Fact::Beds),
    ("works", Fact::Works),
    ("beasts", Fact::Beasts),
];

type Facts = Vec<(String, Fact, Option<Labels>)>;

/// The vocabulary, and the field behind each of its inputs.
#[derive(Debug)]
pub(crate) struct Lexicon {
    pub vocabulary: Vocabulary,
    pub asked: Asked,
    pub(super) fields: Vec<Field>,
    /// What a target has, if it is a node, a hex, a source and someone.
    targets: [Facts; 4],
}

pub(super) fn labels<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> Option<Labels> {
    Some(names.into_iter().map(|name| name.as_ref().to_owned()).collect())
}

fn numbers(facts: &[(&str, Fact)]) -> Facts {
    facts
        .iter()
        .chain([&("id", Fact::Id)])
        .map(|&(name, fact)| (name.to_owned(), fact, None))
        .collect()
}

impl Roster {
    /// Whether the scenario gives this name, with no dot before it, to a value of its own.
    pub(crate) fn has_own(&self, name: &str) -> bool {
        let own = [&self.stats, &self.hexes, &self.items, &self.conditions];
        own.into_iter().flatten().any(|own| own.eq_ignore_ascii_case(name))
    }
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
        ground.push(("sight".to_owned(), Fact::Ground(Ground::Sight), None));
        let (amount, capacity) = (("amount", Fact::Amount), ("capacity", Fact::Capacity));
        let hex = [numbers(&[]), ground.clone()].concat();
        let claimed = ("claimed", Fact::Claimed);
        let (node, pile) = (
            stocked(
                &roster.nodes,
                &[amount, capacity, claimed, ("sick", Fact::Sick), ("regrowth", Fact::Regrowth)],
            ),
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
                ("progress", Fact::Progress),
                ("spoiling", Fact::Spoiling),
            ],
        );
        building.push(("stage".to_owned(), Fact::Stage, labels(["site", "standing"])));
        let remembered = [
            amount,
            ("confidence", Fact::Confidence),
            ("shared", Fact::Shared),
            ("node", Fact::Node),
            ("score", Fact::Score),
            ("person", Fact::Knower),
        ];
        let memory = stocked(&roster.nodes, &remembered);
        let bond =
            numbers(&[("person", Fact::Knower), ("other", Fact::Other), ("liking", Fact::Liking)]);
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
            building.push((format!("installed.{item}"), Fact::Installed(index), None));
            building.push((format!("incoming.{item}"), Fact::Incoming(index), None));
        }
        for (index, condition) in roster.conditions.iter().enumerate() {
            let free = settlement
                .iter()
                .map(|(name, ..)| &**name)
                .chain(GLOBALS.map(|(name, _)| name))
                .all(|name| name != condition.to_lowercase());
            root().at("conditions").spellable(condition, free)?;
            settlement.push((condition.to_lowercase(), Fact::Condition(index), None));
        }
        settlement.extend(numbers(&CENSUS));
        let mut each = |prefix: &str, kinds: &[String], fact: fn(usize) -> Fact| {
            settlement.extend(
                kinds
                    .iter()
                    .enumerate()
                    .map(|(index, kind)| (format!("{prefix}.{kind}"), fact(index), None)),
            );
        };
        each("room", &roster.items, Fact::Room);
        each("built", &roster.buildings, Fact::Built);
        let (distance, score) = (("distance", Fact::Distance), ("score", Fact::Score));
        let source = stocked(
            &[],
            &[
                distance,
                amount,
                score,
                ("effort", Fact::Effort),
                ("gain", Fact::Gain),
                ("lasts", Fact::Lasts),
            ],
        );
        let targets = [
            [
                ground.clone(),
                stocked(&roster.nodes, &[distance, amount, capacity, ("age", Fact::Age), score]),
            ]
            .concat(),
            [ground.clone(), numbers(&[distance, ("unknown", Fact::Unknown)])].concat(),
            source.into_iter().filter(|(name, ..)| name != "kind").collect(),
            Vec::new(),
        ];

        let mut lexicon = Lexicon {
            vocabulary: Vocabulary::default(),
            asked: Asked::default(),
            fields: Vec::new(),
            targets,
        };
        for (name, global) in GLOBALS {
            lexicon.add(None, name, Field::Global(global), None);
        }
        for (index, item) in roster.items.iter().enumerate() {
            for (account, global) in [
                ("made", Global::Made(index)),
                ("used", Global::Used(index)),
                ("eaten", Global::Eaten(index)),
                ("spoiled", Global::Spoiled(index)),
                ("rotten", Global::Rotten(index)),
            ] {
                lexicon.add(None, &format!("{account}.{item}"), Field::Global(global), None);
            }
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
            (Kind::Bonds, &bond),
            (Kind::Settlements, &settlement),
        ] {
            lexicon.add_facts(kind.scope(), "", Via::Own, facts);
        }
        for kind in [Kind::People, Kind::Nodes, Kind::Piles, Kind::Buildings, Kind::Memories] {
            lexicon.add_facts(kind.scope(), "hex", Via::Hex, &hex);
        }
        for kind in [Kind::People, Kind::Buildings, Kind::Memories, Kind::Nodes] {
            lexicon.add_facts(kind.scope(), "settlement", Via::Settlement, &settlement);
        }
        lexicon.add_facts(Kind::People.scope(), "home", Via::Home, &building);
        lexicon.add_facts(Kind::People.scope(), "workplace", Via::Workplace, &building);
        lexicon.add_person(spec, roster)?;

        lexicon.add(None, "season", Field::Global(Global::Season), labels(SEASONS));
        for (kind, name) in Kind::ALL {
            // As a collection it would turn a scenario's own `min(bonds, 3)` into an aggregate.
            if kind == Kind::Bonds && roster.has_own(name) {
                continue;
            }
            let member = match kind {
                Kind::People | Kind::Beasts => {
                    Some(Field::Person(Personal::Alive { wild: kind == Kind::Beasts }))
                }
                Kind::Nodes | Kind::Buildings => Some(Field::Fact(Via::Own, Fact::Exists)),
                _ => None,
            };
            let member = member.map(|field| lexicon.input(field));
            lexicon.vocabulary.add_collection(name, kind.scope(), member);
        }
        lexicon.vocabulary.extend(Kind::Beasts.scope(), Kind::People.scope());
        lexicon.vocabulary.extend(DEED, Kind::People.scope());
        lexicon.add(Some(DEED), "moved", Field::Moved, None);
        Ok(lexicon)
    }

    /// Adds the scopes of an action with a target, and of its steps: a person's names, and `target.` ones.
    pub fn add_aim(&mut self, aim: usize, among: Among) -> [Scope; 2] {
        let [scope, deed] = [1, 2].map(|offset| Scope(DEED.0 + 2 * aim as u32 + offset));
        self.vocabulary.extend(scope, Kind::People.scope());
        self.vocabulary.extend(deed, scope);
        self.add(Some(deed), "moved", Field::Moved, None);
        self.add(Some(scope), "has(target)", Field::Person(Personal::HasTarget(aim)), None);
        let facts = self.targets[(among as usize).min(Among::People as usize)].clone();
        self.add_facts(scope, "target", Via::Target(aim), &facts);
        [scope, deed]
    }

    /// Gives a person names, and the same to a target who is someone. Returns whether all were free.
    fn add_names(&mut self, names: Names) -> bool {
        let mut free = true;
        for (name, field, labels) in names {
            free &=
                self.add(Some(Kind::People.scope()), &name, Field::Person(field), labels.clone());
            self.targets[Among::People as usize].push((name, Fact::Personal(field), labels));
        }
        free
    }

    fn add_person(&mut self, spec: &Spec, roster: &Roster) -> Result<(), Refusal> {
        self.add_names(names::reserved(roster));
        for (index, stat) in roster.stats.iter().enumerate() {
            let groups =
                [("needs", &spec.needs), ("traits", &spec.traits), ("skills", &spec.skills)];
            let group = groups
                .iter()
                .find(|(_, stats)| stats.get(stat).is_some())
                .map_or("stats", |group| group.0);
            let free = self.add_names(vec![(stat.clone(), Personal::Stat(index), None)]);
            root().at(group).spellable(stat, free)?;
        }
        self.add_names(names::yielding());
        self.targets[Among::People as usize]
            .extend(numbers(&[("distance", Fact::Distance), ("liking", Fact::Liking)]));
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
