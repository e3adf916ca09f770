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

/// The colour of the palette that is least like those `near`, each of which comes with how much it
/// matters. A tie goes to the first from a place that `id` picks.
pub(crate) fn colour(key: u32, id: u64, near: &[(u32, f32)]) -> u32 {
    let first = below(join(key, id as u32), COLOURS.len() as u32) as usize;
    let clash = |colour: u32| -> f32 {
        near.iter().map(|&(other, weight)| weight * likeness(colour, other)).sum()
    };
    let clashes = COLOURS[first..].iter().chain(&COLOURS[..first]).map(|&it| (clash(it), it));
    clashes.min_by(|one, other| one.0.total_cmp(&other.0)).map_or(0, |(_, colour)| colour)
}

/// 1 for the same colour, and 0 for two that nobody would confuse. Territories are paled by the
/// land under them, so lightness counts for less than hue.
fn likeness(one: u32, other: u32) -> f32 {
    let [red, green, blue] =
        [16, 8, 0].map(|shift| f32::from((one >> shift) as u8) - f32::from((other >> shift) as u8));
    let (light, reddish, bluish) =
        (0.2 * red + 0.4 * green + 0.1 * blue, red - green, blue - 0.5 * (red + green));
    let gap = (light * light + 0.5 * reddish * reddish + bluish * bluish).sqrt();
    let likeness = (1.0 - gap / 130.0).max(0.0);
    likeness * likeness
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_people_among_reds_and_pinks_is_neither() {
        let reds = [0xb3261e, 0xcc79a7, 0xd6249f, 0xff9f9f, 0x882255, 0xd55e00];
        let near = [(0xb3261e, 1.0), (0xcc79a7, 1.0)];
        assert!((0..100).all(|id| !reds.contains(&colour(7, id, &near))));
    }
}
