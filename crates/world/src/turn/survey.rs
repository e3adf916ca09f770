//! Each population scores the land beside it, and perhaps a landfall, and chooses the best.
//!
//! A batch of populations looks across one side of their hexes at a time. The rows then stay the
//! same from block to block, so what is read of them is read once, and choosing has no branches.

use std::hint::select_unpredictable;

use hexfolk_formula::{LONG_BLOCK, LongMachine, draw};

use crate::column::{gather, look_up, pick, picked, sift};
use crate::read::{Kind, Memo, Reader};
use crate::state::NONE;

/// A way out of a hex is one of its sides, or this.
const BY_SEA: usize = 6;

/// The candidates of a batch, and the best so far of each population.
struct Best {
    /// By way out, then by lane.
    targets: [[u32; LONG_BLOCK]; BY_SEA + 1],
    /// A bit for each side that is land. Like `ways` it is as wide as a score, to share its SIMD masks.
    ashore: [u64; LONG_BLOCK],
    /// 0 means none.
    scores: [f64; LONG_BLOCK],
    ways: [u64; LONG_BLOCK],
}

/// Chooses for one batch of populations after another.
pub(super) struct Survey {
    /// It has begun the score formula.
    machine: LongMachine,
    memo: Memo,
    best: Best,
    lanes: Vec<u32>,
}

/// Up to a block of populations.
#[derive(Clone, Copy)]
pub(super) struct Batch<'a> {
    pub rows: &'a [u32],
    pub homes: &'a [u32],
    /// From [`Reader::sail`].
    pub landfalls: &'a [u32],
}

/// Those of a batch that have a candidate with a positive score, and the best of each.
#[derive(Default)]
pub(super) struct Choices {
    pub rows: Vec<u32>,
    pub targets: Vec<u32>,
    pub by_sea: Vec<bool>,
}

impl Survey {
    pub fn new(reader: Reader) -> Survey {
        let (mut machine, memo, lanes): (LongMachine, _, _) = Default::default();
        machine.begin(&reader.rules.score.1, &reader);
        let (targets, scores) = ([[0; LONG_BLOCK]; BY_SEA + 1], [0.0; LONG_BLOCK]);
        let best = Best { targets, ashore: [0; LONG_BLOCK], scores, ways: [0; LONG_BLOCK] };
        Survey { machine, memo, best, lanes }
    }

    #[inline(never)]
    pub fn choose(&mut self, reader: Reader, batch: Batch, choices: &mut Choices) {
        let Survey { machine, memo, best, lanes } = self;
        let Batch { rows: batch, homes, landfalls } = batch;
        let (program, count) = (&reader.rules.score.1, batch.len().min(LONG_BLOCK));
        best.begin(reader, homes);
        memo.clear();
        for side in 0..BY_SEA {
            let journeys = reader.paired(Kind::Journeys, batch, &best.targets[side][..count]);
            let scores = machine.run(program, &memo.over(journeys), 0..count).get(0);
            best.look(reader, batch, scores, side);
        }

        let Choices { rows, targets, by_sea } = choices;
        best.targets[BY_SEA][..count].copy_from_slice(landfalls);
        sift(landfalls.iter().map(|&cell| cell != NONE), lanes);
        (*rows, *targets) = (picked(batch, lanes), picked(landfalls, lanes));
        let journeys = reader.paired(Kind::Journeys, rows, targets);
        let scores = machine.run(program, &journeys, 0..rows.len()).get(0);
        for (lane, &score) in lanes.iter().map(|&lane| lane as usize).zip(scores) {
            best.break_tie(reader, lane, batch[lane], BY_SEA, score);
            best.offer(lane, BY_SEA, score, true);
        }

        sift(best.scores[..count].iter().map(|&score| score > 0.0), lanes);
        rows.resize(lanes.len(), 0);
        targets.resize(lanes.len(), 0);
        by_sea.resize(lanes.len(), false);
        pick(batch, lanes, rows);
        gather(lanes, targets, |lane| best.target(lane as usize));
        look_up(&best.ways, lanes, by_sea, |way| way == BY_SEA as u64);
    }
}

impl Best {
    #[inline(never)]
    fn begin(&mut self, reader: Reader, homes: &[u32]) {
        let (globe, count) = (&*reader.rules.globe, homes.len().min(LONG_BLOCK));
        for (lane, &home) in homes[..count].iter().enumerate() {
            let ring = *globe.ring(home);
            (0..BY_SEA).for_each(|side| self.targets[side][lane] = ring[side]);
        }
        look_up(&reader.coast.sides, homes, &mut self.ashore[..count], |sides| sides.land.into());
        self.scores[..count].fill(0.0);
    }

    #[inline(always)]
    fn target(&self, lane: usize) -> u32 {
        self.targets[self.ways[lane] as usize][lane]
    }

    /// Weighs the hexes across one side.
    #[inline(never)]
    fn look(&mut self, reader: Reader, rows: &[u32], scores: &[f64], side: usize) {
        let (scores, bit, mut ties) = (&scores[..scores.len().min(LONG_BLOCK)], 1 << side, 0_u64);
        for (lane, &score) in scores.iter().enumerate() {
            ties |= select_unpredictable(score == self.scores[lane], score.to_bits(), 0);
            self.offer(lane, side, score, self.ashore[lane] & bit == bit);
        }
        if f64::from_bits(ties) != 0.0 {
            for (lane, &score) in scores.iter().enumerate() {
                if self.ashore[lane] & bit == bit {
                    self.break_tie(reader, lane, rows[lane], side, score);
                }
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, lane: usize, way: usize, score: f64, open: bool) {
        let better = open & (score > self.scores[lane]);
        self.ways[lane] = select_unpredictable(better, way as u64, self.ways[lane]);
        self.scores[lane] = select_unpredictable(better, score, self.scores[lane]);
    }

    /// Takes a way that only equals the best, if its target has the better luck.
    #[inline]
    fn break_tie(&mut self, reader: Reader, lane: usize, row: u32, way: usize, score: f64) {
        let ids = &reader.state.populations.id;
        let luck = |target| draw::join(reader.luck_of_journeys(ids[row as usize]), target);
        if score == self.scores[lane] && luck(self.targets[way][lane]) > luck(self.target(lane)) {
            self.ways[lane] = way as u64;
        }
    }
}
