//! A copy of the run that keeps ahead of it. A run is deterministic, so the copy is right until
//! somebody steps in, and is begun anew only then.

use std::rc::Rc;

use hexfolk_engine::{Course, Future, LAST_STEP, Run};
use hexfolk_terms::Subject;

use super::{Lore, Reading};
use crate::Spare;
use crate::words::Words;

/// Steps are taken in batches of about this much work, or singly if one is more.
pub const SMALL_WORK: u32 = 1_000;

/// A large run looks only as far ahead as this much work takes it, which is some seconds' worth.
const MOST_WORK: u32 = 60_000_000;

/// Foreseen events beyond this many are not kept.
const MOST_EVENTS: usize = 300;

pub(crate) struct Foreseen {
    pub step: u32,
    pub kind: &'static str,
    pub chief: Option<Subject>,
    pub words: Words,
}

impl Foreseen {
    /// Whether it is the death of a person or of a people.
    pub fn is_end(&self) -> bool {
        matches!(
            (self.kind, self.chief),
            ("death", Some(Subject::Person(_))) | ("conquest" | "extinction", _)
        )
    }
}

pub(crate) struct Forecast {
    pub lore: Rc<Lore>,
    future: Future,
    /// The step that the copy is at.
    reached: u32,
    course: Course,
    /// The first is the latest that is not in the future.
    pub readings: Vec<Reading>,
    pub events: Vec<Foreseen>,
}

impl Forecast {
    /// `future` is the run's, with or without some commands.
    pub fn new(run: &Run, future: Future) -> Forecast {
        let (mut lore, work) = (Lore::of(run), run.scale().work());
        if work > SMALL_WORK {
            lore.ahead = lore.ahead.min((MOST_WORK / work / lore.every).max(1) * lore.every);
        }
        let lore = Rc::new(lore);
        let readings = vec![Reading::of(future.scale(), run.step(), &lore)];
        Forecast {
            lore,
            future,
            reached: run.step(),
            course: run.course(),
            readings,
            events: Vec::new(),
        }
    }

    /// Whether the run is still somewhere on the way that it took.
    pub fn holds_for(&self, run: &Run) -> bool {
        self.course == run.course() && (self.first().step..=self.reached).contains(&run.step())
    }

    pub fn first(&self) -> &Reading {
        &self.readings[0]
    }

    pub fn last(&self) -> &Reading {
        &self.readings[self.readings.len() - 1]
    }

    /// The step of the last reading that it is to take.
    fn goal(&self) -> u32 {
        let Lore { ahead, every, .. } = *self.lore;
        self.first().step.saturating_add(ahead).min(LAST_STEP).next_multiple_of(every)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let from = self.first().step;
        ((self.reached - from + 1) as f32 / (self.goal() - from + 1) as f32).min(1.0)
    }

    pub fn is_complete(&self) -> bool {
        self.reached >= self.goal()
    }

    /// Forgets what the run has passed.
    pub fn pass(&mut self, step: u32) {
        let passed = self.readings.partition_point(|reading| reading.step <= step);
        self.readings.drain(..passed.saturating_sub(1));
        self.events.retain(|event| event.step > step);
    }

    /// Goes on for as long as there is time.
    pub fn extend(&mut self, spare: Spare) {
        while !self.is_complete() {
            let (work, every) = (self.future.scale().work().max(1), self.lore.every);
            let steps = (SMALL_WORK / work).clamp(1, every - self.reached % every);
            if !spare(steps * work) || !self.future.foresee(&mut || spare(steps * work)) {
                return;
            }
            (0..steps).for_each(|_| self.step());
            if self.reached.is_multiple_of(every) {
                self.readings.push(Reading::of(self.future.scale(), self.reached, &self.lore));
            }
        }
    }

    fn step(&mut self) {
        self.reached += 1;
        for event in self.future.advance() {
            if event.importance > 1 && self.events.len() < MOST_EVENTS {
                self.events.push(Foreseen {
                    step: self.reached,
                    kind: event.kind,
                    chief: event.about.first().copied(),
                    words: Words::naming(event.text, self.future.scale(), &event.about),
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use hexfolk_engine::Link;

    use super::*;

    #[test]
    fn only_a_large_run_looks_less_far_ahead_than_its_scenario_asks() {
        let days = |settlements: u32| {
            let link = format!(
                "#scenario=tribe&set=god.ahead=100&set=village.people=50&set=village.settlements={settlements}"
            );
            let run = Run::open(&Link::parse(&link).unwrap()).unwrap();
            Forecast::new(&run, run.future()).goal() / 7200
        };
        assert_eq!(days(2), 100);
        assert!((2..8).contains(&days(30)));
    }
}
