//! What time does by itself: nodes regrow, stores spoil, reports fade and paths grow over.

use super::{Flaw, Scratch, Tick};
use crate::generate::survey;
use crate::state::Layer;

pub(super) fn grow(tick: &mut Tick<'_>, scratch: &mut Scratch) {
    let (state, rules) = (&mut *tick.state, tick.rules);
    for (amount, &kind) in state.nodes.amount.iter_mut().zip(&state.nodes.kind) {
        let kind = &rules.nodes[kind as usize];
        let grown = *amount + kind.regrow;
        *amount = if grown < kind.spec.capacity { grown } else { kind.spec.capacity };
    }
    for settlement in &mut state.settlements {
        for &depot in &settlement.depots {
            let depot = &mut state.buildings[depot as usize];
            let decay = rules.buildings[depot.kind as usize].store.map_or(0.0, |store| store.decay);
            // What is claimed does not spoil, so that a claim can always be met.
            depot.stock = (depot.stock - depot.stock * decay).max(depot.claimed as f32);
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
