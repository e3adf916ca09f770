//! What follows from where the land is. It is derived from terrain, never stored.

use std::collections::VecDeque;

use crate::globe::Globe;
use crate::rules::Rules;
use crate::state::{NONE, State};

#[derive(Debug)]
pub(crate) struct Coast {
    /// Steps from the sea: 0 in it, and 1 on the shore.
    pub inland: Vec<u16>,
}

impl Coast {
    pub fn new(state: &State, rules: &Rules) -> Coast {
        let water = |cell: u32| rules.terrains[state.terrain[cell as usize] as usize].spec.water;
        let mut inland = vec![u16::MAX; rules.globe.count()];
        flood(&rules.globe, &water, &mut |cell, from| {
            inland[cell as usize] = from.map_or(0, |from| inland[from as usize] + 1)
        });
        Coast { inland }
    }

    #[inline]
    pub fn is_land(&self, cell: u32) -> bool {
        self.inland[cell as usize] > 0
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
