//! The two ways of getting hungry. Either gives the mind a need to read and food a place to go.

use crate::read::Reader;
use crate::state::{MOST_NUTRIENTS, fixed, real};
use crate::systems::Tick;

/// What eating asks of an eater.
trait Hunger {
    /// Units of an item that she could eat now.
    fn appetite(reader: Reader<'_>, row: usize, item: usize) -> f32;

    fn feed(tick: &mut Tick<'_>, row: usize, item: usize, units: f32);
}

/// Food adds to the needs that it restores, and their `change` formulas drain them.
struct Meter;

/// Food goes to the stomach, and the body sets the need from its reserves.
struct Digestion;

impl Hunger for Meter {
    #[inline]
    fn appetite(reader: Reader<'_>, row: usize, item: usize) -> f32 {
        let room = |&(stat, gain): &(usize, f32)| {
            (reader.rules.stats.all[stat].range.max - reader.state.people.stats[stat][row]) / gain
        };
        reader.rules.items[item].restores.iter().map(room).fold(0.0, f32::max)
    }

    #[inline]
    fn feed(tick: &mut Tick<'_>, row: usize, item: usize, units: f32) {
        for &(stat, gain) in &tick.rules.items[item].restores {
            tick.add_to_stat(row, stat, units * gain);
        }
    }
}

impl Hunger for Digestion {
    fn appetite(reader: Reader<'_>, row: usize, item: usize) -> f32 {
        let Some((physique, body)) = reader.body(row) else { return 0.0 };
        let room =
            physique.total(body, |kind| kind.holds).saturating_sub(body.stomach.iter().sum());
        let bulk: f32 = reader.nutrients(row, item).iter().sum();
        Meter::appetite(reader, row, item).min(if bulk > 0.0 {
            real(room) as f32 / bulk
        } else {
            f32::MAX
        })
    }

    fn feed(tick: &mut Tick<'_>, row: usize, item: usize, units: f32) {
        // Whatever else it restores works as for anyone, and the body then sets its own need.
        Meter::feed(tick, row, item, units);
        let meal = tick.reader().nutrients(row, item).map(|amount| fixed(amount * units));
        tick.tend(row, |physique, body| {
            if physique.total(body, |kind| kind.holds) > 0 {
                body.stomach.iter_mut().zip(meal).for_each(|(held, more)| *held += more);
                body.taken += meal.iter().sum::<u64>();
            }
        });
    }
}

impl Reader<'_> {
    /// Units of an item that she could eat before she is full.
    #[inline]
    pub fn appetite(self, row: usize, item: usize) -> f32 {
        if self.has_body(row) {
            Digestion::appetite(self, row, item)
        } else {
            Meter::appetite(self, row, item)
        }
    }

    /// What one unit of an item puts in her stomach.
    fn nutrients(self, row: usize, item: usize) -> [f32; MOST_NUTRIENTS] {
        let mut meal = [0.0; MOST_NUTRIENTS];
        let Some((physique, _)) = self.body(row) else { return meal };
        let (rules, restores) = (physique.metabolism, &self.rules.items[item].restores);
        let points: f32 =
            restores.iter().filter(|(stat, _)| *stat == rules.need).map(|(_, gain)| gain).sum();
        meal[physique.build.nutrient] = points * rules.spec.per_point;
        rules.meals[item].unwrap_or(meal)
    }
}

impl Tick<'_> {
    #[inline]
    pub fn feed(&mut self, row: usize, item: usize, units: f32) {
        if self.reader().has_body(row) {
            Digestion::feed(self, row, item, units)
        } else {
            Meter::feed(self, row, item, units)
        }
    }
}
