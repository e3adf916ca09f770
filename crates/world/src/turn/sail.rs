//! From the shore, a population sails on a random heading for up to `seamigrate` hexes, landfall
//! included.

use hexfolk_formula::draw;

use crate::coast::Sides;
use crate::column::sift;
use crate::globe::Globe;
use crate::read::Reader;

/// In hexes, whatever `seamigrate` says.
const LONGEST_VOYAGE: f64 = 200.0;

/// Sides from astern to ahead: across, but one time in three a side to port or starboard.
const HELM: [u8; 6] = [3, 3, 3, 3, 2, 4];

struct Boat {
    /// Its population's place in the batch.
    lane: u32,
    cell: u32,
    luck: u32,
    /// The side of `cell` by which it came in.
    astern: u8,
    /// The hexes that it may yet enter.
    range: u8,
    aground: bool,
}

/// The boats of one batch of populations after another.
#[derive(Default)]
pub(super) struct Fleet {
    boats: Vec<Boat>,
    found: Vec<u32>,
}

impl Fleet {
    /// Gives the lane and the landfall of each population whose boat reaches land that it could not
    /// have walked to. `homes` are the hexes of `rows`.
    #[inline(never)]
    pub fn sail(
        &mut self,
        reader: Reader,
        rows: &[u32],
        homes: &[u32],
    ) -> impl Iterator<Item = (usize, u32)> + use<'_> {
        self.embark(reader, rows, homes);
        let (boats, found) = (&mut self.boats[..], &mut self.found);
        let (globe, sides) = (&*reader.rules.globe, &reader.coast.sides[..]);
        sift(0..boats.len(), found, |index| boats[index].range > 0);
        // All go a hex at a time together, so that no step waits on the one before it.
        let mut afloat = &mut found[..];
        while !afloat.is_empty() {
            let mut count = 0;
            for place in 0..afloat.len() {
                let boat = &mut boats[afloat[place] as usize];
                boat.go_on(globe, sides);
                afloat[count] = afloat[place];
                count += usize::from(!boat.aground & (boat.range > 0));
            }
            afloat = &mut afloat[..count];
        }
        sift(0..boats.len(), found, |index| {
            let Boat { lane, cell, aground, .. } = boats[index];
            let home = homes[lane as usize];
            aground & (cell != home) & !globe.touches(home, cell)
        });
        found.iter().map(|&index| &boats[index as usize]).map(|it| (it.lane as usize, it.cell))
    }

    /// Puts a boat in its first hex of sea for each population on the shore.
    #[inline(never)]
    fn embark(&mut self, reader: Reader, rows: &[u32], homes: &[u32]) {
        self.boats.clear();
        let Some(seamigrate) = reader.rules.seamigrate else { return };
        let (ranges, sides) = (&reader.state.populations.values[seamigrate], &reader.coast.sides);
        sift(0..rows.len(), &mut self.found, |lane| sides[homes[lane] as usize].sea != 0);
        self.boats.extend(self.found.iter().map(|&lane| {
            let (row, home) = (rows[lane as usize] as usize, homes[lane as usize]);
            let (luck, sea) = (reader.luck_of_journeys(row), sides[home as usize].sea);
            let skipped = draw::below(luck, sea.count_ones());
            let left =
                (0..5).fold(sea, |left, side| left & left.wrapping_sub(u8::from(side < skipped)));
            let (cell, astern) = reader.rules.globe.cross(home, left.trailing_zeros() as u8);
            let range = (ranges[row].clamp(0.0, LONGEST_VOYAGE) as u8).saturating_sub(1);
            Boat { lane, cell, luck, astern, range, aground: false }
        }));
    }
}

impl Boat {
    #[inline(always)]
    fn go_on(&mut self, globe: &Globe, sides: &[Sides]) {
        self.luck = draw::mix(self.luck);
        let ahead = self.astern + HELM[draw::below(self.luck, 6) as usize];
        let side = ahead.min(ahead.wrapping_sub(globe.neighbours(self.cell).len() as u8));
        self.aground = sides[self.cell as usize].land >> side & 1 != 0;
        (self.cell, self.astern) = globe.cross(self.cell, side);
        self.range -= 1;
    }
}

impl Reader<'_> {
    #[inline]
    pub(super) fn luck_of_journeys(self, row: usize) -> u32 {
        let moment = draw::join(self.state.keys.journeys, self.state.turn);
        draw::join(moment, self.state.populations.id[row] as u32)
    }
}
