//! The straight line from a walker to her goal, which on open ground is all the path that she needs.

use hexfolk_formula::draw;
use hexx::Vec2;

use super::{Goal, Leg, Navigation, Walker};
use crate::grid::centre;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Beeline {
    /// Where she would stand.
    pub spot: Vec2,
    pub arrived: bool,
    /// Whether she has, or all ground between is like the goal's.
    pub clear: bool,
}

impl Beeline {
    #[inline(always)]
    pub fn of(navigation: &Navigation, walker: Walker, goal: Goal) -> Beeline {
        let clearance = navigation.clearance(navigation.grid.col_row(goal.cell));
        Beeline::new(walker.at, walker.id, goal.middle, goal.radius, clearance)
    }

    /// To her spot at the edge of a goal, whose ground is all alike as far as `clearance`.
    #[inline(always)]
    fn new(at: Vec2, id: u32, middle: Vec2, radius: f32, clearance: f32) -> Beeline {
        let (away, side) = (at - middle, 1.48 * draw::unit(id, 0) - 0.74);
        let distance = away.length();
        // A turn by about `side` radians, which never lengthens.
        let turned = away * (1.0 - 0.6 * side * side) + away.perp() * side;
        let (spot, arrived) = (middle + turned * (radius / distance), distance <= radius + 0.01);
        Beeline { spot, arrived, clear: arrived | (distance <= clearance) }
    }

    /// Her next leg, unless the ground between has to be looked at.
    #[inline(always)]
    pub fn leg(self) -> Option<Leg> {
        self.clear.then_some(if self.arrived { Leg::Arrived } else { Leg::To(self.spot) })
    }
}

/// The most that are worked out together.
pub(crate) const LINES: usize = 32;

/// Many lines in columns, so that their roots and divisions are done with SIMD.
#[derive(Debug, Default)]
pub(crate) struct Beelines {
    at: [[f32; LINES]; 2],
    id: [u32; LINES],
    /// The goal's column and row.
    place: [[i32; LINES]; 2],
    radius: [f32; LINES],
    clearance: [f32; LINES],
    spot: [[f32; LINES]; 2],
    /// As wide as the rest, to share their SIMD lanes.
    arrived: [u32; LINES],
    clear: [u32; LINES],
}

impl Beelines {
    /// With no goal she is there already.
    #[inline(always)]
    pub fn set(
        &mut self,
        line: usize,
        navigation: &Navigation,
        walker: Walker,
        goal: Option<Goal>,
    ) {
        (self.at[0][line], self.at[1][line], self.id[line]) = (walker.at.x, walker.at.y, walker.id);
        let Some(goal) = goal else { return self.radius[line] = f32::INFINITY };
        let place = navigation.grid.col_row(goal.cell);
        [self.place[0][line], self.place[1][line]] = place;
        (self.radius[line], self.clearance[line]) = (goal.radius, navigation.clearance(place));
    }

    /// Works out the first so many that have been set.
    #[inline(never)]
    pub fn draw(&mut self, lines: usize) {
        for line in 0..lines.next_multiple_of(4).min(LINES) {
            let at = Vec2::new(self.at[0][line], self.at[1][line]);
            let middle = centre([self.place[0][line], self.place[1][line]]);
            let Beeline { spot, arrived, clear } =
                Beeline::new(at, self.id[line], middle, self.radius[line], self.clearance[line]);
            (self.spot[0][line], self.spot[1][line]) = spot.into();
            (self.arrived[line], self.clear[line]) = (arrived.into(), clear.into());
        }
    }

    #[inline(always)]
    pub fn get(&self, line: usize) -> Beeline {
        let spot = Vec2::new(self.spot[0][line], self.spot[1][line]);
        Beeline { spot, arrived: self.arrived[line] != 0, clear: self.clear[line] != 0 }
    }
}
