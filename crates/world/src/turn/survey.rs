//! Each population scores the land beside it, and perhaps a landfall, and chooses the best.
//!
//! A batch of populations looks across one side of their hexes at a time. The rows then stay the
//! same from block to block, so what is read of them is read once, and choosing has no branches.

use std::hint::select_unpredictable;

use hexfolk_formula::{BLOCK, Machine, draw};

use super::sail::Fleet;
use crate::column::{pick, sift};
use crate::read::{Kind, Memo, Reader};

/// The best candidate so far of each population in a batch. A score of 0 means none.
struct Best {
    scores: [f64; BLOCK],
    /// As wide as the scores, so that both are chosen by the same SIMD mask.
    targets: [u64; BLOCK],
}

/// Chooses for one batch of populations after another.
pub(super) struct Survey {
    /// It has begun the score formula.
    machine: Machine<f64>,
    memo: Memo,
    fleet: Fleet,
    lanes: Vec<u32>,
}

impl Survey {
    pub fn new(reader: Reader) -> Survey {
        let (mut machine, memo, fleet, lanes): (Machine<f64>, _, _, _) = Default::default();
        machine.begin(&reader.rules.score.1, &reader);
        Survey { machine, memo, fleet, lanes }
    }

    /// Leaves in `rows` those of a batch that have a candidate with a positive score, and in
    /// `targets` the best of each.
    #[inline(never)]
    pub fn best_targets(
        &mut self,
        reader: Reader,
        batch: &[u32],
        rows: &mut Vec<u32>,
        targets: &mut Vec<u32>,
    ) {
        let Survey { machine, memo, fleet, lanes } = self;
        let (program, count) = (&reader.rules.score.1, batch.len().min(BLOCK));
        let (mut homes, mut sides, mut ashore) = ([0; BLOCK], [[0; BLOCK]; 6], [0; BLOCK]);
        let homes = &mut homes[..count];
        pick(&reader.state.populations.cell, batch, homes);
        for (lane, &home) in homes.iter().enumerate() {
            let ring = reader.rules.globe.ring(home);
            (0..6).for_each(|side| sides[side][lane] = ring[side]);
            ashore[lane] = reader.coast.sides[home as usize].land.into();
        }

        let mut best = Best { scores: [0.0; BLOCK], targets: [0; BLOCK] };
        memo.clear();
        for (side, targets) in sides.iter().enumerate() {
            let journeys = memo.over(reader.paired(Kind::Journeys, batch, &targets[..count]));
            let scores = machine.run(program, &journeys, 0..count).get(0);
            best.look(reader, batch, targets, scores, &ashore, side);
        }

        let (sailors, landfalls): (Vec<_>, Vec<_>) = fleet.sail(reader, batch, homes).unzip();
        rows.clear();
        rows.extend(sailors.iter().map(|&lane| batch[lane]));
        let journeys = reader.paired(Kind::Journeys, rows, &landfalls);
        let scores = machine.run(program, &journeys, 0..rows.len()).get(0);
        for ((lane, target), &score) in sailors.into_iter().zip(landfalls).zip(scores) {
            best.break_tie(reader, lane, batch[lane], target, score);
            best.offer(lane, target, score, true);
        }

        sift(0..count, lanes, |lane| best.scores[lane] > 0.0);
        rows.clear();
        rows.extend(lanes.iter().map(|&lane| batch[lane as usize]));
        targets.clear();
        targets.extend(lanes.iter().map(|&lane| best.targets[lane as usize] as u32));
    }
}

impl Best {
    /// Weighs the hexes across one side, of which `ashore` has a bit for those that are land.
    #[inline(never)]
    fn look(
        &mut self,
        reader: Reader,
        rows: &[u32],
        targets: &[u32; BLOCK],
        scores: &[f64],
        ashore: &[u64; BLOCK],
        side: usize,
    ) {
        let (scores, bit, mut ties) = (&scores[..scores.len().min(BLOCK)], 1 << side, 0_u64);
        for (lane, &score) in scores.iter().enumerate() {
            ties |= u64::from((score == self.scores[lane]) & (score > 0.0));
        }
        if ties != 0 {
            for lane in (0..scores.len()).filter(|&lane| ashore[lane] & bit != 0) {
                self.break_tie(reader, lane, rows[lane], targets[lane], scores[lane]);
            }
        }
        for (lane, &score) in scores.iter().enumerate() {
            self.offer(lane, targets[lane], score, ashore[lane] & bit != 0);
        }
    }

    #[inline(always)]
    fn offer(&mut self, lane: usize, target: u32, score: f64, open: bool) {
        let better = open & (score > self.scores[lane]);
        self.targets[lane] = select_unpredictable(better, target.into(), self.targets[lane]);
        self.scores[lane] = select_unpredictable(better, score, self.scores[lane]);
    }

    /// Takes a target that only equals the best, if it has the better luck.
    fn break_tie(&mut self, reader: Reader, lane: usize, row: u32, target: u32, score: f64) {
        let luck = |target| draw::join(reader.luck_of_journeys(row as usize), target);
        if score == self.scores[lane] && luck(target) > luck(self.targets[lane] as u32) {
            self.targets[lane] = target.into();
        }
    }
}

impl Reader<'_> {
    /// The hexes that one population chooses from.
    pub(super) fn candidates(self, row: usize) -> Vec<u32> {
        let (home, mut fleet) = (self.state.populations.cell[row], Fleet::default());
        let around = self.rules.globe.neighbours(home).iter().copied();
        let landfall = fleet.sail(self, &[row as u32], &[home]).map(|(_, cell)| cell);
        around.filter(|&cell| self.coast.is_land(cell)).chain(landfall).collect()
    }
}
