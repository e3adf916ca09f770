//! Copies of past moments to replay from, within a memory budget.

use std::rc::Rc;

use crate::moment::Moment;
use crate::size::Size;

/// Bytes, beyond the first keyframe and the newest, which are always kept.
const BUDGET: usize = 96 << 20;

/// About what a compiled scenario holds, in bytes, beside two copies of its text.
const SCENARIO_WEIGHT: usize = 600 << 10;

/// Work between keyframes, in person-ticks: a few milliseconds of replay.
const SPACING: u32 = 30_000;

/// Copying a large state costs as much as running it for a while, so the regular copies stay this
/// many steps apart: in a village, and in a world, whose steps cost far more.
const FEWEST_STEPS: [u32; 2] = [300, 10];

/// One step back is seldom the last, so a long replay leaves a keyframe this much work before its end.
const APPROACH: u32 = 200_000;
/// In steps.
const SHORTEST_APPROACH: u32 = 10;

/// About how many ticks could be replayed in the time of one turn.
const TICKS_IN_A_TURN: u64 = 100;

#[derive(Clone, Debug)]
struct Keyframe {
    /// Shared with the branches that have the same past.
    moment: Rc<Moment>,
    weight: usize,
}

/// In the order of their steps. The first is step 0, before any command, or a save's origin.
#[derive(Clone, Debug)]
pub(crate) struct Keyframes {
    all: Vec<Keyframe>,
    budget: usize,
    /// A step that gets one however near the last is.
    approach: Option<u32>,
}

impl Keyframes {
    pub fn new(origin: Moment) -> Keyframes {
        let all = vec![Keyframe { moment: Rc::new(origin), weight: 0 }];
        Keyframes { all, budget: BUDGET, approach: None }
    }

    /// The latest at or before `step`, or failing that the first.
    pub fn before(&self, step: u32) -> &Moment {
        &self.all[self.count_to(step).saturating_sub(1)].moment
    }

    fn count_to(&self, step: u32) -> usize {
        self.all.partition_point(|keyframe| keyframe.moment.step() <= step)
    }

    /// Hands over its moments, to be freed at leisure.
    pub fn into_moments(self) -> Vec<Rc<Moment>> {
        self.all.into_iter().map(|keyframe| keyframe.moment).collect()
    }

    /// Takes no more, and keeps those that it has.
    pub fn close(&mut self) {
        self.budget = 0;
    }

    /// Notes that the run is about to be replayed up to `step`.
    pub fn mark_approach(&mut self, step: u32) {
        let from = self.before(step);
        let lead = (APPROACH / from.scale.work()).max(SHORTEST_APPROACH);
        self.approach = (step > from.step() + 3 * lead).then(|| step - lead);
    }

    /// Keeps a copy of `now` if the last lies far enough back. Returns the step at which to offer another.
    pub fn offer(&mut self, now: &Moment) -> u32 {
        if self.budget == 0 {
            return u32::MAX;
        }
        let (spacing, last) = (
            (SPACING / now.scale.work())
                .max(FEWEST_STEPS[usize::from(now.scale.world().is_some())]),
            self.before(now.step()),
        );
        // The first after a move spares founding the village again, or playing all of the visit.
        let moved = (now.visits, now.call()) != (last.visits, last.call());
        let approach = self.approach.filter(|&step| step > last.step());
        let due = approach.unwrap_or(u32::MAX).min(last.step() + spacing);
        if now.step() < due && !moved {
            return due;
        }
        let moment = now.clone();
        let rules = if Rc::ptr_eq(&moment.scenario, &last.scenario) {
            0
        } else {
            SCENARIO_WEIGHT + 2 * Size::of(&moment.scenario.json).bytes
        };
        let waiting = now.visit.as_ref().filter(|_| moved).map_or(0, |it| it.home.scale.weight());
        self.all.insert(
            self.count_to(now.step()),
            Keyframe { weight: moment.scale.weight() + rules + waiting, moment: Rc::new(moment) },
        );
        self.thin(place(now));
        // Asked again, it knows of any approach that lies nearer.
        now.step() + 1
    }

    /// Drops those whose loss leaves the smallest gap for their distance from `now`, so that the
    /// gaps grow with age.
    fn thin(&mut self, now: u64) {
        while self.all.iter().map(|keyframe| keyframe.weight).sum::<usize>() > self.budget {
            let step = |index: usize| self.all.get(index).map(|keyframe| place(&keyframe.moment));
            let losses =
                (1..self.all.len()).filter(|&index| step(index) != Some(now)).filter_map(|index| {
                    let gap = step(index + 1).or(step(index))? - step(index - 1)?;
                    Some(((gap << 24) / step(index)?.abs_diff(now), index))
                });
            let Some((_, index)) = losses.min() else { return };
            self.all.remove(index);
        }
    }

    /// Keeps only those that a log still leads to, if it is the same for `commands` entries and
    /// differs no sooner than `step`. The rest are handed over, to be freed at leisure.
    pub fn fork(&mut self, commands: usize, step: u32) -> Vec<Rc<Moment>> {
        let astray = |it: &mut Keyframe| it.moment.applied > commands || it.moment.step() > step;
        self.all.extract_if(.., astray).map(|keyframe| keyframe.moment).collect()
    }
}

/// How far along the timeline a moment is, in ticks' worth of replay. By steps alone, a day's visit
/// would put all of its world's keyframes in the distant past.
fn place(moment: &Moment) -> u64 {
    let turns = moment.home().scale.world().map_or(0, |world| world.turn());
    u64::from(moment.step()) + (TICKS_IN_A_TURN - 1) * u64::from(turns)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::{Scenario, Source};

    #[test]
    fn keyframes_stay_within_their_budget_and_thin_out_with_age() {
        let scenario = Scenario::new(Source::BuiltIn("tribe").resolve().unwrap()).unwrap();
        let mut now = hexfolk_terms::Task::new(Moment::first(scenario, "thin")).finish().unwrap();
        let mut keyframes = Keyframes { budget: 600_000, ..Keyframes::new(now.clone()) };
        for _ in 0..100_000 {
            now.scale.advance(&mut |_| {});
            keyframes.offer(&now);
        }
        let steps: Vec<_> = keyframes.all.iter().map(|keyframe| keyframe.moment.step()).collect();
        assert!(keyframes.all.iter().map(|keyframe| keyframe.weight).sum::<usize>() <= 600_000);
        assert!(steps.len() > 8 && steps[0] == 0, "{steps:?}");
        assert!(
            steps[1] - steps[0] > 8 * (steps[steps.len() - 1] - steps[steps.len() - 2]),
            "{steps:?}"
        );
    }
}
