//! What follows from where the land is. It is derived from terrain, never stored.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use crate::globe::Globe;
use crate::rules::Rules;
use crate::state::{NONE, State};

#[derive(Debug)]
pub(crate) struct Coast {
    /// Steps from the sea: 0 in it, and 1 on the shore.
    pub inland: Vec<u16>,
    pub sides: Vec<Sides>,
}

/// A bit for each of a hex's neighbours that is land, and for each that is sea.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sides {
    pub land: u8,
    pub sea: u8,
}

impl Coast {
    pub fn new(state: &State, rules: &Rules) -> Coast {
        let water = |cell: u32| rules.terrains[state.terrain[cell as usize] as usize].spec.water;
        let mut inland = vec![u16::MAX; rules.globe.count()];
        flood(&rules.globe, &water, &mut |cell, from| {
            inland[cell as usize] = from.map_or(0, |from| inland[from as usize] + 1)
        });
        let sides = Vec::from_iter((0..inland.len() as u32).map(|cell| {
            let around = rules.globe.neighbours(cell);
            let ashore = around.iter().rev().map(|&next| u8::from(inland[next as usize] > 0));
            let land = ashore.fold(0, |bits, bit| bits << 1 | bit);
            Sides { land, sea: !land & ((1 << around.len()) - 1) }
        }));
        Coast { sides, inland }
    }

    #[inline]
    pub fn is_land(&self, cell: u32) -> bool {
        self.inland[cell as usize] > 0
    }

    /// A short way between two shores by sea, with both ends. It is empty if there is none nearby.
    pub fn lane(&self, globe: &Globe, from: u32, to: u32) -> Vec<u32> {
        /// No voyage needs more, and painting may have closed a strait since.
        const MOST_HEXES: usize = 20_000;

        let mut came_from = BTreeMap::from([(from, from)]);
        let mut edge = BinaryHeap::from([Reverse((0, 0, from))]);
        while let Some(Reverse((_, sailed, cell))) = edge.pop() {
            if cell != from && globe.touches(cell, to) {
                let back = |&cell: &u32| (cell != from).then(|| came_from[&cell]);
                let mut lane = Vec::from_iter(std::iter::successors(Some(cell), back));
                lane.reverse();
                lane.push(to);
                return lane;
            }
            for &next in globe.neighbours(cell).iter().filter(|&&next| !self.is_land(next)) {
                if came_from.len() < MOST_HEXES && !came_from.contains_key(&next) {
                    came_from.insert(next, cell);
                    // What is left counts double, which keeps the way near the straight line.
                    let sailed = sailed + globe.distance(cell, next) as u32;
                    edge.push(Reverse((
                        sailed + 2 * globe.distance(next, to) as u32,
                        sailed,
                        next,
                    )));
                }
            }
        }
        Vec::new()
    }

    /// For each hex, the land that is fewest steps away; [`NONE`] if there is none at all.
    pub fn landfalls(&self, globe: &Globe) -> Vec<u32> {
        let mut nearest = vec![NONE; globe.count()];
        flood(globe, &|cell| self.is_land(cell), &mut |cell, from| {
            nearest[cell as usize] = from.map_or(cell, |from| nearest[from as usize])
        });
        nearest
    }
}

/// Visits each hex once, outward from the sources, with the hex that it was reached from.
fn flood(globe: &Globe, source: &dyn Fn(u32) -> bool, visit: &mut dyn FnMut(u32, Option<u32>)) {
    let mut reached: Vec<bool> = (0..globe.count() as u32).map(source).collect();
    let mut edge: VecDeque<u32> =
        (0..globe.count() as u32).filter(|&cell| reached[cell as usize]).collect();
    edge.iter().for_each(|&cell| visit(cell, None));
    while let Some(cell) = edge.pop_front() {
        for &next in globe.neighbours(cell) {
            if !std::mem::replace(&mut reached[next as usize], true) {
                visit(next, Some(cell));
                edge.push_back(next);
            }
        }
    }
}
