//! Seeds that can be read aloud. Any text is a seed; these are only the ones that the dice give.

/// The seed of a link that gives none.
pub const DEFAULT_SEED: &str = "amber-heron";

const COLOURS: [&str; 16] = [
    "amber", "ashen", "azure", "bronze", "coral", "dusky", "golden", "hazel", "ivory", "jade",
    "misty", "ochre", "russet", "sable", "silver", "tawny",
];

const CREATURES: [&str; 16] = [
    "heron", "badger", "crane", "finch", "fox", "hare", "ibis", "lark", "lynx", "marten", "moth",
    "newt", "otter", "owl", "stoat", "wren",
];

/// As in `amber-heron-42`.
pub fn seed_from(entropy: u32) -> String {
    format!(
        "{}-{}-{}",
        COLOURS[entropy as usize % 16],
        CREATURES[entropy as usize / 16 % 16],
        entropy / 256 % 1000
    )
}
