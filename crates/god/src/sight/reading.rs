//! The figures of one moment, present or foreseen.

use hexfolk_engine::{Run, Scale};
use hexfolk_terms::{Subject, figure};

use super::Lore;
use crate::Outcome;
use crate::words::{Mention, mention};

/// Those who are named with a trouble.
const NAMED: usize = 3;

#[derive(Clone)]
pub(crate) struct Reading {
    pub step: u32,
    pub people: f64,
    pub deaths: u32,
    pub starving: f64,
    /// In meals: in store, and all that has ever come in and gone.
    pub food: [f64; 3],
    /// As in [`Lore::levels`].
    pub levels: Vec<f64>,
    /// As in [`Lore::shares`].
    pub shares: Vec<f64>,
    /// For each of [`Lore::signs`] that holds, those worst off.
    pub signs: Vec<Option<Vec<Mention>>>,
}

impl Reading {
    pub fn now(run: &Run, lore: &Lore) -> Reading {
        Reading::of(run.scale(), run.step(), lore)
    }

    pub fn of(scale: &Scale, step: u32, lore: &Lore) -> Reading {
        let value = |formula: &str| scale.evaluate(formula).unwrap_or(0.0);
        let food = |each| lore.diet.as_ref().map_or(0.0, |diet| value(&diet.meals(each)));
        let worst = |formula: &str| {
            let ranked = leaders(scale, formula, NAMED).unwrap_or_default().into_iter();
            ranked.filter(|(_, value)| *value != 0.0).map(|(who, _)| who).collect()
        };
        Reading {
            step,
            people: scale.people(),
            deaths: scale.village().map_or(0, |village| village.deaths()),
            starving: lore.diet.as_ref().map_or(0.0, |diet| value(&diet.starving())),
            food: ["sum(settlements, {})", "made.{}", "used.{}"].map(food),
            levels: lore.levels.iter().map(|(_, formula)| value(formula)).collect(),
            shares: lore.shares.iter().map(|it| value(&it.formula())).collect(),
            signs: Vec::from_iter(lore.signs.iter().map(|sign| {
                (value(&sign.when).abs() > 0.0)
                    .then(|| sign.who.as_ref().map_or(Vec::new(), |(_, who)| worst(who)))
            })),
        }
    }
}

/// A figure with no more decimals than anyone would say.
pub(crate) fn amount(value: f64) -> String {
    figure(if value.abs() < 10.0 { (value * 100.0).round() / 100.0 } else { value.round() })
}

/// The people for whom a formula is highest. In a world they are identities, each by its mean over
/// its populations, weighted by size.
pub(crate) fn leaders(scale: &Scale, formula: &str, most: usize) -> Outcome<Vec<(Mention, f64)>> {
    let values: Vec<(Subject, f64)> = match scale {
        Scale::Village(village) => {
            let polled = village.poll(formula).map_err(|refusal| refusal.0)?;
            polled.into_iter().map(|(id, value)| (Subject::Person(id), value)).collect()
        }
        Scale::World(world) => {
            let (polled, atlas) = (world.poll(formula).map_err(|it| it.0)?, world.atlas());
            let peoples: Vec<_> = atlas.peoples(0).collect();
            let mut means: Vec<_> =
                peoples.iter().map(|it| (Subject::Identity(it.id), 0.0)).collect();
            for settlers in atlas.populations() {
                let share = settlers.size / peoples[settlers.people].size;
                means[settlers.people].1 += polled[settlers.row] * share;
            }
            means
        }
    };
    let mut best: Vec<(Subject, f64)> = Vec::new();
    for entry in values.into_iter().filter(|(_, value)| !value.is_nan()) {
        best.insert(best.partition_point(|other| other.1 >= entry.1), entry);
        best.truncate(most);
    }
    Ok(best.into_iter().filter_map(|(who, value)| Some((mention(scale, who)?, value))).collect())
}
