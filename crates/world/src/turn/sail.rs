//! From the shore, a population sails on a random heading for up to `seamigrate` hexes, landfall
//! included.

use hexfolk_formula::draw;

use crate::read::Reader;

/// In hexes, whatever `seamigrate` says.
const LONGEST_VOYAGE: f64 = 200.0;

/// Sides from astern to ahead: across, but one time in three a side to port or starboard.
const HELM: [u8; 6] = [3, 3, 3, 3, 2, 4];

#[derive(Clone, Copy)]
pub(super) struct Boat {
    /// Whatever its sender knows it by.
    tag: usize,
    home: u32,
    cell: u32,
    luck: u32,
    /// The side of `cell` by which it came in.
    astern: u8,
    /// The hexes that it may yet enter.
    range: u8,
}

impl Reader<'_> {
    pub(super) fn luck_of_journeys(self, row: usize) -> u32 {
        let moment = draw::join(self.state.keys.journeys, self.state.turn);
        draw::join(moment, self.state.populations.id[row] as u32)
    }

    /// A population's boat in its first hex of sea, if it can put out.
    #[inline]
    pub(super) fn embark(self, row: usize, tag: usize) -> Option<Boat> {
        let populations = &self.state.populations;
        let (home, range) =
            (populations.cell[row], populations.values[self.rules.seamigrate?][row]);
        let (luck, sea) = (self.luck_of_journeys(row), self.coast.sides[home as usize].sea);
        let skipped = draw::below(luck, sea.count_ones());
        let left =
            (0..5).fold(sea, |left, side| left & left.wrapping_sub(u8::from(side < skipped)));
        (sea != 0 && range >= 2.0).then(|| {
            let (cell, astern) = self.rules.globe.cross(home, left.trailing_zeros() as u8);
            Boat { tag, home, cell, luck, astern, range: range.min(LONGEST_VOYAGE) as u8 - 1 }
        })
    }

    /// Gives the tag and the landfall of each boat that reaches land it could not have walked to.
    ///
    /// All go a hex at a time together, so that no step waits on the one before it.
    pub(super) fn sail(self, fleet: &mut Vec<Boat>) -> (Vec<usize>, Vec<u32>) {
        let (globe, mut landed, mut ashore) = (&*self.rules.globe, fleet.clone(), 0);
        while !fleet.is_empty() {
            let mut afloat = 0;
            for index in 0..fleet.len() {
                let mut boat = fleet[index];
                boat.luck = draw::mix(boat.luck);
                let ahead = boat.astern + HELM[draw::below(boat.luck, 6) as usize];
                let sides = globe.neighbours(boat.cell).len() as u8;
                (boat.cell, boat.astern) =
                    globe.cross(boat.cell, ahead.min(ahead.wrapping_sub(sides)));
                boat.range -= 1;
                let aground = self.coast.is_land(boat.cell);
                (fleet[afloat], landed[ashore]) = (boat, boat);
                afloat += usize::from(!aground & (boat.range > 0));
                ashore += usize::from(aground);
            }
            fleet.truncate(afloat);
        }
        let is_far = |boat: &&Boat| boat.cell != boat.home && !globe.touches(boat.home, boat.cell);
        landed[..ashore].iter().filter(is_far).map(|boat| (boat.tag, boat.cell)).unzip()
    }
}
