//! Finding the way, one straight leg at a time.
//!
//! Nobody holds a whole path. The next leg follows from where she stands, so a route costs no
//! memory, and searches are shared by all who pass the same hex for the same goal.

mod beeline;
mod navigation;
mod regions;
mod search;

use std::ops::RangeInclusive;

use hexfolk_formula::draw;
use hexx::Vec2;

pub(crate) use beeline::{Beeline, Beelines, LINES};
pub(crate) use navigation::Navigation;
use search::Search;

use crate::grid::Cell;

/// How many searches' results are kept.
const WAYS: RangeInclusive<usize> = 1 << 13..=1 << 19;

/// Somewhere to stand: within `radius` of a cell's middle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub cell: Cell,
    pub middle: Vec2,
    pub radius: f32,
    /// A radius that stays inside the cell.
    pub reach: f32,
}

/// Who is walking.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walker {
    pub at: Vec2,
    /// A cell that she stood on a moment ago.
    pub cell: Cell,
    /// Her id, which says how far round a goal she stands, so that people do not pile up.
    pub id: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Leg {
    Arrived,
    To(Vec2),
    NoRoute,
    /// This tick's searches have used up their budget.
    OverBudget,
    /// The ground has changed, and searches wait until its regions are known again.
    Rebuilding,
}

/// What a search found between two cells.
#[derive(Clone, Copy, Debug, Default)]
struct Way {
    ends: [Cell; 2],
    /// That of the land that it was found on.
    stamp: u64,
    /// The next hex of the cheapest path, and the furthest in a straight line.
    next: Cell,
    far: Cell,
    /// The hexes that the search visited.
    work: u32,
}

/// Searches and their results. A kept result costs the budget what its search did, so a warm
/// cache and a cold one give the same run.
#[derive(Debug, Default)]
pub(crate) struct Paths {
    pub budget: u32,
    pub beelines: Beelines,
    ways: Vec<Way>,
    /// Ways that were still good when another took their slot. With many, there are more slots.
    evicted: usize,
    search: Search,
}

impl Paths {
    #[inline(always)]
    pub fn leg(&mut self, navigation: &Navigation, walker: Walker, goal: Goal) -> Leg {
        let beeline = Beeline::of(navigation, walker, goal);
        beeline.leg().unwrap_or_else(|| self.detour(navigation, walker, goal, beeline.spot))
    }

    #[inline(never)]
    fn detour(&mut self, navigation: &Navigation, walker: Walker, goal: Goal, spot: Vec2) -> Leg {
        let grid = navigation.grid;
        let from = Some(grid.nearest(walker.at))
            .filter(|&cell| navigation.cost(cell) > 0)
            .unwrap_or(walker.cell);
        if !navigation.connects(from, goal.cell) {
            return Leg::NoRoute;
        }
        let door = goal.middle + (walker.at - goal.middle).normalize() * goal.reach;
        let usual = navigation.cost(from).max(navigation.cost(goal.cell));
        if navigation.is_clear(walker.at, spot, usual) {
            return Leg::To(spot);
        }
        if from == goal.cell {
            return Leg::To(door);
        }
        if navigation.rebuilding {
            return Leg::Rebuilding;
        }
        if self.budget == 0 {
            return Leg::OverBudget;
        }
        let way = self.way(navigation, [from, goal.cell]);
        self.budget = self.budget.saturating_sub(way.work);
        // She is seldom in the very middle of her hex, but from anywhere in it the next is in line.
        let far = navigation.is_clear(walker.at, grid.centre(way.far), u8::MAX);
        let cell = if far { way.far } else { way.next };
        Leg::To(if cell == goal.cell { door } else { grid.centre(cell) })
    }

    fn way(&mut self, navigation: &Navigation, ends: [Cell; 2]) -> Way {
        if self.evicted >= self.ways.len() && self.ways.len() < *WAYS.end() {
            let slots = (4 * self.ways.len()).clamp(*WAYS.start(), *WAYS.end());
            (self.ways, self.evicted) = (vec![Way::default(); slots], 0);
        }
        let luck = draw::join(draw::mix(ends[0].0), ends[1].0);
        let slot = draw::below(luck, self.ways.len() as u32) as usize;
        let way = &mut self.ways[slot];
        if (way.ends, way.stamp) != (ends, navigation.stamp) {
            self.evicted = self.evicted.saturating_add(usize::from(way.stamp == navigation.stamp));
            *way = self.search.way(navigation, ends);
        }
        *way
    }
}
