//! A* over hexes.
//!
//! The `pathfinding` crate builds a hash map for each search. This keeps its arrays between
//! searches, so that a tick allocates nothing, and breaks ties by cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hexfolk_formula::draw;

use super::{Navigation, Way};
use crate::grid::Cell;
use crate::state::NONE;

/// The most hexes that one leg is straightened over.
const LONGEST_LEG: usize = 12;

/// The index has this many slots as a search begins, and is kept over half empty.
const FEWEST_SLOTS: usize = 256;

/// A cell that a search has reached.
#[derive(Clone, Copy, Debug)]
struct Mark {
    cell: Cell,
    cost: u32,
    /// The mark of the next cell toward the goal.
    onward: u32,
}

#[derive(Debug, Default)]
pub(super) struct Search {
    marks: Vec<Mark>,
    /// Finds a cell's mark by its hash. It grows with the search, and so is small on any map.
    index: Vec<u32>,
    /// The estimated total, the estimate of what is left, the cell and its mark.
    frontier: BinaryHeap<Reverse<(u32, u32, Cell, u32)>>,
}

impl Search {
    /// The ends must be different cells of one region. The search runs back from the goal.
    pub fn way(&mut self, navigation: &Navigation, ends @ [from, goal]: [Cell; 2]) -> Way {
        let (grid, start) = (navigation.grid, navigation.grid.hex(from));
        let estimate =
            |cell| 2 * u32::from(navigation.cheapest) * grid.hex(cell).unsigned_distance_to(start);

        self.marks.clear();
        self.reindex(FEWEST_SLOTS);
        let first = self.mark(goal);
        self.marks[first as usize].cost = 0;
        self.frontier.clear();
        self.frontier.push(Reverse((0, 0, goal, first)));
        let mut work = 0;
        while let Some(Reverse((total, left, cell, onward))) = self.frontier.pop()
            && cell != from
        {
            if total - left > self.marks[onward as usize].cost {
                continue;
            }
            work += 1;
            for next in grid.neighbours(cell).filter(|&next| navigation.cost(next) > 0) {
                let cost = total - left
                    + u32::from(navigation.cost(cell))
                    + u32::from(navigation.cost(next));
                let mark = self.mark(next);
                if cost < self.marks[mark as usize].cost {
                    self.marks[mark as usize] = Mark { cell: next, cost, onward };
                    let left = estimate(next);
                    self.frontier.push(Reverse((cost + left, left, next, mark)));
                }
            }
        }
        let last = self.mark(from);
        let next = self.onward(self.marks[last as usize]);
        let far = self.straighten(navigation, ends, next);
        Way { ends, stamp: navigation.stamp, next: next.cell, far, work }
    }

    /// The last cell of the path that a line reaches over ground no worse than the path's own.
    fn straighten(&self, navigation: &Navigation, [from, goal]: [Cell; 2], mut far: Mark) -> Cell {
        let grid = navigation.grid;
        let mut worst = navigation.cost(from).max(navigation.cost(far.cell));
        for _ in 1..LONGEST_LEG {
            let next = self.onward(far);
            worst = worst.max(navigation.cost(next.cell));
            if far.cell == goal
                || !navigation.is_clear(grid.centre(from), grid.centre(next.cell), worst)
            {
                break;
            }
            far = next;
        }
        far.cell
    }

    fn onward(&self, mark: Mark) -> Mark {
        self.marks[mark.onward as usize]
    }

    /// A cell's mark, which if it is new has no way to the goal yet.
    #[inline(always)]
    fn mark(&mut self, cell: Cell) -> u32 {
        if 2 * self.marks.len() >= self.index.len() {
            self.reindex(4 * self.index.len());
        }
        let slot = self.slot(cell);
        if self.index[slot] == NONE {
            self.index[slot] = self.marks.len() as u32;
            self.marks.push(Mark { cell, cost: u32::MAX, onward: 0 });
        }
        self.index[slot]
    }

    /// Where a cell is in the index, or would go.
    #[inline(always)]
    fn slot(&self, cell: Cell) -> usize {
        let slots = self.index.len();
        let mut slot = draw::below(cell.0.wrapping_mul(0x9e37_79b1), slots as u32) as usize;
        while self.marks.get(self.index[slot] as usize).is_some_and(|mark| mark.cell != cell) {
            slot = (slot + 1) & (slots - 1);
        }
        slot
    }

    fn reindex(&mut self, slots: usize) {
        self.index.clear();
        self.index.resize(slots, NONE);
        for mark in 0..self.marks.len() {
            let slot = self.slot(self.marks[mark].cell);
            self.index[slot] = mark as u32;
        }
    }
}
