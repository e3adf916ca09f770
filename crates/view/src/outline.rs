//! The soft edge of a set of hexes: coasts, ponds, hills, woods and the unexplored.
//!
//! Each point of an outline depends only on the hexes next to it, so chunks that trace their own
//! surroundings meet without a seam, however large the map is.

use hexfolk_village::Vec2;

use crate::hex::{Block, Hex};
use crate::land::Land;
use crate::sketch::{Op, Sketch};

/// How far noise moves an edge, in stage units. More would put walkers in the water.
const WOBBLE: f32 = 14.0;

/// Closed loops, clockwise around the set and anticlockwise around its holes.
pub(crate) struct Outline(Vec<Vec<Vec2>>);

impl Outline {
    /// Hexes beyond the block count as outside, so the outline is false near the block's rim.
    pub fn around(land: &Land, block: Block, inside: &dyn Fn(Hex) -> bool) -> Outline {
        let mut loops = trace(block, inside);
        for point in loops.iter_mut().flatten() {
            let push = |span| Vec2::new(land.drift(*point, span), land.drift(*point + 5e3, span));
            *point += (push(240.0) + push(85.0)) * WOBBLE / 2.0;
        }
        Outline(loops)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Visits the outline, pushed outward by `swell`, as the curves to which Chaikin's corner
    /// cutting converges. For each it gives whether it starts a loop, the point that it was made
    /// from, and its start, control and end.
    pub fn curves(&self, swell: f32, mut each: impl FnMut(bool, Vec2, [Vec2; 3])) {
        for points in &self.0 {
            let point = |index: usize| points[index % points.len()];
            let swollen = |index: usize| {
                let along = point(index + 2) - point(index);
                point(index + 1) - along.perp().normalize_or_zero() * swell
            };
            let (mut before, mut here) = (swollen(0), swollen(1));
            for index in 0..points.len() {
                let after = swollen(index + 2);
                let curve = [(before + here) / 2.0, here, (here + after) / 2.0];
                each(index == 0, point(index + 2), curve);
                (before, here) = (here, after);
            }
        }
    }

    /// Makes the outline the sketch's path, pushed outward by `swell` and lowered by `drop`.
    pub fn trace<'s>(&self, sketch: &'s mut Sketch, swell: f32, drop: f32) -> &'s mut Sketch {
        let drop = Vec2::new(0.0, drop);
        sketch.begin();
        self.curves(swell, |first, _, [from, control, to]| {
            if first {
                sketch.push(Op::Move(from + drop));
            }
            sketch.push(Op::Curve(control + drop, to + drop));
        });
        sketch
    }
}

/// Walks every border between inside and outside, noting the middle of each side.
fn trace(block: Block, inside: &dyn Fn(Hex) -> bool) -> Vec<Vec<Vec2>> {
    let mask: Vec<bool> = block.hexes().map(inside).collect();
    let member = |hex| block.index(hex).filter(|&index| mask[index]);
    let mut walked = vec![[false; 6]; block.len()];
    let mut loops = Vec::new();
    for start in block.hexes().filter(|&hex| member(hex).is_some()) {
        for first in (0..6).filter(|&side| member(start.neighbour(side)).is_none()) {
            let (mut hex, mut side, mut points) = (start, first, Vec::new());
            while let Some(index) = member(hex).filter(|&index| !walked[index][side]) {
                walked[index][side] = true;
                points.push(hex.side(side));
                let ahead = hex.neighbour(side + 1);
                (hex, side) = match member(ahead) {
                    Some(_) => (ahead, (side + 5) % 6),
                    None => (hex, (side + 1) % 6),
                };
            }
            if !points.is_empty() {
                loops.push(points);
            }
        }
    }
    loops
}

#[cfg(test)]
mod tests {
    use super::*;

    const ORIGIN: Hex = Hex { col: 0, row: 0 };

    fn winding(points: &[Vec2]) -> f32 {
        let next = points.iter().cycle().skip(1);
        points.iter().zip(next).map(|(a, b)| a.perp_dot(*b)).sum::<f32>().signum()
    }

    #[test]
    fn a_hole_winds_against_the_island_around_it() {
        let ring = |hex| ORIGIN.neighbours().any(|next| next == hex);
        let loops = trace(Block::around(ORIGIN, 3), &ring);
        let mut found: Vec<_> = loops.iter().map(|l| (l.len(), winding(l))).collect();
        found.sort_by_key(|&(sides, _)| sides);
        assert_eq!(found, [(6, -1.0), (18, 1.0)]);
    }

    #[test]
    fn swelling_moves_an_outline_outward() {
        let outline = Outline(trace(Block::around(ORIGIN, 1), &|hex| hex == ORIGIN));
        let reach = |swell| {
            let mut total = 0.0;
            outline.curves(swell, |_, _, [from, ..]| total += from.length());
            total
        };
        assert!(reach(-5.0) < reach(0.0) && reach(0.0) < reach(5.0));
    }
}
