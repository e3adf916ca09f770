//! Each population scores the land beside it, and perhaps a landfall, and chooses the best.
//!
//! A batch of populations looks across one side of their hexes at a time. The rows then stay the
//! same from block to block, so what is read of them is read once, and choosing has no branches.

use std::hint::select_unpredictable;

use hexfolk_formula::{BLOCK, draw};

use super::Turn;
use crate::read::{Kind, Memo, Reader};

/// The best candidate so far of each population in a batch. A score of 0 means none.
struct Best {
    scores: [f64; BLOCK],
    /// As wide as the scores, so that both are chosen by the same SIMD mask.
    targets: [u64; BLOCK],
}

impl Turn<'_> {
    /// The rows that have a candidate with a positive score, each with its best.
    #[inline(never)]
    pub(super) fn best_targets(&mut self) -> (Vec<u32>, Vec<u32>) {
        let (reader, machine) = self.split();
        let (program, populations) = (&reader.rules.score.1, &reader.state.populations);
        let (mut movers, mut chosen) = (vec![0; populations.rows()], vec![0; populations.rows()]);
        let (mut count, mut memo, mut fleet) = (0, Memo::default(), Vec::new());
        let (mut sides, mut ashore) = ([[0; BLOCK]; 6], [0; BLOCK]);
        machine.begin(program, &reader);
        // Hexes with near indexes lie near each other, so in this order their neighbours are in cache.
        for batch in reader.census.residents.by_hex().chunks(BLOCK) {
            let lanes = batch.len().min(BLOCK);
            fleet.clear();
            for (lane, &row) in batch[..lanes].iter().enumerate() {
                let from = populations.cell[row as usize];
                let ring = reader.rules.globe.ring(from);
                (0..6).for_each(|side| sides[side][lane] = ring[side]);
                let coast = reader.coast.sides[from as usize];
                ashore[lane] = coast.land.into();
                if coast.sea != 0 {
                    fleet.extend(reader.embark(row as usize, lane));
                }
            }

            let mut best = Best { scores: [0.0; BLOCK], targets: [0; BLOCK] };
            memo.clear();
            for (side, targets) in sides.iter().enumerate() {
                let journeys = memo.over(reader.paired(Kind::Journeys, batch, &targets[..lanes]));
                let scores = machine.run(program, &journeys, 0..lanes).get(0);
                best.look(reader, batch, targets, scores, &ashore, side);
            }

            let (sailors, landfalls) = reader.sail(&mut fleet);
            let rows = Vec::from_iter(sailors.iter().map(|&lane| batch[lane]));
            let journeys = reader.paired(Kind::Journeys, &rows, &landfalls);
            let scores = machine.run(program, &journeys, 0..rows.len()).get(0);
            for ((lane, target), &score) in sailors.into_iter().zip(landfalls).zip(scores) {
                best.break_tie(reader, lane, batch[lane], target, score);
                best.offer(lane, target, score, true);
            }

            for (lane, &row) in batch[..lanes].iter().enumerate() {
                (movers[count], chosen[count]) = (row, best.targets[lane] as u32);
                count += usize::from(best.scores[lane] > 0.0);
            }
        }
        movers.truncate(count);
        chosen.truncate(count);
        (movers, chosen)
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
        let around = self.rules.globe.neighbours(self.state.populations.cell[row]);
        let land = around.iter().copied().filter(|&cell| self.coast.is_land(cell));
        land.chain(self.sail(&mut Vec::from_iter(self.embark(row, 0))).1).collect()
    }
}
