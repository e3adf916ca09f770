//! Slow life that means nothing: surf, ripples, gulls, smoke, sails, sparks, moonshine and
//! fireflies. It follows the seconds of play and keeps no state.

use hexfolk_village::{BuildingSight, Look, Vec2};

use crate::colour::{Colour, FOAM, WINDOW};
use crate::hex::{Block, Hex};
use crate::land::{Land, Luck, is_water};
use crate::outline::Outline;
use crate::sheet::{Feature, Sprite, Stamp};
use crate::sketch::{Op, Sketch};
use crate::{Area, Frame, props, water, works};

pub(crate) fn waves(sketch: &mut Sketch, frame: &Frame, land: &Land) {
    let block = frame.block();
    let coast = Outline::around(land, block.grown(1), &|hex| !matches!(land.look(hex), Look::Sea));
    let (breath, visible) = (frame.sway(5.0, 0.0), frame.camera.stage().grown(40.0));
    sketch.begin();
    coast.curves(water::BEACH + 15.0 + 2.5 * breath, |_, anchor, [from, control, to]| {
        if visible.contains(anchor) && land.drift(anchor, 90.0) > -0.15 {
            let drop = Vec2::Y * 3.0;
            sketch.curve(from + drop, control + drop, to + drop);
        }
    });
    sketch.stroke(FOAM.alpha(0.62 - 0.2 * breath), 1.4);

    for hex in block.hexes().filter(|&hex| is_water(land.look(hex))) {
        let mut dice = land.dice(hex, Luck::Life);
        let (odds, phase) = (dice.roll(), dice.roll());
        if odds > 0.24 || land.beside(hex, is_water) < 4 {
            continue;
        }
        let at = hex.centre() + dice.nudge(12.0);
        if odds < 0.025 && land.beside(hex, is_water) == 6 {
            gull(
                sketch,
                at + Vec2::new(26.0, 6.0) * frame.sway(19.0, phase),
                frame.sway(1.3, phase),
            );
        } else {
            let at = at + Vec2::X * 4.0 * frame.sway(7.0, phase + 0.25);
            let [across, dip] = [Vec2::X * 7.0, Vec2::new(3.5, 3.0)];
            sketch.begin().curve(at - across, at - across + dip, at).curve(
                at,
                at + dip,
                at + across,
            );
            sketch.stroke(FOAM.alpha(0.24 + 0.22 * frame.sway(7.0, phase)), 1.1);
        }
    }
}

fn gull(sketch: &mut Sketch, at: Vec2, flap: f32) {
    sketch.begin();
    for side in [-1.0, 1.0] {
        let tip = Vec2::new(7.0 * side, -1.5 - 2.0 * flap);
        sketch.curve(at, at + Vec2::new(3.0 * side, -4.5), at + tip);
    }
    sketch.stroke(FOAM, 1.6);
}

pub(crate) fn smoke(sketch: &mut Sketch, frame: &Frame, land: &Land, buildings: &[BuildingSight]) {
    for building in buildings.iter().filter(|building| works::phase(building).is_none()) {
        let prop = props::building(land, building);
        let source = match prop.stamp.sprite.feature() {
            Feature::Chimney(top) => prop.at + top * prop.stamp.stretch(),
            _ => match props::campfire(land, building) {
                Some(fire) => fire - Vec2::Y * 24.0,
                None => continue,
            },
        };
        let phase = land.dice(land.hex(building.cell), Luck::Life).roll();
        for puff in [0.0, 0.25, 0.5, 0.75] {
            let age = frame.cycle(6.0, phase + puff);
            let at = source + Vec2::new(22.0 * age * age + 3.0 * age, -34.0 * age);
            let opacity = 0.6 * (1.0 - age) * (age * 10.0).min(1.0);
            sketch.begin().disc(at, 2.4 + 5.5 * age).fill(FOAM.alpha(opacity));
        }
    }
}

/// A finished mill's sails, and their hub. A quarter turn brings them back to how they were.
pub(crate) fn sails(frame: &Frame, land: &Land, building: &BuildingSight) -> Option<(Stamp, Vec2)> {
    let prop = props::building(land, building);
    let (Feature::Hub(hub), None) = (prop.stamp.sprite.feature(), works::phase(building)) else {
        return None;
    };
    let mut sails = Stamp::new(Sprite::MILL_SAILS, prop.stamp.stretch().y);
    sails.turn = 3 * (frame.cycle(2.0, 0.3) * 30.0) as u8;
    Some((sails, prop.at + hub * prop.stamp.stretch()))
}

pub(crate) fn sparks(sketch: &mut Sketch, frame: &Frame, fire: Vec2) {
    for spark in 0..6 {
        let phase = spark as f32 * 0.382;
        let age = frame.cycle(2.2, phase);
        let at = fire + Vec2::new(11.0 * age * frame.sway(5.0, phase * 2.0), -14.0 - 36.0 * age);
        sketch.begin().disc(at, 1.0).fill(WINDOW.alpha(1.0 - age));
    }
}

/// What shines is drawn over the fog, so it has to keep out of it.
fn hidden(frame: &Frame, land: &Land, hex: Hex) -> bool {
    !land.explored(hex) && frame.misty()
}

/// The moon's reflection, which keeps its place on screen as a real one would.
pub(crate) fn glitter(sketch: &mut Sketch, frame: &Frame, land: &Land) {
    let view = frame.camera.stage();
    let moon = view.min + view.size() * Vec2::new(0.66, 0.88);
    let reach = Vec2::new(62.0, 150.0);
    for hex in Block::over(Area { min: moon - reach, max: moon + reach }).hexes() {
        if !is_water(land.look(hex)) || hidden(frame, land, hex) || land.beside(hex, is_water) < 6 {
            continue;
        }
        let mut dice = land.dice(hex, Luck::Life);
        for _ in 0..14 {
            let (at, phase) = (hex.centre() + dice.nudge(33.0), dice.roll());
            let closeness = 1.0 - ((at - moon) / reach).length();
            if closeness > 0.0 {
                let half =
                    Vec2::X * (2.0 + 12.0 * closeness) * (1.0 + 0.3 * frame.sway(3.0, phase));
                sketch.begin().line(&[at - half, at + half]);
                sketch.stroke(Colour::rgb(0xdbe8ff).alpha(closeness.sqrt() * 0.8), 1.4);
            }
        }
    }
}

/// They swarm over a few patches of meadow. They differ by opacity and not by colour, which a canvas
/// has to parse.
pub(crate) fn fireflies(sketch: &mut Sketch, frame: &Frame, land: &Land, darkness: f32) {
    let glow = Colour::rgb(0xeaffa0);
    for hex in frame.block().hexes().filter(|&hex| matches!(land.look(hex), Look::Meadow)) {
        let mut dice = land.dice(hex, Luck::Life);
        if dice.chance(0.7)
            && land.drift(hex.centre(), 330.0) > 0.5
            && !land.settled(hex)
            && land.climate.has_flowers()
            && !hidden(frame, land, hex)
        {
            for _ in 0..2 {
                let phase = dice.roll();
                let wander = Vec2::new(frame.sway(9.0, phase), frame.sway(6.0, phase * 3.0)) * 7.0;
                let at = hex.centre() + dice.nudge(28.0) + wander;
                let shine = 0.55 + 0.45 * frame.sway(3.0, phase);
                for (radius, opacity) in [(4.0, 0.16 * shine), (1.4, shine)] {
                    sketch
                        .push(Op::Opacity(darkness * opacity))
                        .begin()
                        .disc(at, radius)
                        .fill(glow);
                }
            }
        }
    }
}
