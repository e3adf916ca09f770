//! The straight line from a walker to her goal, which on open ground is all the path that she needs.

use hexfolk_formula::draw;
use hexx::Vec2;

use super::{Goal, Leg, Navigation, Walker};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Beeline {
    /// Where she would stand.
    pub(super) spot: Vec2,
    /// How far she is from the middle of the goal, and the most that this can be for her to be there.
    distance: f32,
    near: f32,
    /// How far around the goal all ground is alike.
    clearance: f32,
}

impl Beeline {
    #[inline(always)]
    pub fn of(navigation: &Navigation, walker: Walker, goal: Goal) -> Beeline {
        let (spot, distance) = aim(walker.at, walker.id, goal.middle, goal.radius);
        Beeline::new(spot, distance, goal.radius, navigation.clearance(goal.cell))
    }

    #[inline(always)]
    fn new(spot: Vec2, distance: f32, radius: f32, clearance: f32) -> Beeline {
        Beeline { spot, distance, near: radius + 0.01, clearance }
    }

    /// Her next leg, unless the ground between has to be looked at.
    #[inline(always)]
    pub fn leg(self) -> Option<Leg> {
        if self.distance <= self.near {
            return Some(Leg::Arrived);
        }
        (self.distance <= self.clearance).then_some(Leg::To(self.spot))
    }
}

/// Her spot at a goal's edge, and her distance from its middle.
#[inline(always)]
fn aim(at: Vec2, id: u32, middle: Vec2, radius: f32) -> (Vec2, f32) {
    let (away, side) = (at - middle, 1.48 * draw::unit(id, 0) - 0.74);
    let distance = away.length();
    // A turn by about `side` radians, which never lengthens.
    let turned = away * (1.0 - 0.6 * side * side) + away.perp() * side;
    (middle + turned * (radius / distance), distance)
}

/// The most that are worked out together.
pub(crate) const LINES: usize = 32;

/// Many lines in columns, so that their roots and divisions are done with SIMD.
#[derive(Debug, Default)]
pub(crate) struct Beelines {
    at: [[f32; LINES]; 2],
    id: [u32; LINES],
    middle: [[f32; LINES]; 2],
    radius: [f32; LINES],
    clearance: [f32; LINES],
    spot: [[f32; LINES]; 2],
    distance: [f32; LINES],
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
        (self.middle[0][line], self.middle[1][line]) = goal.middle.into();
        (self.radius[line], self.clearance[line]) = (goal.radius, navigation.clearance(goal.cell));
    }

    /// Works out the first so many that have been set.
    #[inline(never)]
    pub fn draw(&mut self, lines: usize) {
        for line in 0..lines.next_multiple_of(4).min(LINES) {
            let point = |columns: &[[f32; LINES]; 2]| Vec2::new(columns[0][line], columns[1][line]);
            let (spot, distance) =
                aim(point(&self.at), self.id[line], point(&self.middle), self.radius[line]);
            (self.spot[0][line], self.spot[1][line], self.distance[line]) =
                (spot.x, spot.y, distance);
        }
    }

    #[inline(always)]
    pub fn get(&self, line: usize) -> Beeline {
        let spot = Vec2::new(self.spot[0][line], self.spot[1][line]);
        Beeline::new(spot, self.distance[line], self.radius[line], self.clearance[line])
    }
}
