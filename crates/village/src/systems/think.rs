//! Score every action, add noise, and take up the best one that can be planned.

use std::hint::select_unpredictable;
use std::mem::take;
use std::ops::Range;
use std::slice::from_mut;

use hexfolk_formula::{BLOCK, Formula, Outputs, Part, blocks, draw};
use hexx::Vec2;

use super::plan::{DRAFTS, Plan, Unplanned};
use super::{Flaw, Scratch, Tick, band};
use crate::clock::ticks;
use crate::read::{Kind, Members};
use crate::rules::CLAIMANTS;
use crate::state::{IDLE, Obstacle, Setback};

/// The total of an action that is barred, or has been tried. Nothing is less.
const OUT: f32 = f32::NEG_INFINITY;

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

/// The rows of a block whose new winners are of one group. Planning the same workflow for many in
/// turn is several times quicker than planning a different one each time.
#[derive(Clone, Debug)]
pub(super) struct Switchers {
    lanes: [u8; BLOCK],
    count: usize,
}

#[inline(always)]
fn noise(luck: u32, action: u32, dial: f32) -> f32 {
    draw::unit(luck, action) * (2.0 * dial) - dial
}

#[inline(always)]
fn is_sound(total: f32) -> bool {
    total <= f32::MAX
}

/// The best of totals that lie a block apart.
#[inline(never)]
fn runner_up(totals: &[f32]) -> u8 {
    let better =
        |best: (u8, f32), (index, &total)| if total > best.1 { (index, total) } else { best };
    (0..).zip(totals.iter().step_by(BLOCK)).fold((IDLE, OUT), better).0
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
    let Scratch { machine, values: totals, trace, switchers, plans, flaws, .. } = scratch;
    plans.resize(DRAFTS, Plan::default());
    switchers.resize(rules.actions.all.len() + 1, Switchers { lanes: [0; BLOCK], count: 0 });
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
        for (action, totals) in totals.chunks_exact(BLOCK).enumerate().filter(|_| !sound) {
            tick.check(flaws, Flaw::Score(action), rows.clone(), &totals[..rows.len()], is_sound);
        }
        tick.list_switchers(rows.clone(), &winners, switchers);
        for (group, Switchers { lanes, count }) in (0..).zip(switchers.iter_mut()) {
            // One who claims must see what those before her have.
            for lanes in lanes[..take(count)].chunks(if group == CLAIMANTS { 1 } else { DRAFTS }) {
                let (winner, plans) =
                    (winners[usize::from(lanes[0])] as u8, &mut plans[..lanes.len()]);
                for (plan, &lane) in plans.iter_mut().zip(lanes) {
                    plan.row = rows.start + usize::from(lane);
                }
                tick.draft_first(winner, plans);
                let mut next = 0;
                while let Some(skipped) = tick.take_up_straight(winner, &plans[next..], traced) {
                    let plan = &mut plans[next + skipped];
                    let trace = trace.as_mut().filter(|_| traced == Some(plan.row));
                    tick.choose(winner, &mut totals[plan.row - rows.start..], trace, plan);
                    next += skipped + 1;
                }
            }
        }
        tick.learn(rows);
    }
}

