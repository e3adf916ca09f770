//! Score every action, add noise, and find each person's best.

use std::hint::select_unpredictable;
use std::ops::Range;

use hexfolk_formula::{BLOCK, Formula, Outputs, Part, blocks, draw};

use super::plan::Unplanned;
use super::{Flaw, Scratch, Tick, band};
use crate::read::{Kind, Members};
use crate::state::IDLE;

/// The total of an action that is barred, or has been tried. Nothing is less.
pub(super) const OUT: f32 = f32::NEG_INFINITY;

/// One person's decision, written down as it is made.
#[derive(Debug, Default)]
pub(crate) struct Trace {
    pub person: u32,
    /// By action; empty if she did not think in this tick.
    pub verdicts: Vec<Verdict>,
    /// The action that she was at, and what that added to its score.
    pub commitment: Option<(u8, Part)>,
    pub chosen: Option<u8>,
}

#[derive(Debug)]
pub(crate) struct Verdict {
    pub score: Part,
    pub noise: f32,
    /// The first of the action's bars that held.
    pub bar: Option<usize>,
    pub unplanned: Option<Unplanned>,
}

#[inline(always)]
fn noise(luck: u32, action: u32, dial: f32) -> f32 {
    draw::unit(luck, action) * (2.0 * dial) - dial
}

#[inline(always)]
fn is_sound(total: f32) -> bool {
    total <= f32::MAX
}

pub(super) fn think(tick: &mut Tick<'_>, scratch: &mut Scratch) {
    let (rules, now) = (tick.rules, tick.state.tick);
    if (now - 1) % rules.spec.think_every == 0 {
        tick.state.people.close_ranks(&mut tick.state.settlements);
        tick.state.people.round = tick.state.people.rows() as u32;
    }
    let due = band(tick.state.people.round as usize, now, rules.spec.think_every);
    if due.is_empty() {
        return;
    }
    let Scratch { machine, values: totals, trace, switching, flaws, .. } = scratch;
    machine.begin(&rules.actions.scores, &tick.reader());
    totals.resize(rules.actions.all.len() * BLOCK, 0.0);
    let traced = trace
        .as_ref()
        .and_then(|trace| tick.state.people.row(trace.person))
        .filter(|row| due.contains(row));
    if let (Some(trace), Some(row)) = (trace.as_mut(), traced) {
        tick.open_trace(row, trace);
    }

    for rows in blocks(due) {
        tick.fetch_targets(rows.clone());
        let outputs = machine.run(
            &rules.actions.scores,
            &Members::of(tick.reader(), Kind::People),
            rows.clone(),
        );
        let (winners, sound) = tick.weigh(rows.clone(), outputs, totals);
        for (action, totals) in totals.as_chunks::<BLOCK>().0.iter().enumerate().filter(|_| !sound)
        {
            tick.check(flaws, Flaw::Score(action), rows.clone(), &totals[..rows.len()], is_sound);
        }
        let traced = traced.zip(trace.as_mut());
        tick.switch(rows.clone(), &winners, totals, traced, switching);
        tick.learn(rows);
    }
}

impl Tick<'_> {
    fn moment(&self) -> u32 {
        draw::join(self.state.keys.noise, self.state.tick)
    }

    /// Fills in each action's totals, and returns each row's winner and whether all totals are surely sound.
    /// A tie goes to the earlier action.
    #[inline(never)]
    #[expect(clippy::disallowed_methods, reason = "an unsound total spoils the sum in any order")]
    fn weigh(
        &self,
        rows: Range<usize>,
        outputs: Outputs<'_, f32>,
        totals: &mut [f32],
    ) -> ([u32; BLOCK], bool) {
        let (people, count, dial) =
            (&self.state.people, rows.len().min(BLOCK), self.rules.spec.noise);
        let totals = totals.as_chunks_mut::<BLOCK>().0;
        for (action, totals) in self.rules.actions.all.iter().zip(totals.iter_mut()) {
            totals[..count].copy_from_slice(outputs.get(action.output));
        }
        let (current, commitments) =
            (&people.action[rows.clone()][..count], &outputs.get(0)[..count]);
        for lane in 0..count {
            if let Some(totals) = totals.get_mut(usize::from(current[lane])) {
                totals[lane] += commitments[lane];
            }
        }
        let (mut luck, moment) = ([0; BLOCK], self.moment());
        for (luck, &id) in luck.iter_mut().zip(&people.id[rows.clone()]) {
            *luck = draw::join(moment, id);
        }

        let (mut winners, mut best, mut sum) = ([u32::from(IDLE); BLOCK], [OUT; BLOCK], 0.0_f32);
        for ((index, action), totals) in (0..).zip(&self.rules.actions.all).zip(totals) {
            if let Some(allowed) = &action.species {
                for (total, &species) in totals.iter_mut().zip(&people.species[rows.clone()]) {
                    *total = select_unpredictable(allowed[usize::from(species)], *total, OUT);
                }
            }
            for bar in 1..=action.bars.len() {
                for (total, &holds) in totals.iter_mut().zip(outputs.get(action.output + bar)) {
                    *total = select_unpredictable(holds != 0.0, OUT, *total);
                }
            }
            let key = action.key;
            for lane in 0..count {
                let total = totals[lane] + noise(luck[lane], key, dial);
                let better = total > best[lane];
                best[lane] = if best[lane] < total { total } else { best[lane] };
                winners[lane] = select_unpredictable(better, index, winners[lane]);
                (totals[lane], sum) = (total, sum.algebraic_add(total));
            }
        }
        (winners, is_sound(sum))
    }

    /// Explains her scores before anyone commits, since they read the state as the phase began.
    #[cold]
    fn open_trace(&self, row: usize, trace: &mut Trace) {
        let (reader, actions) = (self.reader(), &self.rules.actions);
        let explain = |formula: &Formula| {
            formula.explain::<f32>(&reader, &Members::of(reader, Kind::People), row)
        };
        let (luck, current) =
            (draw::join(self.moment(), trace.person), self.state.people.action[row]);
        trace.commitment = (current != IDLE).then(|| (current, explain(&actions.commitment)));
        trace.verdicts = Vec::from_iter(actions.all.iter().map(|action| Verdict {
            score: explain(&action.score),
            noise: noise(luck, action.key, self.rules.spec.noise),
            bar: action.bars.iter().position(|(_, test)| explain(test).value != 0.0),
            unplanned: None,
        }));
    }
}
