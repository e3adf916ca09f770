//! Crops, which fill their hex and are too low to hide anyone.

use hexfolk_village::{NodeSight, Vec2};

use crate::colour::{Colour, SHADOW};
use crate::hex::{Block, CORNERS};
use crate::land::{Land, Luck};
use crate::sheet::{Dye, Feature, Part, Sprite, Stamp};
use crate::{Area, Detail, Sketch};

const SOIL: Colour = Colour::rgb(0xb08a56);
/// The ground between the plants, by growth.
const BEDS: [Colour; 5] = [
    Colour::rgb(0xc7a46c),
    Colour::rgb(0xbba765),
    Colour::rgb(0x9fb05a),
    Colour::rgb(0xbcbb55),
    Colour::rgb(0xe0b04c),
];

/// For a crop, from 0 (just cut) to 4, which it reaches only when it can be cut again.
pub(crate) fn growth(node: &NodeSight) -> Option<u8> {
    (Sprite::named(node.sprite).feature() == Feature::Crop).then_some((node.level * 4.0) as u8)
}

pub(crate) fn till(sketch: &mut Sketch, land: &Land, area: Area, detail: Detail) {
    let roots = area.grown(42.0);
    for hex in Block::over(roots).hexes().filter(|hex| roots.contains(hex.centre())) {
        let Some(node) = land.node(hex) else { continue };
        let Some(growth) = growth(&node) else { continue };
        let (middle, bed) = (hex.centre(), land.climate.frosted(BEDS[usize::from(growth)]));
        for (colour, drop) in [(SOIL.mix(SHADOW, 0.12), 2.0), (bed, 0.0)] {
            let corners = CORNERS.map(|corner| middle + corner * 0.86 + Vec2::Y * drop);
            sketch.begin().polygon(&corners).fill(colour).stroke(colour, 5.0);
        }
        // Rows run along the hex's upper right side, and the middle one is the longest.
        let (along, across) = (CORNERS[1] / 4.6, CORNERS[2] / 3.6);
        let rows = (-3..=3).map(|row: i32| {
            let [first, last] = [(-4 - row * 4 / 3).max(-4), (4 - row * 4 / 3).min(4)];
            (middle + across * row as f32, first..=last)
        });
        sketch.begin();
        for (origin, plants) in rows.clone() {
            sketch.line(&[plants.start(), plants.end()].map(|&end| origin + along * end as f32));
        }
        sketch.stroke(SOIL.mix(SHADOW, 0.2).alpha(0.4), 2.2);
        if detail < Detail::Village {
            continue;
        }
        let (young, ripe) = (Sprite::named(node.spent_sprite), Sprite::named(node.sprite));
        let stamp = match growth {
            0 => Stamp::new(young, 0.4).only(Part::Body),
            1 => Stamp::new(young, 0.6).only(Part::Body),
            2 => Stamp::new(young, 0.9),
            3 => Stamp::new(ripe, 0.7).dyed(Dye::UNRIPE),
            _ => Stamp::new(ripe, 0.8),
        };
        let mut dice = land.dice(hex, Luck::Plants);
        for (origin, plants) in rows {
            for plant in plants {
                sketch.stamp(stamp, origin + along * plant as f32 + Vec2::Y + dice.nudge(0.8));
            }
        }
    }
}
