//! Names and colours for identities, which follow from the run's key and an id.

use hexfolk_formula::draw::{below, join};

const OPENINGS: [&str; 32] = [
    "Ak", "Am", "Ash", "Bel", "Dar", "Dun", "El", "Esk", "Gal", "Har", "Il", "Ish", "Jor", "Kem",
    "Kor", "Lum", "Mar", "Mur", "Nar", "Nim", "Or", "Osh", "Pel", "Rav", "Sin", "Sor", "Tal",
    "Tir", "Ul", "Vel", "Yan", "Zan",
];
const MIDDLES: [&str; 12] = ["", "", "", "", "a", "e", "i", "o", "u", "ar", "en", "ol"];
const ENDINGS: [&str; 20] = [
    "u", "i", "a", "met", "dhu", "ka", "ri", "ni", "shi", "tai", "gar", "lo", "ven", "mi", "du",
    "sa", "kan", "te", "ru", "wa",
];

/// None is blue or green, which would read as sea and forest. The first six stay apart under the
/// common kinds of colour blindness.
const COLOURS: [u32; 12] = [
    0xd55e00, 0x7a5cc6, 0xcc79a7, 0x882255, 0xf0e442, 0xe69f00, 0xb3261e, 0x4b2e83, 0xff9f9f,
    0x8c5a2b, 0xc9a7ff, 0xd6249f,
];

pub(crate) fn name(key: u32, id: u64) -> String {
    let pick = |from: &[&'static str], site: u32| {
        from[below(join(join(key, site), id as u32), from.len() as u32) as usize]
    };
    [pick(&OPENINGS, 1), pick(&MIDDLES, 2), pick(&ENDINGS, 3)].concat()
}

/// The first of the palette from some place on that `taken` has least of.
pub(crate) fn colour(key: u32, id: u64, taken: &dyn Fn(u32) -> usize) -> u32 {
    let first = below(join(key, id as u32), COLOURS.len() as u32) as usize;
    COLOURS[first..]
        .iter()
        .chain(&COLOURS[..first])
        .copied()
        .min_by_key(|&colour| taken(colour))
        .unwrap_or_default()
}
