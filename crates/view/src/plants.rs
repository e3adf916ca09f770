//! What is too low to hide anyone: tufts of grass, flowers and pebbles.

use hexfolk_village::{Look, Vec2};

use crate::climate::Zone;
use crate::colour::*;
use crate::hex::Block;
use crate::land::{Land, Luck, is_water};
use crate::sketch::{Op, Sketch};

const PETALS: [Colour; 5] =
    [FOAM, FOAM, Colour::rgb(0xffe27a), Colour::rgb(0xf7b3cf), Colour::rgb(0xb9a5ee)];

pub(crate) fn sow(sketch: &mut Sketch, land: &Land, block: Block) {
    for hex in block.hexes() {
        let mut dice = land.dice(hex, Luck::Plants);
        // Next to water the true edge wanders into the hex.
        let reach = if land.beside(hex, is_water) > 0 { 14.0 } else { 26.0 };
        match land.look(hex) {
            _ if land.under_snow(hex) => {}
            Look::Meadow | Look::Hill => {
                sketch.begin();
                for _ in 0..dice.pick(&[2, 3, 4]) {
                    let root = hex.centre() + dice.nudge(reach);
                    for (aside, height) in [(-1.6, 3.4), (0.0, 4.8), (1.6, 3.4)] {
                        let tip = root + Vec2::new(aside * 1.9, -height);
                        sketch.line(&[root + Vec2::X * aside, tip]);
                    }
                }
                let grass = land.climate.washes().fold(Colour::rgb(0x5a9a48), Colour::under);
                sketch.stroke(grass.mix(SHADOW, 0.04).alpha(0.55), 0.9);

                if land.climate.has_flowers()
                    && dice.chance(0.2 + 0.3 * land.drift(hex.centre(), 330.0))
                {
                    let bed = hex.centre() + dice.nudge(reach - 11.0);
                    sketch.begin();
                    for _ in 0..dice.pick(&[5, 8, 12]) {
                        sketch.oval(bed + dice.nudge(14.0), Vec2::new(1.7, 1.35));
                    }
                    sketch.fill(dice.pick(&PETALS));
                }
            }
            Look::Sand => {
                sketch.begin();
                for _ in 0..4 {
                    let at = hex.centre() + dice.nudge(20.0);
                    sketch.oval(at, Vec2::new(1.3, 0.8) * dice.between(0.7, 1.4));
                }
                sketch.fill(CLIFF.alpha(0.35));
                if land.climate.zone == Zone::Arid && reach > 14.0 && dice.chance(0.55) {
                    dune(sketch, hex.centre() + dice.nudge(12.0), dice.between(16.0, 30.0));
                }
            }
            _ => {}
        }
    }
}

/// A crescent in shade, under a bright crest.
fn dune(sketch: &mut Sketch, at: Vec2, size: f32) {
    let [left, crest, lee, right] = [(-1.0, 0.1), (-0.1, -0.5), (0.1, 0.0), (1.0, 0.15)]
        .map(|point| at + Vec2::from(point) * size);
    sketch.begin().curve(left, crest, right).push(Op::Curve(lee, left)).fill(CLIFF.alpha(0.3));
    sketch.begin().curve(left, crest, right).stroke(FOAM.alpha(0.7), 1.1);
}
