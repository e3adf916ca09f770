//! Doing shapes the doer: what her action trains rises, and the rest drifts back to how she was born.

use std::hint::select_unpredictable;
use std::ops::Range;

use hexfolk_formula::BLOCK;

use super::Tick;
use crate::clock::TICK;

impl Tick<'_> {
    /// Accounts for the time until these rows, at most a block of them, think again.
    #[inline(never)]
    pub(super) fn learn(&mut self, rows: Range<usize>) {
        let (people, rules) = (&mut self.state.people, self.rules);
        let seconds = rules.spec.think_every as f32 * TICK;
        let mut trained = [0_u32; BLOCK];
        for (index, stat) in rules.stats.all.iter().enumerate() {
            if index % 32 == 0 {
                let training = &rules.actions.training[index / 32];
                for (bits, &action) in trained.iter_mut().zip(&people.action[rows.clone()]) {
                    *bits = training[action as usize];
                }
            }
            let (rise, drift) = (stat.spec.rise * seconds, (stat.spec.drift * seconds).min(1.0));
            if rise == 0.0 && drift == 0.0 {
                continue;
            }
            let (values, innate) =
                (&mut people.stats[index][rows.clone()], &people.innate[index][rows.clone()]);
            let (bit, range) = (1 << (index % 32), stat.range);
            let train = |value: &mut f32, bits: u32, back: f32| {
                *value = range.clamp(*value + select_unpredictable(bits & bit != 0, rise, back))
            };
            let values = values.iter_mut().zip(&trained);
            if drift == 0.0 {
                values.for_each(|(value, &bits)| train(value, bits, 0.0));
            } else {
                for ((value, &bits), innate) in values.zip(innate) {
                    train(value, bits, (innate - *value) * drift);
                }
            }
        }
    }
}
