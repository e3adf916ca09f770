//! Every name that a world's formulas can use. `docs/formulas.md` says what each one means.

use hexfolk_formula::{Input, Labels, Vocabulary};
use hexfolk_terms::{Asked, Path, Refusal};

use super::{Field, Global, Kind, OfHex, OfIdentity, OfJourney, OfPopulation, Side};
use crate::almanac::Fact;
use crate::census::Tally;
use crate::rules::Roster;

const HEX: [(&str, OfHex); 12] = [
    ("terrain", OfHex::Terrain),
    ("fertility", OfHex::Fertility),
    ("land", OfHex::Land),
    ("shore", OfHex::Shore),
    ("inland", OfHex::Inland),
    ("latitude", OfHex::Fixed(Fact::Latitude)),
    ("longitude", OfHex::Fixed(Fact::Longitude)),
    ("remoteness", OfHex::Remoteness),
    ("relief", OfHex::Fixed(Fact::Relief)),
    ("ridges", OfHex::Fixed(Fact::Ridges)),
    ("moisture", OfHex::Fixed(Fact::Moisture)),
    ("groups", OfHex::Tally(Tally::Count)),
];

const POPULATION: [(&str, OfPopulation); 3] = [
    ("age", OfPopulation::Age),
    ("capital", OfPopulation::Capital),
    ("distance", OfPopulation::Distance),
];

const IDENTITY: [(&str, OfIdentity); 5] = [
    ("id", OfIdentity::Id),
    ("age", OfIdentity::Age),
    ("parent", OfIdentity::Parent),
    ("lineage", OfIdentity::Lineage),
    ("groups", OfIdentity::Tally(Tally::Count)),
];

/// The vocabulary, and the field behind each of its inputs.
#[derive(Debug)]
pub(crate) struct Lexicon {
    pub vocabulary: Vocabulary,
    pub asked: Asked,
    pub(super) fields: Vec<Field>,
    terrains: Labels,
    size: usize,
}

/// `total.x` and `mean.x`, for each property of populations.
fn tallies(roster: &Roster) -> impl Iterator<Item = (String, Tally)> {
    let both = |(index, name)| {
        [
            (format!("total.{name}"), Tally::Total(index)),
            (format!("mean.{name}"), Tally::Mean(index)),
        ]
    };
    roster.populations.iter().enumerate().flat_map(both)
}

impl Lexicon {
    pub fn new(roster: &Roster, size: usize) -> Result<Lexicon, Refusal> {
        let mut lexicon = Lexicon {
            vocabulary: Vocabulary::default(),
            asked: Asked::default(),
            fields: Vec::new(),
            terrains: roster.terrains.clone().into(),
            size,
        };
        for (name, global) in [
            ("step", Global::Turn),
            ("turn", Global::Turn),
            ("year", Global::Year),
            ("years_per_turn", Global::YearsPerTurn),
            ("spacing", Global::Spacing),
        ] {
            lexicon.add(None, "", name, Field::Global(global));
        }
        for (kind, name) in [
            (Kind::Hexes, "hexes"),
            (Kind::Populations, "populations"),
            (Kind::Identities, "identities"),
        ] {
            lexicon.vocabulary.add_collection(name, kind.scope(), None);
        }
        for name in ["day", "hour", "births", "deaths", "people", "buildings", "nodes", "memories"]
        {
            lexicon.vocabulary.add_absent(
                name,
                "it belongs to a village, and a globe has `turn`, `year` and `populations`",
            );
        }
        lexicon.add_hex(Kind::Hexes, "", Side::Own, roster)?;
        lexicon.add_identity(Kind::Identities, "", Side::Own, roster);
        lexicon.add_population(Kind::Populations, "", Side::Own, roster)?;
        lexicon.add_population(Kind::Pairs, "other.", Side::Other, roster)?;
        lexicon.add_hex(Kind::Journeys, "target.", Side::Other, roster)?;
        for (name, fact) in
            [("kin", OfJourney::Kin), ("sea", OfJourney::Sea), ("distance", OfJourney::Distance)]
        {
            Path::new("world.hexes").spellable(
                name,
                lexicon.add(Some(Kind::Journeys), "target.", name, Field::Journey(fact)),
            )?;
        }
        for (kind, name) in [
            (Kind::Populations, "hex"),
            (Kind::Populations, "identity"),
            (Kind::Pairs, "other"),
            (Kind::Journeys, "target"),
        ] {
            lexicon.add(Some(kind), "", &format!("has({name})"), Field::Yes);
        }
        for kind in [Kind::Pairs, Kind::Journeys] {
            lexicon.vocabulary.extend(kind.scope(), Kind::Populations.scope());
        }
        Ok(lexicon)
    }

    fn add_hex(
        &mut self,
        kind: Kind,
        prefix: &str,
        side: Side,
        roster: &Roster,
    ) -> Result<(), Refusal> {
        let fixed = HEX
            .into_iter()
            .chain([("id", OfHex::Id), ("people", OfHex::Tally(Tally::Total(self.size)))]);
        for (name, fact) in fixed
            .map(|(name, fact)| (name.to_owned(), fact))
            .chain(tallies(roster).map(|(name, tally)| (name, OfHex::Tally(tally))))
        {
            self.add(Some(kind), prefix, &name, Field::Hex(side, fact));
        }
        roster.hexes.iter().enumerate().try_for_each(|(index, name)| {
            Path::new("world.hexes").spellable(
                name,
                self.add(Some(kind), prefix, name, Field::Hex(side, OfHex::Property(index))),
            )
        })
    }

    /// A population has its hex's names too, with `hex.` or without.
    fn add_population(
        &mut self,
        kind: Kind,
        prefix: &str,
        side: Side,
        roster: &Roster,
    ) -> Result<(), Refusal> {
        // First, so that its `id` is its own and not its hex's.
        self.add(Some(kind), prefix, "id", Field::Population(side, OfPopulation::Id));
        self.add_hex(kind, prefix, side, roster)?;
        self.add_hex(kind, &format!("{prefix}hex."), side, roster)?;
        self.add_identity(kind, &format!("{prefix}identity."), side, roster);
        for (name, fact) in POPULATION {
            let free = self.add(Some(kind), prefix, name, Field::Population(side, fact));
            Path::new("world.hexes").spellable(name, free)?;
        }
        roster.populations.iter().enumerate().try_for_each(|(index, name)| {
            let free = self.add(
                Some(kind),
                prefix,
                name,
                Field::Population(side, OfPopulation::Property(index)),
            );
            Path::new("world.populations").spellable(name, free)
        })
    }

    fn add_identity(&mut self, kind: Kind, prefix: &str, side: Side, roster: &Roster) {
        let fixed =
            IDENTITY.into_iter().chain([("size", OfIdentity::Tally(Tally::Total(self.size)))]);
        let tallies = tallies(roster).map(|(name, tally)| (name, OfIdentity::Tally(tally)));
        for (name, fact) in fixed.map(|(name, fact)| (name.to_owned(), fact)).chain(tallies) {
            self.add(Some(kind), prefix, &name, Field::Identity(side, fact));
        }
    }

    fn add(&mut self, kind: Option<Kind>, prefix: &str, name: &str, field: Field) -> bool {
        self.fields.push(field);
        let labels = matches!(field, Field::Hex(_, OfHex::Terrain)).then(|| self.terrains.clone());
        self.vocabulary.add(
            kind.map(Kind::scope),
            &[prefix, name].concat(),
            Input(self.fields.len() as u32 - 1),
            labels,
        )
    }
}
