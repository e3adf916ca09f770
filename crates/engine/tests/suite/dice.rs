//! Seeded luck for the tests that act at random.

use hexfolk_formula::draw::{below, join};

pub struct Dice {
    pub luck: u32,
    /// What has been done, to be printed with a failure.
    pub log: String,
}

impl Dice {
    pub fn roll(&mut self, sides: usize) -> usize {
        self.luck = join(self.luck, 1);
        below(self.luck, sides as u32) as usize
    }

    pub fn pick<'a, T>(&mut self, from: &'a [T]) -> &'a T {
        &from[self.roll(from.len())]
    }
}
