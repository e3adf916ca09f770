//! Nobody is given a role: a title names the skill that has come to stand out.

use std::mem::replace;

use super::{Happening, Scratch, Tick};
use crate::clock::ticks;
use crate::read::Reader;

pub(super) fn award(tick: &mut Tick<'_>, _: &mut Scratch) {
    for settlement in tick.settlements_due(ticks(tick.rules.spec.titling.every)) {
        for member in 0..tick.state.settlements[settlement].members.len() {
            let row = tick.state.settlements[settlement].members[member] as usize;
            let (title, people) = (tick.reader().earned_title(row), &mut tick.state.people);
            if replace(&mut people.title[row], title) != title && title > 0 {
                tick.happenings.note(Happening::Titled { person: people.id[row], title });
            }
        }
    }
}

impl Reader<'_> {
    /// Each title's level is her best skill among its own.
    pub fn title_levels(self, row: usize) -> impl Iterator<Item = f32> {
        let best = move |skills: &[usize]| {
            skills.iter().map(|&skill| self.state.people.stats[skill][row]).fold(f32::MIN, f32::max)
        };
        self.rules.titles.iter().map(move |title| best(&title.skills))
    }

    pub fn earned_title(self, row: usize) -> u8 {
        let (mut title, mut best, mut next) = (0, f32::MIN, f32::MIN);
        for (index, level) in (1..).zip(self.title_levels(row)) {
            next = next.max(level.min(best));
            if level > best {
                (title, best) = (index, level);
            }
        }
        let titling = &self.rules.spec.titling;
        if best >= titling.minimum && best >= titling.lead * next { title } else { 0 }
    }
}
