//! Who stands highest by a formula.

use hexfolk_engine::Scale;
use hexfolk_terms::Subject;

use super::Town;
use crate::Outcome;
use crate::words::{Mention, mention};

/// Keeps the `most` highest, and of equals the earliest.
fn enter(best: &mut Vec<(Subject, f64)>, entry: (Subject, f64), most: usize) {
    if !entry.1.is_nan() {
        best.insert(best.partition_point(|other| other.1 >= entry.1), entry);
        best.truncate(most);
    }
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
    let mut best = Vec::new();
    values.into_iter().for_each(|entry| enter(&mut best, entry, most));
    Ok(best.into_iter().filter_map(|(who, value)| Some((mention(scale, who)?, value))).collect())
}

/// For each of some towns, which are in order, those in it for whom a formula is highest and not 0.
pub(super) fn worst_off(
    scale: &Scale,
    formula: &str,
    towns: &[Town],
    most: usize,
) -> Vec<Vec<Mention>> {
    let (Some(village), [Some(_), ..]) = (scale.village(), towns) else {
        let ranked = leaders(scale, formula, most).unwrap_or_default().into_iter();
        return vec![ranked.filter(|(_, value)| *value != 0.0).map(|(who, _)| who).collect()];
    };
    let mut lists = vec![Vec::new(); towns.len()];
    for (id, value) in village.poll(formula).unwrap_or_default() {
        let town = village.scene().person(id).map(|figure| figure.settlement());
        if let Some(index) = towns.binary_search(&town).ok().filter(|_| value != 0.0) {
            enter(&mut lists[index], (Subject::Person(id), value), most);
        }
    }
    let named = |list: Vec<(Subject, f64)>| list.into_iter().filter_map(|it| mention(scale, it.0));
    lists.into_iter().map(|list| named(list).collect()).collect()
}
