//! Colours hexes by a formula, at either scale.

use std::rc::Rc;

use hexfolk_engine::{Fault, Scale};
use hexfolk_terms::Legend;
use hexfolk_view::{BELIEF_KEY, Tint};
use hexfolk_world::World;

/// For a formula that is no property, and so has no colours of its own.
const RAMP: [&str; 3] = ["#fff4dc", "#e69f00", "#882255"];

/// In a village, this stands in place of a formula.
const BELIEF: &str = "belief";

#[derive(Clone)]
pub struct Overlay {
    /// Its `name` is the formula.
    pub legend: Legend,
    /// There is none for a belief, which is drawn in its own way.
    pub tint: Option<Tint>,
}

impl Overlay {
    /// A formula is of hexes or, failing that, of each hex's largest population.
    pub fn new(scale: &Scale, formula: &str) -> Result<Self, Fault> {
        if formula.trim().eq_ignore_ascii_case(BELIEF) && scale.village().is_some() {
            let legend = Legend {
                name: BELIEF.to_owned(),
                label: "Belief and truth".to_owned(),
                path: String::new(),
                unit: None,
                range: [0.0, 1.0],
                colours: BELIEF_KEY.map(|(_, colour)| colour.to_owned()).to_vec(),
                labels: BELIEF_KEY.map(|(label, _)| label.to_owned()).to_vec(),
            };
            return Ok(Self { legend, tint: None });
        }
        let mut values = scale.survey(formula).or_else(|fault| {
            scale.world().and_then(|world| of_largest(world, formula)).ok_or(fault)
        })?;

        let name = formula.trim().to_lowercase();
        let tallied = name.strip_prefix("mean.").or(name.strip_prefix("total."));
        let mut legends = scale.hex_legends();
        legends.extend(scale.world().into_iter().flat_map(World::population_legends));
        let known = legends
            .into_iter()
            .find(|legend| legend.name.eq_ignore_ascii_case(tallied.unwrap_or(&name)));
        if let Some(world) = scale.world().filter(|_| tallied.is_some() && known.is_some()) {
            // An empty hex reads 0, which is no average of anything.
            let mut peopled = vec![f64::NAN; values.len()];
            for cell in world.atlas().populations().map(|settlers| settlers.cell as usize) {
                peopled[cell] = values[cell];
            }
            values = peopled;
        }

        let legend = known.unwrap_or_else(|| Legend {
            name: String::new(),
            label: formula.to_owned(),
            path: String::new(),
            unit: None,
            range: extremes(&values),
            colours: RAMP.map(String::from).to_vec(),
            labels: Vec::new(),
        });
        let rgb = |colour: &String| u32::from_str_radix(colour.trim_start_matches('#'), 16).ok();
        let colours = legend.colours.iter().filter_map(rgb).collect();
        let tint = Some(Tint { values: Rc::new(values), range: legend.range, colours });
        Ok(Self { legend: Legend { name: formula.to_owned(), ..legend }, tint })
    }

    /// Works it out anew. Unchanged values keep their address, which spares a repaint.
    pub fn refreshed(self, scale: &Scale) -> Result<Self, Fault> {
        let mut fresh = Self::new(scale, &self.legend.name)?;
        let bits = |value: &f64| value.to_bits();
        if let (Some(new), Some(old)) = (&mut fresh.tint, self.tint)
            && new.values.iter().map(bits).eq(old.values.iter().map(bits))
        {
            new.values = old.values;
        }
        Ok(fresh)
    }
}

fn of_largest(world: &World, formula: &str) -> Option<Vec<f64>> {
    let (by_row, atlas) = (world.poll(formula).ok()?, world.atlas());
    let mut largest = vec![(0.0, f64::NAN); atlas.globe().count()];
    for settlers in atlas.populations() {
        let best = &mut largest[settlers.cell as usize];
        if settlers.size > best.0 {
            *best = (settlers.size, by_row[settlers.row]);
        }
    }
    Some(largest.into_iter().map(|(_, value)| value).collect())
}

/// The lowest and highest finite values, kept apart so that a ramp can lie between them.
fn extremes(values: &[f64]) -> [f64; 2] {
    let finite = || values.iter().copied().filter(|value| value.is_finite());
    let low = finite().reduce(f64::min).unwrap_or(0.0);
    [low, finite().reduce(f64::max).filter(|&high| high > low).unwrap_or(low + 1.0)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ramp_spans_the_finite_values_and_is_never_empty() {
        assert_eq!(extremes(&[f64::NAN, 3.0, f64::INFINITY, -2.0]), [-2.0, 3.0]);
        assert_eq!(extremes(&[5.0, 5.0]), [5.0, 6.0]);
        assert_eq!(extremes(&[f64::NAN]), [0.0, 1.0]);
    }
}
