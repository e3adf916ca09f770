//! From the shore, a population sails on a random heading for up to `seamigrate` hexes, landfall
//! included.
//!
//! The sea is seldom in cache. So all the world's boats go a hex at a time together, as columns,
//! and their waits for it overlap.

use std::hint::{black_box, select_unpredictable};

use hexfolk_formula::draw;

use crate::column::{keep, look_up, picked, sift};
use crate::globe::Globe;
use crate::read::Reader;
use crate::state::NONE;

/// In hexes, whatever `seamigrate` says.
const LONGEST_VOYAGE: f64 = 200.0;

/// Boats, as columns.
struct Fleet {
    /// Each one's population, by its place among those that were asked about.
    places: Vec<u32>,
    cells: Vec<u32>,
    /// The side of its hex by which it came in.
    asterns: Vec<u32>,
    lucks: Vec<u32>,
    /// The hexes that it may yet enter, which are none once it is aground.
    ranges: Vec<u32>,
}

impl Reader<'_> {
    /// For each of some populations: the land that its boat reaches, if it could not have walked
    /// there, and otherwise [`NONE`]. `homes` are the hexes of `rows`.
    #[inline(never)]
    pub(super) fn sail(self, rows: &[u32], homes: &[u32]) -> Vec<u32> {
        let (globe, mut landfalls) = (&*self.rules.globe, vec![NONE; rows.len()]);
        let Some(seamigrate) = self.rules.seamigrate else { return landfalls };
        let (mut fleet, mut found) = (Fleet::embark(self, rows, homes, seamigrate), Vec::new());
        // A fleet that will pass much of the globe finds it sooner if it has just been read in order.
        if 16 * fleet.places.len() > globe.count() {
            black_box(
                (0..globe.count() as u32 / 2).fold(0, |any, pair| any | globe.ring(2 * pair)[0]),
            );
        }
        while !fleet.places.is_empty() {
            // Those that have stopped are carried along until they are most of the fleet.
            while 2 * fleet.ranges.iter().filter(|&&range| range > 0).count() > fleet.places.len() {
                fleet.go_on(globe, &self.coast.inland);
            }
            sift(fleet.cells.iter().map(|&cell| self.coast.is_land(cell)), &mut found);
            for &boat in &found {
                let (place, cell) =
                    (fleet.places[boat as usize] as usize, fleet.cells[boat as usize]);
                let near = (cell == homes[place]) | globe.touches(homes[place], cell);
                landfalls[place] = select_unpredictable(near, NONE, cell);
            }
            sift(fleet.ranges.iter().map(|&range| range > 0), &mut found);
            let Fleet { places, cells, asterns, lucks, ranges } = &mut fleet;
            for column in [places, cells, asterns, lucks, ranges] {
                keep(column, &found);
            }
        }
        landfalls
    }

    #[inline]
    pub(super) fn luck_of_journeys(self, id: u64) -> u32 {
        draw::join(draw::join(self.state.keys.journeys, self.state.turn), id as u32)
    }
}

impl Fleet {
    /// Puts a boat in its first hex of sea for each population on the shore.
    #[inline(never)]
    fn embark(reader: Reader, rows: &[u32], homes: &[u32], seamigrate: usize) -> Fleet {
        let (populations, sides) = (&reader.state.populations, &reader.coast.sides[..]);
        let mut places = Vec::new();
        sift(homes.iter().map(|&home| sides[home as usize].sea != 0), &mut places);
        let (rows, mut cells) = (picked(rows, &places), picked(homes, &places));
        let ids = picked(&populations.id, &rows);
        let lucks = Vec::from_iter(ids.into_iter().map(|id| reader.luck_of_journeys(id)));
        let ranges = picked(&populations.values[seamigrate], &rows).into_iter();
        let ranges = ranges.map(|it| (it.clamp(0.0, LONGEST_VOYAGE) as u32).saturating_sub(1));
        let mut asterns = Vec::from_iter(cells.iter().zip(&lucks).map(|(&home, &luck)| {
            let sea = sides[home as usize].sea;
            let skipped = draw::below(luck, sea.count_ones());
            let skip = |left: u8, side| left & left.wrapping_sub(u8::from(side < skipped));
            (0..5).fold(sea, skip).trailing_zeros()
        }));
        cross(&reader.rules.globe, &mut cells, &mut asterns);
        Fleet { places, cells, asterns, lucks, ranges: ranges.collect() }
    }

    /// Takes each boat that has not stopped into its next hex.
    #[inline(never)]
    fn go_on(&mut self, globe: &Globe, inland: &[u16]) {
        for (luck, side) in self.lucks.iter_mut().zip(&mut self.asterns) {
            *luck = draw::mix(*luck);
            *side += helm(*luck);
        }
        let (mut ahead, mut steps_inland) = (self.cells.clone(), vec![0; self.cells.len()]);
        cross(globe, &mut ahead, &mut self.asterns);
        look_up(inland, &ahead, &mut steps_inland, u32::from);
        let boats = self.cells.iter_mut().zip(&mut self.ranges);
        for ((cell, range), (&ahead, &steps)) in boats.zip(ahead.iter().zip(&steps_inland)) {
            *cell = select_unpredictable(*range > 0, ahead, *cell);
            *range = select_unpredictable(steps == 0, (*range).max(1) - 1, 0);
        }
    }
}

/// Sides from astern to ahead: across, but one time in three a side to port or starboard.
#[inline(always)]
fn helm(luck: u32) -> u32 {
    let past = |sixths: u64| u32::from(luck > ((sixths << 32) / 6) as u32);
    3 - past(4) + 2 * past(5)
}

/// Turns each hex, and a side counted up to twice round it, into the hex across and the side back.
#[inline(never)]
fn cross(globe: &Globe, cells: &mut [u32], sides: &mut [u32]) {
    for (cell, side) in cells.iter_mut().zip(sides) {
        let round = side.wrapping_sub(globe.neighbours(*cell).len() as u32);
        let (across, back) = globe.cross(*cell, round.min(*side) as u8);
        (*cell, *side) = (across, back.into());
    }
}
