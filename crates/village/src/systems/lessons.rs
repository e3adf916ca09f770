//! What she has learnt of each node from its fruit, and how that fades.

use super::{Happening, Scratch, Tick, band};
use crate::clock::TICKS_PER_SECOND;
use crate::read::Reader;
use crate::state::{Lesson, MOST_LESSONS};

/// A node's score where nobody learns.
const NEUTRAL: f32 = 0.5;

pub(super) fn fade(tick: &mut Tick<'_>, _: &mut Scratch) {
    let Some(learning) = tick.rules.spec.knowledge.learning else { return };
    let share =
        (learning.fade_per_day * TICKS_PER_SECOND as f32 / tick.rules.calendar.day as f32).min(1.0);
    let rows = band(tick.state.people.rows(), tick.state.tick, TICKS_PER_SECOND);
    for lesson in tick.state.people.lessons.items_mut(rows) {
        lesson.score += (learning.start - lesson.score) * share;
    }
}

impl Reader<'_> {
    /// The score of a node that she has not tried.
    pub fn untried(self) -> f32 {
        self.rules.spec.knowledge.learning.map_or(NEUTRAL, |learning| learning.start)
    }

    /// What she thinks of a node, from 0 to 1.
    pub fn score(self, row: usize, node: u32) -> f32 {
        let lesson = self.state.people.lessons[row].iter().find(|lesson| lesson.node == node);
        lesson.map_or(self.untried(), |lesson| lesson.score)
    }
}

impl Tick<'_> {
    /// Her lesson of a node. With no room for a new one, she lets the faintest go.
    fn lesson(&mut self, row: usize, node: u32) -> &mut Lesson {
        let (score, all) = (self.reader().untried(), &mut self.state.people.lessons);
        let known = all[row].iter().position(|lesson| lesson.node == node);
        let index = known.unwrap_or_else(|| {
            // Floats that are not negative are in the order of their bits.
            let faintest = (0..all[row].len())
                .min_by_key(|&index| (all[row][index].score - score).abs().to_bits());
            if let Some(faintest) = faintest.filter(|_| all[row].len() >= MOST_LESSONS) {
                all.remove(row, faintest);
            }
            all.push(row, Lesson { node, score, shunned: false, bite: None });
            all[row].len() - 1
        });
        &mut all[row][index]
    }

    /// She has tried one fruit of a node.
    pub(super) fn taste(&mut self, row: usize, node: u32, sweet: bool) {
        let Some(learning) = self.rules.spec.knowledge.learning else { return };
        let (person, tick) = (self.state.people.id[row], self.state.tick);
        let lesson = self.lesson(row, node);
        lesson.bite = Some((tick, sweet));
        lesson.score =
            (lesson.score + if sweet { learning.sweet } else { learning.rotten }).clamp(0.0, 1.0);
        let shunned =
            lesson.score < if lesson.shunned { learning.start } else { learning.start / 2.0 };
        if std::mem::replace(&mut lesson.shunned, shunned) != shunned {
            self.happenings.note(Happening::Judged { person, node, shunned });
        }
    }

    /// She takes on those of another's opinions that are stronger than her own.
    pub(super) fn take_advice(&mut self, row: usize, teller: usize) {
        let untried = self.reader().untried();
        for index in 0..self.state.people.lessons[teller].len() {
            let told = self.state.people.lessons[teller][index];
            if (told.score - untried).abs() > (self.reader().score(row, told.node) - untried).abs()
            {
                self.lesson(row, told.node).score = told.score;
            }
        }
    }
}
