//! A* over hexes.
//!
//! The `pathfinding` crate builds a hash map for each search. This keeps its arrays between
//! searches, so that a tick allocates nothing, and breaks ties by cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Navigation, Way};
use crate::grid::Cell;

/// The most hexes that one leg is straightened over.
const LONGEST_LEG: usize = 12;

#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    /// The search that wrote it.
    search: u32,
    cost: u32,
    /// The next cell toward the goal.
    onward: Cell,
}

#[derive(Debug, Default)]
pub(super) struct Search {
    count: u32,
    marks: Vec<Mark>,
    /// The estimated total, the estimate of what is left, and the cell.
    frontier: BinaryHeap<Reverse<(u32, u32, Cell)>>,
}

impl Search {
    /// The ends must be different cells of one region. The search runs back from the goal.
    pub fn way(&mut self, navigation: &Navigation, ends @ [from, goal]: [Cell; 2]) -> Way {
        let grid = navigation.grid;
        if self.marks.is_empty() || self.count == u32::MAX {
            (self.marks, self.count) = (vec![Mark::default(); grid.area()], 0);
        }
        self.count += 1;
        let (search, start) = (self.count, grid.hex(from));
        let estimate =
            |cell| 2 * u32::from(navigation.cheapest) * grid.hex(cell).unsigned_distance_to(start);

        self.marks[goal.index()] = Mark { search, cost: 0, onward: goal };
        self.frontier.clear();
        self.frontier.push(Reverse((0, 0, goal)));
        let mut work = 0;
        while let Some(Reverse((total, left, cell))) = self.frontier.pop()
            && cell != from
        {
            if total - left > self.marks[cell.index()].cost {
                continue;
            }
            work += 1;
            for next in grid.neighbours(cell).filter(|&next| navigation.cost(next) > 0) {
                let cost = total - left
                    + u32::from(navigation.cost(cell))
                    + u32::from(navigation.cost(next));
                let mark = &mut self.marks[next.index()];
                if mark.search != search || cost < mark.cost {
                    *mark = Mark { search, cost, onward: cell };
                    let left = estimate(next);
                    self.frontier.push(Reverse((cost + left, left, next)));
                }
            }
        }
        let next = self.marks[from.index()].onward;
        Way {
            ends,
            stamp: navigation.stamp,
            next,
            far: self.straighten(navigation, ends, next),
            work,
        }
    }

    /// The last cell of the path that a line reaches over ground no worse than the path's own.
    fn straighten(&self, navigation: &Navigation, [from, goal]: [Cell; 2], mut far: Cell) -> Cell {
        let (grid, mut worst) = (navigation.grid, navigation.cost(from).max(navigation.cost(far)));
        for _ in 1..LONGEST_LEG {
            let next = self.marks[far.index()].onward;
            worst = worst.max(navigation.cost(next));
            if far == goal || !navigation.is_clear(grid.centre(from), grid.centre(next), worst) {
                break;
            }
            far = next;
        }
        far
    }
}
