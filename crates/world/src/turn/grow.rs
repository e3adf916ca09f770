//! Each property takes its formula's value, in order, so that later ones see the earlier ones' new
//! values. Hexes go first.

use std::rc::Rc;

use hexfolk_formula::Real;

use super::Turn;
use crate::column::seldom;
use crate::read::Kind;
use crate::state::NONE;

pub(super) fn grow(turn: &mut Turn<'_>) {
    let (rules, now) = (turn.rules, turn.state.turn);
    for (property, (_, program)) in
        rules.hexes.iter().enumerate().filter_map(|(index, rule)| Some((index, rule.due(now)?)))
    {
        let (reader, machine) = turn.split();
        let values = machine.column(program, &reader, &reader.all(Kind::Hexes));
        turn.state.hexes[property] =
            Rc::new(values.into_iter().map(|value| (value as f32).normal()).collect());
    }
    for (property, (formula, program)) in rules
        .populations
        .iter()
        .enumerate()
        .filter_map(|(index, rule)| Some((index, rule.due(now)?)))
    {
        turn.note(|trace, reader, row| {
            trace
                .properties
                .push((property, formula.explain(&reader, &reader.all(Kind::Populations), row)))
        });
        turn.assign(property, program);
    }
    // A population of less than one person has died out.
    let populations = &mut turn.state.populations;
    for row in seldom(&populations.values[rules.size], |size| size < 1.0) {
        populations.identity[row] = NONE;
    }
}
