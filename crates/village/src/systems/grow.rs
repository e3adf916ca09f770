//! What time does by itself: nodes regrow, stores spoil, reports fade and paths grow over.

use super::{Flaw, Scratch, Tick};
use crate::generate::survey;
use crate::state::Layer;

pub(super) fn grow(tick: &mut Tick<'_>, scratch: &mut Scratch) {
    let (state, rules) = (&mut *tick.state, tick.rules);
    let nodes = &mut state.nodes;
    for ((amount, regrow), &capacity) in
        nodes.amount.iter_mut().zip(&nodes.regrow).zip(&nodes.capacity)
    {
        let grown = *amount + regrow;
        *amount = if grown < capacity { grown } else { capacity };
    }
    for settlement in &mut state.settlements {
        for &depot in &settlement.depots {
            let depot = &mut state.buildings[depot as usize];
            for store in
                rules.buildings[depot.kind as usize].stores.iter().filter(|store| store.decay > 0.0)
            {
                // What is claimed does not spoil, so that a claim can always be met.
                let stock = &mut depot.stocks[store.item];
                let left = (stock.amount - stock.amount * store.decay).max(stock.claimed as f32);
                state.used[store.item] +=
                    f64::from(std::mem::replace(&mut stock.amount, left) - left);
            }
        }
        let mut faded = false;
        for entry in &mut settlement.entries {
            entry.confidence -= rules.fade;
            faded |= entry.confidence <= 0.0;
        }
        if faded {
            settlement.entries.retain(|entry| entry.confidence > 0.0);
        }
    }
    for (property, rule) in rules.hexes.iter().enumerate() {
        if let Some((_, program)) = rule.due(state.tick) {
            let values = survey(state, rules, program);
            scratch.flaws.extend(
                values
                    .iter()
                    .position(|value| !value.is_finite())
                    .map(|cell| (Flaw::Property(property), cell)),
            );
            state.land.properties[property] = Layer::of(&values);
        }
    }
    let half_day = rules.calendar.day / 2;
    state.land.trodden.update_some(state.tick, half_day, |crossings| {
        crossings.map(|count| count - count.div_ceil(8))
    });
}
