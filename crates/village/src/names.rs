//! Names and sexes, which follow from the run's key and an id.

use hexfolk_formula::draw::{below, join};

const GIVEN: [[&str; 32]; 2] = [
    [
        "Mira", "Ada", "Suki", "Lena", "Noor", "Tova", "Ines", "Wren", "Zola", "Edda", "Yara",
        "Pia", "Runa", "Kesi", "Alba", "Dara", "Fern", "Hana", "Isla", "Juno", "Leda", "Maud",
        "Nell", "Orla", "Sena", "Tess", "Una", "Vida", "Asha", "Cora", "Gita", "Bria",
    ],
    [
        "Tam", "Bo", "Idris", "Olin", "Ravi", "Emil", "Kofi", "Sven", "Jory", "Nico", "Arlo",
        "Dov", "Finn", "Hugo", "Ivo", "Kenji", "Lev", "Milo", "Otis", "Piet", "Rafe", "Sami",
        "Teo", "Uri", "Wim", "Yusef", "Zeke", "Anso", "Cato", "Garth", "Bram", "Eno",
    ],
];

const FAMILIES: [&str; 24] = [
    "Alder", "Birch", "Brook", "Clay", "Dale", "Finch", "Flint", "Gorse", "Hazel", "Heath", "Holt",
    "Lark", "Marsh", "Moss", "Nettle", "Pike", "Reed", "Rowan", "Rush", "Sedge", "Sorrel", "Thorn",
    "Vale", "Yarrow",
];

const PLACES: [[&str; 15]; 2] = [
    [
        "Alder", "Bramble", "Clover", "Elm", "Fox", "Gull", "Hare", "Heron", "Oak", "Otter",
        "Pine", "Sloe", "Stone", "Willow", "Wren",
    ],
    [
        "bank", "bury", "combe", "croft", "dale", "field", "ford", "gate", "haven", "holm", "mead",
        "stead", "thorpe", "wick", "worth",
    ],
];

/// The values of `sex`, by [`Name::sex`].
pub(crate) const SEXES: [&str; 2] = ["female", "male"];

/// An index into [`Name::all`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Name(pub usize);

impl Name {
    /// Sexes alternate, and no two of 64 ids in a row share a given name.
    pub fn of(key: u32, id: u32) -> Name {
        let given =
            (key >> 8).wrapping_add((id / 2).wrapping_mul(key | 1)) as usize % GIVEN[0].len();
        let family = below(join(key, id), FAMILIES.len() as u32) as usize;
        Name((family * GIVEN[0].len() + given) * 2 + (id as usize & 1))
    }

    pub fn all() -> impl ExactSizeIterator<Item = Name> {
        (0..FAMILIES.len() * GIVEN[0].len() * 2).map(Name)
    }

    /// The same given name with another's surname.
    pub fn of_family(self, other: Name) -> Name {
        let span = 2 * GIVEN[0].len();
        Name(other.0 / span * span + self.0 % span)
    }

    pub fn surname(self) -> &'static str {
        FAMILIES[self.0 / 2 / GIVEN[0].len()]
    }

    pub fn sex(self) -> usize {
        self.0 % 2
    }

    pub fn given(self) -> &'static str {
        GIVEN[self.sex()][self.0 / 2 % GIVEN[0].len()]
    }

    pub fn full(self) -> String {
        [self.given(), self.surname()].join(" ")
    }

    /// Fills `{she}`, `{her}` (as in "her pack") and `{name}` into a scenario's phrase.
    pub fn fill(self, phrase: &str) -> String {
        let (she, her) = [("she", "her"), ("he", "his")][self.sex()];
        phrase.replace("{she}", she).replace("{her}", her).replace("{name}", self.given())
    }
}

/// No two of 225 settlements in a row share a name.
pub(crate) fn settlement(key: u32, id: u32) -> String {
    let index = ((key >> 8) as usize + id as usize * 17) % 225;
    [PLACES[0][index / 15], PLACES[1][index % 15]].concat()
}

/// As in "Heronmark".
pub(crate) fn kingdom(key: u32, id: u32) -> String {
    let index = (key >> 4) as usize + id as usize;
    [PLACES[0][index % 15], ["mark", "land", "reach", "march"][index % 4]].concat()
}
