//! The figures of one moment, present or foreseen.

use hexfolk_engine::{Run, Scale};
use hexfolk_village::Census;

use super::lore::Sign;
use super::ranking::worst_off;
use super::{Figures, Gauge, Lore, Town};
use crate::words::Mention;

/// Those who are named with a trouble.
const NAMED: usize = 3;

/// Where a sign holds, in order, each with those worst off there.
pub(crate) type Afflicted = Vec<(Town, Vec<Mention>)>;

#[derive(Clone)]
pub(crate) struct Reading {
    pub step: u32,
    pub people: Figures,
    pub deaths: u32,
    pub starving: Figures,
    /// In meals: all the food that has ever come in, and gone.
    pub flows: [f64; 2],
    /// As in [`Lore::levels`].
    pub levels: Vec<Figures>,
    /// As in [`Lore::shares`].
    pub shares: Vec<Figures>,
    /// As in [`Lore::signs`].
    pub signs: Vec<Afflicted>,
}

impl Reading {
    pub fn now(run: &Run, lore: &Lore) -> Reading {
        Reading::of(run.scale(), run.step(), lore)
    }

    pub fn of(scale: &Scale, step: u32, lore: &Lore) -> Reading {
        let (diet, summed) =
            (lore.diet.as_ref(), |of, formula| Gauge::Summed(of, formula).read(scale));
        let flow = |each| diet.and_then(|it| scale.evaluate(&it.meals(each)).ok()).unwrap_or(0.0);
        Reading {
            step,
            people: lore.people.read(scale),
            deaths: scale.village().map_or(0, |village| village.deaths()),
            starving: diet.map(|it| summed(Census::People, it.starving())).unwrap_or_default(),
            flows: ["made.{}", "used.{}"].map(flow),
            levels: lore.levels.iter().map(|level| level.gauge.read(scale)).collect(),
            shares: Vec::from_iter(
                lore.shares.iter().map(|it| summed(Census::Settlements, it.name.clone())),
            ),
            signs: lore.signs.iter().map(|sign| afflicted(scale, sign)).collect(),
        }
    }

    /// Meals in store, which is the first level wherever there is a diet.
    pub fn stored(&self, town: Town) -> f64 {
        self.levels.first().map_or(0.0, |level| level.of(town))
    }

    /// Those worst off, if a sign holds there.
    pub fn shows(&self, sign: usize, town: Town) -> Option<&[Mention]> {
        let index = self.signs[sign].binary_search_by_key(&town, |it| it.0).ok()?;
        Some(&self.signs[sign][index].1)
    }
}

fn afflicted(scale: &Scale, sign: &Sign) -> Afflicted {
    let figures = sign.when.read(scale);
    let towns = Vec::from_iter(figures.each().filter(|&(_, it)| sign.holds(it)).map(|it| it.0));
    let named = match &sign.who {
        Some((_, who)) if !towns.is_empty() => worst_off(scale, who, &towns, NAMED),
        _ => vec![Vec::new(); towns.len()],
    };
    towns.into_iter().zip(named).collect()
}
