//! Bare earth: the plaza, the lanes that lead to it, and the paths that feet have worn.

use std::collections::VecDeque;

use hexfolk_village::{Look, Vec2};

use crate::colour::{CLIFF, FOAM};
use crate::hex::{Block, Hex};
use crate::land::{Land, Luck, is_water};
use crate::sketch::Sketch;
use crate::stage::flat;

/// The crossings at which a path first shows, and at which it widens.
const CROSSINGS: [u8; 4] = [10, 28, 64, 130];
/// The width of a path by its wear.
const WIDTHS: [f32; 5] = [0.0, 4.2, 7.0, 10.0, 13.0];
/// How many hexes from its plaza a building may be and still have a lane.
const LANE_REACH: i32 = 7;

/// From 0 (no path) to 4. Steps are coarse so that a chunk is seldom repainted.
fn wear(crossings: u8) -> u8 {
    CROSSINGS.iter().filter(|&&least| crossings >= least).count() as u8
}

/// The ways in and beside a block, and the plazas whose lanes may reach it.
fn survey(land: &Land, block: Block) -> (Ways, Vec<Hex>) {
    let mut ways = Ways::new(block.grown(2));
    for hex in ways.block.hexes() {
        let trodden = land.cell(hex).map_or([0; 3], |cell| land.scene.trodden(cell));
        for (direction, crossings) in trodden.into_iter().enumerate() {
            ways.raise(hex, direction, 2 * wear(crossings));
        }
    }
    let centres = ways.block.grown(LANE_REACH + 1).hexes().filter_map(|hex| land.building(hex));
    let plazas: Vec<Hex> = centres.filter(|b| b.centre).map(|b| land.hex(b.door)).collect();
    for &plaza in &plazas {
        lay_lanes(&mut ways, land, plaza);
    }
    (ways, plazas)
}

/// What [`tread`] draws a block's ways from. A lane may follow from a building far outside it.
pub(crate) fn ranks(land: &Land, block: Block) -> Vec<[u8; 6]> {
    survey(land, block).0.ranks
}

pub(crate) fn tread(sketch: &mut Sketch, land: &Land, block: Block) {
    let (ways, plazas) = survey(land, block);
    let bends = bends(&ways, land, block);
    for (colour, rim) in [(CLIFF.alpha(0.22), 2.4), (land.climate.trodden(), 0.0)] {
        for (wear, width) in WIDTHS.into_iter().enumerate().skip(1) {
            sketch.begin();
            for &(_, [from, control, to]) in bends.iter().filter(|bend| bend.0 == wear) {
                sketch.curve(from, control, to);
            }
            sketch.stroke(if wear == 1 { colour.faded(0.55) } else { colour }, width + rim);
        }
        for plaza in &plazas {
            sketch.begin().oval(plaza.centre(), flat(58.0) + rim / 2.0).fill(colour);
        }
    }
    for &plaza in &plazas {
        pave(sketch, land, plaza);
    }
}

/// The rank of the way across each side of a block's hexes: twice its wear, and one more for a
/// lane, so that a lane outranks a path that is as wide.
struct Ways {
    block: Block,
    ranks: Vec<[u8; 6]>,
}

impl Ways {
    fn new(block: Block) -> Ways {
        Ways { block, ranks: vec![[0; 6]; block.len()] }
    }

    fn rank(&self, hex: Hex, direction: usize) -> u8 {
        self.block.index(hex).map_or(0, |index| self.ranks[index][direction % 6])
    }

    fn raise(&mut self, hex: Hex, direction: usize, rank: u8) {
        for (hex, side) in [(hex, direction), (hex.neighbour(direction), direction + 3)] {
            if let Some(index) = self.block.index(hex) {
                self.ranks[index][side % 6] = rank.max(self.rank(hex, side));
            }
        }
    }

    /// The wear to draw. The weakest side of a triangle is left out, because busy ground would
    /// otherwise be a lattice; the other two sides still join its ends.
    fn shown(&self, hex: Hex, direction: usize) -> usize {
        // A triangle's sides lie on three different axes, which breaks ties.
        let strength = |hex, side: usize| (self.rank(hex, side), side % 3);
        let own = strength(hex, direction);
        let outranked = [(1, 5), (5, 1)].into_iter().any(|(out, back)| {
            let corner = hex.neighbour(direction + out);
            strength(hex, direction + out) > own && strength(corner, direction + back) > own
        });
        if outranked { 0 } else { usize::from(own.0 / 2) }
    }
}

