//! Firm ground: grass, woodland floor, hills and the seams between hexes.

use hexfolk_village::{Look, Vec2};

use crate::Detail;
use crate::colour::*;
use crate::hex::{Block, Hex};
use crate::land::{Land, Luck, is_wooded};
use crate::outline::Outline;
use crate::sketch::{Blend, Op, Sketch};

pub(crate) fn lay(sketch: &mut Sketch, land: &Land, block: Block, detail: Detail) {
    let outline = |inside: &dyn Fn(Hex) -> bool| Outline::around(land, block.grown(2), inside);
    let of = |test: fn(Look) -> bool| outline(&|hex| test(land.look(hex)));

    let grass = of(|look| !matches!(look, Look::Sea | Look::Sand));
    grass.trace(sketch, 0.0, 0.0).fill(MEADOW);
    sketch.blend(Blend::Atop);
    outline(&|hex| land.settled(hex)).trace(sketch, 0.0, 0.0).fill(GREEN);
    let woods = of(is_wooded);
    woods.trace(sketch, 12.0, 0.0).fill(FOREST.alpha(0.35));
    woods.trace(sketch, 0.0, 0.0).fill(FOREST);
    of(|look| matches!(look, Look::Conifers)).trace(sketch, 0.0, 0.0).fill(CONIFERS);

    sketch.blend(Blend::Over);
    let hills = of(|look| matches!(look, Look::Hill | Look::Mountain));
    hills.trace(sketch, 1.0, 12.0).fill(SHADOW.alpha(0.13));
    hills.trace(sketch, 0.0, 8.0).fill(CLIFF.mix(SHADOW, 0.14));
    hills.trace(sketch, 0.0, 3.5).fill(CLIFF);
    hills.trace(sketch, 0.0, -3.0).fill(HILL).stroke(HILL.mix(WHITE, 0.3), 1.5);
    of(|look| matches!(look, Look::Mountain)).trace(sketch, 2.0, 0.0).fill(ROCK.alpha(0.45));

    sketch.blend(Blend::Atop);
    for hex in block.hexes() {
        sketch.begin().polygon(&hex.corners()).fill(tint(land, hex));
    }
    for wash in land.climate.washes() {
        sketch.push(Op::Flood(wash));
    }
    if land.climate.snow > 0.0 {
        let drifts = outline(&|hex| land.under_snow(hex));
        drifts.trace(sketch, 8.0, 2.0).fill(DRIFT.alpha(0.4));
        drifts.trace(sketch, 0.0, 0.0).fill(DRIFT.alpha(0.8));
        for hex in block.hexes().filter(|&hex| land.under_snow(hex)) {
            let shine = 0.16 + 0.2 * land.drift(hex.centre(), 380.0);
            let glint = land.dice(hex, Luck::Tint).between(0.0, 0.16);
            sketch.begin().polygon(&hex.corners()).fill(WHITE.alpha((shine + glint).max(0.0)));
        }
        hills.trace(sketch, 0.0, 3.0).stroke(UNEXPLORED.alpha(0.1 * land.climate.snow), 9.0);
    }

    sketch.blend(Blend::Under);
    grass.trace(sketch, 0.0, 1.5).fill(land.climate.washes().fold(FOREST, Colour::under));
    grass.trace(sketch, 0.0, 6.0).fill(CLIFF.mix(SAND, 0.15));

    if detail >= Detail::Village {
        sketch.blend(Blend::Atop);
        let depth = 0.16 - 0.09 * land.climate.snow;
        seams(sketch, block, 0.0).stroke(SHADOW.mix(FOREST, 0.3).alpha(depth), 1.0);
        seams(sketch, block, 1.2).stroke(WHITE.alpha(0.17), 1.0);
    }
    sketch.blend(Blend::Over);
}

/// A wash that makes each hex a little warmer, cooler, lighter or darker than the next.
fn tint(land: &Land, hex: Hex) -> Colour {
    let mut dice = land.dice(hex, Luck::Tint);
    let warmth = 0.5 + 0.36 * land.drift(hex.centre(), 620.0) + dice.between(-0.2, 0.2);
    let hue = Colour::rgb(0x4fb45e).mix(Colour::rgb(0xe2d860), warmth);
    hue.mix(dice.pick(&[WHITE, SHADOW]), dice.between(0.0, 0.24)).alpha(0.22)
}

/// Makes the borders of a block's hexes the path, lowered by `drop`.
pub(crate) fn seams(sketch: &mut Sketch, block: Block, drop: f32) -> &mut Sketch {
    sketch.begin();
    for hex in block.hexes() {
        sketch.line(&hex.corners().map(|corner| corner + Vec2::Y * drop)[..4]);
    }
    sketch
}
