//! The sea with its shallows and foam, and ponds.

use hexfolk_village::{Look, Vec2};

use crate::colour::*;
use crate::hex::Block;
use crate::land::{Land, Luck, is_water};
use crate::outline::Outline;
use crate::sketch::{Blend, Op, Sketch};
use crate::{Detail, ground};

/// How far the sand reaches beyond the land's outline, so that grass never meets the sea.
pub(crate) const BEACH: f32 = 9.0;
/// The widths at which the coast is stroked, from the shore outward.
const BANDS: [(Colour, f32); 5] =
    [(FOAM, 7.0), (WATER[4], 24.0), (WATER[3], 58.0), (WATER[2], 120.0), (WATER[1], 210.0)];

/// The land's outline, taken widely enough that every shallow in the block is found.
pub(crate) fn coast(land: &Land, block: Block) -> Outline {
    Outline::around(land, block.grown(4), &|hex| !matches!(land.look(hex), Look::Sea))
}

/// Fills whatever is still clear, from the beach outward.
pub(crate) fn sea(sketch: &mut Sketch, land: &Land, block: Block, coast: &Outline, detail: Detail) {
    sketch.blend(Blend::Under);
    if block.grown(1).hexes().any(|hex| matches!(land.look(hex), Look::Sea | Look::Sand)) {
        if detail >= Detail::Village {
            ground::seams(sketch, block, 0.0).stroke(SHADOW.alpha(0.035), 1.0);
            ground::seams(sketch, block, 1.0).stroke(WHITE.alpha(0.09), 1.0);
        }
        coast.trace(sketch, BEACH - 5.0, -1.0).fill(land.climate.frosted(SAND));
        coast.trace(sketch, BEACH, 0.0).fill(SAND.mix(CLIFF, 0.14));
        coast.trace(sketch, BEACH, 3.0).fill(SAND.mix(CLIFF, 0.5));

        for (colour, width) in BANDS {
            sketch.stroke(colour, width);
        }
    }
    sketch.push(Op::Flood(WATER[0])).blend(Blend::Over);
}

pub(crate) fn ponds(sketch: &mut Sketch, land: &Land, block: Block) {
    let is_pond = |hex| matches!(land.look(hex), Look::Pond);
    let ponds = Outline::around(land, block.grown(2), &is_pond);
    ponds.trace(sketch, 8.0, -1.0).fill(land.climate.frosted(FOREST).alpha(0.4));
    ponds.trace(sketch, 5.0, 0.0).fill(land.climate.frosted(SAND));
    ponds.trace(sketch, 1.0, -2.0).fill(CLIFF);
    // In snow the shallows are ice, and the middle stays open for fishing.
    ponds.trace(sketch, 0.5, 1.0).fill(land.climate.frosted(WATER[4]));
    ponds.trace(sketch, -3.0, 1.5).fill(land.climate.frosted(WATER[3]));
    ponds.trace(sketch, -10.0, 2.0).fill(WATER[2]);
    let deep = |hex| is_pond(hex) && land.beside(hex, is_water) >= 5;
    Outline::around(land, block.grown(2), &deep).trace(sketch, 2.0, 2.0).fill(WATER[1].alpha(0.7));

    for hex in block.hexes().filter(|&hex| is_pond(hex) && !land.climate.is_snowy()) {
        let mut dice = land.dice(hex, Luck::Plants);
        for _ in 0..dice.pick(&[0, 0, 0, 2, 3]) {
            let at = hex.centre() + dice.nudge(15.0);
            let radii = Vec2::new(1.0, 0.55) * dice.between(3.2, 5.0);
            sketch.begin().push(Op::Arc(at, radii, [0.0, 5.7])).push(Op::Line(at));
            sketch.fill(CONIFERS);
            if dice.chance(0.35) {
                sketch.begin().disc(at - Vec2::Y, 1.5).fill(Colour::rgb(0xffd3e2));
            }
        }
    }
}