/// Joins every building near a plaza to it by the shortest way round water and buildings.
fn lay_lanes(ways: &mut Ways, land: &Land, plaza: Hex) {
    let block = Block::around(plaza, LANE_REACH);
    // For each hex reached, its steps from the plaza and the direction back.
    let mut homeward: Vec<Option<(u8, usize)>> = vec![None; block.len()];
    let mut frontier = VecDeque::from([(plaza, 0_u8)]);
    while let Some((hex, steps)) = frontier.pop_front() {
        for (direction, next) in hex.neighbours().enumerate() {
            let Some(index) = block.index(next) else { continue };
            let blocked = is_water(land.look(next))
                || matches!(land.look(next), Look::Mountain)
                || land.building(next).is_some();
            if next != plaza && homeward[index].is_none() && !blocked {
                homeward[index] = Some((steps + 1, (direction + 3) % 6));
                frontier.push_back((next, steps + 1));
            }
        }
    }
    let mut doors_served = vec![0; block.len()];
    for site in block.hexes() {
        let Some(building) = land.building(site) else { continue };
        // To the door, unless that means a hook round the building.
        let door = land.hex(building.door);
        let approaches = site.neighbours().enumerate().filter_map(|(side, next)| {
            let steps = if next == plaza { 0 } else { homeward[block.index(next)?]?.0 };
            Some((steps, next != door, side))
        });
        let Some((.., side)) = approaches.min() else { continue };
        ways.raise(site, side, if building.centre { 9 } else { 5 });
        let mut hex = site.neighbour(side);
        while let Some(index) = block.index(hex)
            && let Some((_, direction)) = homeward[index]
        {
            doors_served[index] += 1;
            ways.raise(hex, direction, if doors_served[index] > 1 { 7 } else { 5 });
            hex = hex.neighbour(direction);
        }
    }
}

/// Curves with their wear. In each hex, every way flows into the one that best continues it.
fn bends(ways: &Ways, land: &Land, block: Block) -> Vec<(usize, [Vec2; 3])> {
    let knot = |hex: Hex| hex.centre() + land.dice(hex, Luck::Bend).nudge(8.0);
    let mut bends = Vec::new();
    for hex in block.hexes() {
        let wear: [usize; 6] = std::array::from_fn(|side| ways.shown(hex, side));
        let gate = |side: usize| (knot(hex) + knot(hex.neighbour(side))) / 2.0;
        for side in (0..6).filter(|&side| wear[side] > 0) {
            let turns = [(1, 0), (5, 0), (2, 2), (4, 2), (3, 3)].into_iter();
            let onward = turns
                .map(|(turn, ease)| ((side + turn) % 6, ease))
                .filter(|&(other, _)| wear[other] > 0)
                .max_by_key(|&(other, ease)| wear[other] + ease);
            let (from, knot) = (gate(side), knot(hex));
            let (to, next) = onward.map_or((knot, wear[side]), |(o, _)| (gate(o), wear[o]));
            // Split in the middle, so that a wide way narrows there and not at the hex's edge.
            let (near, far) = ((from + knot) / 2.0, (knot + to) / 2.0);
            let middle = (near + far) / 2.0;
            bends.push((wear[side], [from, near, middle]));
            bends.push((wear[side].min(next), [middle, far, to]));
        }
    }
    bends
}

fn pave(sketch: &mut Sketch, land: &Land, plaza: Hex) {
    let mut dice = land.dice(plaza, Luck::Plants);
    sketch.begin().oval(plaza.centre(), flat(24.0)).fill(CLIFF.alpha(0.13));
    for colour in [FOAM.alpha(0.55), CLIFF.alpha(0.25)] {
        sketch.begin();
        for _ in 0..22 {
            let radii = Vec2::new(2.2, 1.3) * dice.between(0.7, 1.3);
            sketch.oval(plaza.centre() + dice.nudge(38.0), radii);
        }
        sketch.fill(colour);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_triangle_of_ways_loses_one_side_seen_from_either_end() {
        let a = Hex { col: 0, row: 0 };
        let sides = [(a, 0), (a, 1), (a.neighbour(0), 2)];
        for (ranks, expected) in [([4, 2, 6], [2, 0, 3]), ([4, 4, 4], [0, 2, 2])] {
            let mut ways = Ways::new(Block::around(a, 2));
            for ((hex, side), rank) in sides.into_iter().zip(ranks) {
                ways.raise(hex, side, rank);
            }
            assert_eq!(sides.map(|(hex, side)| ways.shown(hex, side)), expected);
            assert_eq!(
                sides.map(|(hex, side)| ways.shown(hex.neighbour(side), side + 3)),
                expected
            );
        }
    }
}