impl Tick<'_> {
    fn moment(&self) -> u32 {
        draw::join(self.state.keys.noise, self.state.tick)
    }

    /// Fills in each action's totals, and returns each row's winner and whether all totals are sound.
    /// A tie goes to the earlier action.
    #[inline(never)]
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
        let current = people.action[rows.clone()].iter().zip(outputs.get(0));
        for (lane, (&action, commitment)) in current.enumerate().take(BLOCK) {
            if let Some(totals) = totals.get_mut(usize::from(action)) {
                totals[lane] += commitment;
            }
        }
        let (mut luck, moment) = ([0; BLOCK], self.moment());
        for (luck, &id) in luck.iter_mut().zip(&people.id[rows.clone()]) {
            *luck = draw::join(moment, id);
        }

        let (mut winners, mut best, mut sound) = ([u32::from(IDLE); BLOCK], [OUT; BLOCK], 0);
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
                (totals[lane], sound) = (total, sound + u32::from(is_sound(total)));
            }
        }
        (winners, sound as usize == count * self.rules.actions.all.len())
    }

    /// Sorts the living rows whose winner is not their present action into groups.
    #[inline(never)]
    fn list_switchers(&self, rows: Range<usize>, winners: &[u32; BLOCK], groups: &mut [Switchers]) {
        let (people, count) = (&self.state.people, rows.len().min(BLOCK));
        let (actions, alive) =
            (&people.action[rows.clone()][..count], &people.alive[rows][..count]);
        let (mut switches, mut lanes, mut listed) = ([0; BLOCK], [0; BLOCK], 0);
        for lane in 0..count {
            switches[lane] = u8::from(alive[lane] & (winners[lane] as u8 != actions[lane]));
        }
        // Written without a branch, which no processor could predict.
        for (lane, &switches) in switches[..count].iter().enumerate() {
            (lanes[listed % BLOCK], listed) = (lane as u8, listed + usize::from(switches));
        }
        for &lane in &lanes[..listed] {
            let winner = winners[usize::from(lane)] as u8;
            let group = &mut groups[usize::from(self.rules.actions.groups[usize::from(winner)])];
            (group.lanes[group.count % BLOCK], group.count) = (lane, group.count + 1);
        }
    }

    /// Takes up drafts in order, as far as the first that leaves something to find out or to trace,
    /// and gives that one's index.
    #[inline(never)]
    fn take_up_straight(
        &mut self,
        action: u8,
        plans: &[Plan],
        traced: Option<usize>,
    ) -> Option<usize> {
        for (index, plan) in plans.iter().enumerate() {
            match plan.outcome() {
                Some(Ok(leg)) if traced != Some(plan.row) => self.take_up(action, plan, leg),
                _ => return Some(index),
            }
        }
        None
    }

    #[inline(always)]
    fn take_up(&mut self, action: u8, plan: &Plan, first_leg: Option<Vec2>) {
        self.state.people.decided[plan.row] = self.state.tick;
        self.commit(action, plan, first_leg);
    }

    /// Goes down her ranking to the first action that is her present one or has a valid plan.
    /// Her totals lie a block apart, and `plan` comes with a draft of `action`.
    #[inline(never)]
    fn choose(
        &mut self,
        mut action: u8,
        totals: &mut [f32],
        mut trace: Option<&mut Trace>,
        plan: &mut Plan,
    ) {
        let row = plan.row;
        loop {
            if action == IDLE {
                return self.drop_errand(row);
            }
            let outcome = self.settle(action, plan);
            if let Some(trace) = &mut trace {
                (trace.verdicts[action as usize].unplanned, trace.chosen) =
                    (outcome.err(), outcome.ok().map(|_| action));
            }
            match outcome {
                Ok(first_leg) => return self.take_up(action, plan, first_leg),
                Err(Unplanned::Deferred) => return,
                Err(Unplanned::Impossible(obstacle)) => self.note_setback(row, action, obstacle),
                Err(Unplanned::Waiting(_)) => {}
            }
            totals[action as usize * BLOCK] = OUT;
            action = runner_up(totals);
            if action == self.state.people.action[row] {
                return;
            }
            self.draft_first(action, from_mut(plan));
        }
    }

    #[inline(never)]
    fn note_setback(&mut self, row: usize, action: u8, obstacle: Obstacle) {
        let (now, wait) = (self.state.tick, ticks(self.rules.spec.retry_after));
        if wait > 0 {
            let mut setbacks = self.state.people.setbacks.copied(row);
            setbacks.retain(|setback| setback.retry > now);
            // With no room it is simply tried again sooner.
            setbacks.try_push(Setback { action, obstacle, retry: now + wait });
            self.state.people.setbacks.set(row, &setbacks);
        }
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
