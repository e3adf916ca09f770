//! Those with a new best action take it up, or else the next best that can be planned.

use std::mem::take;
use std::ops::Range;
use std::slice::from_mut;

use hexfolk_formula::BLOCK;

use super::plan::{DRAFTS, Plan, Unplanned};
use super::think::OUT;
use super::{Tick, Trace};
use crate::clock::ticks;
use crate::rules::CLAIMANTS;
use crate::state::{IDLE, Obstacle, Setback};

/// Buffers.
#[derive(Debug, Default)]
pub(super) struct Switching {
    /// By group.
    switchers: Vec<Switchers>,
    plans: Vec<Plan>,
}

/// The rows of a block whose new winners are of one group. Planning the same workflow for many in
/// turn is several times quicker than planning a different one each time.
#[derive(Clone, Debug)]
struct Switchers {
    lanes: [u8; BLOCK],
    count: usize,
}

/// The best of totals that lie a block apart.
#[inline(never)]
fn runner_up(totals: &[f32]) -> u8 {
    let better =
        |best: (u8, f32), (index, &total)| if total > best.1 { (index, total) } else { best };
    (0..).zip(totals.iter().step_by(BLOCK)).fold((IDLE, OUT), better).0
}

impl Tick<'_> {
    /// For a block of rows, whose `totals` lie action by action. `traced` is a row and its trace.
    #[inline(always)]
    pub(super) fn switch(
        &mut self,
        rows: Range<usize>,
        winners: &[u32; BLOCK],
        totals: &mut [f32],
        mut traced: Option<(usize, &mut Trace)>,
        Switching { switchers, plans }: &mut Switching,
    ) {
        plans.resize_with(DRAFTS, Plan::default);
        switchers.resize_with(self.rules.actions.all.len() + 1, || Switchers {
            lanes: [0; BLOCK],
            count: 0,
        });
        let watched = traced.as_ref().map(|it| it.0);
        self.list_switchers(rows.clone(), winners, switchers);
        for (group, Switchers { lanes, count }) in (0..).zip(switchers.iter_mut()) {
            // One who claims must see what those before her have.
            for lanes in lanes[..take(count)].chunks(if group == CLAIMANTS { 1 } else { DRAFTS }) {
                let (winner, plans) =
                    (winners[usize::from(lanes[0])] as u8, &mut plans[..lanes.len()]);
                for (plan, &lane) in plans.iter_mut().zip(lanes) {
                    plan.row = rows.start + usize::from(lane);
                }
                self.draft_first(winner, plans);
                let awkward = |plan: &Plan| !plan.is_straight() | (watched == Some(plan.row));
                let mut rest = plans;
                while let Some(next) = rest.iter().position(awkward) {
                    let (straight, [plan, after @ ..]) = rest.split_at_mut(next) else {
                        unreachable!("it was found")
                    };
                    self.take_up(winner, straight);
                    let trace = traced.as_mut().filter(|it| it.0 == plan.row).map(|it| &mut *it.1);
                    self.choose(winner, &mut totals[plan.row - rows.start..], trace, plan);
                    rest = after;
                }
                self.take_up(winner, rest);
            }
        }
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
        // Counted first and placed afterwards, so that no count waits to learn where a lane was put.
        let (mut counts, mut places) = ([0_u8; 256], [[0; 2]; BLOCK]);
        for (place, &lane) in places.iter_mut().zip(&lanes[..listed]) {
            let group = self.rules.actions.groups[usize::from(winners[usize::from(lane)] as u8)];
            let count = &mut counts[usize::from(group)];
            *place = [group, *count];
            *count = count.wrapping_add(1);
        }
        for (&[group, place], &lane) in places.iter().zip(&lanes[..listed]) {
            let group = &mut groups[usize::from(group)];
            (group.lanes[usize::from(place)], group.count) = (lane, usize::from(place) + 1);
        }
    }

    #[inline]
    fn take_up(&mut self, action: u8, plans: &[Plan]) {
        if !plans.is_empty() {
            let (decided, now) = (&mut self.state.people.decided[..], self.state.tick);
            plans.iter().for_each(|plan| decided[plan.row] = now);
            self.commit(action, plans);
        }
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
                    (outcome.err(), outcome.ok().map(|()| action));
            }
            match outcome {
                Ok(()) => return self.take_up(action, from_mut(plan)),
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
}
