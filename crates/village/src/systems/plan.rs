//! Turns an action's workflow into a queue of tasks. Planning changes nothing; committing does.

use std::ops::Range;
use std::slice::from_mut;

use super::Tick;
use crate::path::{Beeline, Beelines, LINES, Leg, Navigation};
use crate::read::Reader;
use crate::rules::Action;
use crate::state::{IDLE, Obstacle, Place, Queue, Setback};

/// Plans of one action that are drafted together.
pub(super) const DRAFTS: usize = LINES;

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub row: usize,
    pub queue: Queue,
    /// The delivery that the last task is fetching for.
    pub promised: Option<(Place, usize, u32)>,
    /// What was wrong with its draft.
    fault: Option<Unplanned>,
    /// To its first task. Once the plan is valid, this is its first leg.
    beeline: Beeline,
}

impl Plan {
    pub fn of(row: usize) -> Plan {
        Plan { row, ..Plan::default() }
    }

    /// Whether it can be committed with no look at the ground.
    #[inline(always)]
    pub fn is_straight(&self) -> bool {
        self.fault.is_none() & self.beeline.clear
    }
}

pub(super) type Planned = Result<(), Unplanned>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unplanned {
    Impossible(Obstacle),
    /// It was impossible a moment ago, and is not due to be tried again.
    Waiting(Obstacle),
    /// No path can be searched for in this tick.
    Deferred,
}

#[inline(always)]
fn sound(plans: &mut [Plan]) -> impl Iterator<Item = &mut Plan> {
    plans.iter_mut().filter(|plan| plan.fault.is_none())
}

#[inline(never)]
fn add_tasks(
    reader: Reader<'_>,
    navigation: &Navigation,
    action: &Action,
    step: u8,
    plans: &mut [Plan],
) {
    for plan in sound(plans) {
        match reader.task(navigation, action, step, plan) {
            Ok(task) if is_cut_off(reader, navigation, plan, task.place) => {
                plan.fault = Some(Unplanned::Impossible(Obstacle::NoRoute))
            }
            Ok(task) => plan.queue.push(task),
            Err(obstacle) => plan.fault = Some(Unplanned::Impossible(obstacle)),
        }
    }
}

/// Whether a later task is somewhere that she cannot reach. The way to her first is searched for.
#[inline(always)]
fn is_cut_off(reader: Reader<'_>, navigation: &Navigation, plan: &Plan, place: Place) -> bool {
    plan.queue.last().is_some_and(|last| last.place != place)
        && reader
            .goal(place)
            .is_some_and(|goal| !navigation.connects(reader.state.people.cell[plan.row], goal.cell))
}

#[inline(never)]
fn draw_beelines(
    reader: Reader<'_>,
    navigation: &Navigation,
    lines: &mut Beelines,
    plans: &mut [Plan],
) {
    for (line, plan) in plans[..plans.len().min(DRAFTS)].iter().enumerate() {
        if plan.fault.is_none() {
            lines.set(line, navigation, reader.walker(plan.row), reader.goal(plan.queue[0].place));
        }
    }
    lines.draw(plans.len());
    (0..DRAFTS).zip(plans).for_each(|(line, plan)| plan.beeline = lines.get(line));
}

impl Tick<'_> {
    /// Drafts an action's first workflow for each plan's row, unless she is waiting to try it again.
    #[inline(always)]
    pub(super) fn draft_first(&mut self, action: u8, plans: &mut [Plan]) {
        match self.rules.actions.all.get(usize::from(action)) {
            Some(rule) => self.draft(
                action,
                rule.workflows[0].clone(),
                self.rules.spec.retry_after > 0.0,
                plans,
            ),
            None => plans.iter_mut().for_each(|plan| plan.fault = Some(Unplanned::Deferred)),
        }
    }

    /// Lists each plan's tasks, and then takes the straight line to each one's first.
    #[inline(never)]
    fn draft(&mut self, action: u8, steps: Range<u8>, patient: bool, plans: &mut [Plan]) {
        for plan in plans.iter_mut() {
            plan.queue.set_len(0);
            (plan.promised, plan.fault) = (None, None);
        }
        for plan in plans.iter_mut().take_while(|_| patient) {
            let waiting =
                |setback: &&Setback| setback.action == action && setback.retry > self.state.tick;
            let setback = self.state.people.setbacks[plan.row].iter().find(waiting);
            plan.fault = setback.map(|setback| Unplanned::Waiting(setback.obstacle));
        }
        let rule = &self.rules.actions.all[action as usize];
        if rule.steps[steps.start as usize].test.is_some() {
            for plan in sound(plans) {
                let called_for = self.test(plan.row, action, steps.start);
                plan.fault = (!called_for).then_some(Unplanned::Impossible(Obstacle::NotCalledFor));
            }
        }
        let reader = Reader { state: self.state, rules: self.rules };
        steps.for_each(|step| add_tasks(reader, self.navigation, rule, step, plans));
        draw_beelines(reader, self.navigation, &mut self.paths.beelines, plans);
    }

    /// Finds the way for a draft.
    fn route(&mut self, plan: &mut Plan) -> Planned {
        plan.fault.map_or(Ok(()), Err)?;
        if !plan.beeline.clear {
            match self.leg(plan.row, plan.queue[0].place) {
                Leg::Arrived => plan.beeline.arrived = true,
                Leg::To(point) => plan.beeline.spot = point,
                Leg::NoRoute => return Err(Unplanned::Impossible(Obstacle::NoRoute)),
                Leg::OverBudget | Leg::Rebuilding => return Err(Unplanned::Deferred),
            }
        }
        Ok(())
    }

    /// Completes a draft of the action's first workflow, or else plans the first other that can be
    /// done. If none can, the obstacle is the last one that says more than that there was nothing to do.
    #[inline(always)]
    pub(super) fn settle(&mut self, action: u8, plan: &mut Plan) -> Planned {
        let mut obstacle = match self.route(plan) {
            Err(Unplanned::Impossible(obstacle)) => obstacle,
            outcome => return outcome,
        };
        for workflow in &self.rules.actions.all[action as usize].workflows[1..] {
            match self.plan(action, workflow.clone(), plan) {
                Err(Unplanned::Impossible(next)) if next.is_telling() || !obstacle.is_telling() => {
                    obstacle = next
                }
                Err(Unplanned::Impossible(_)) => {}
                outcome => return outcome,
            }
        }
        Err(Unplanned::Impossible(obstacle))
    }

    /// Plans one workflow.
    #[inline(never)]
    pub(super) fn plan(&mut self, action: u8, steps: Range<u8>, plan: &mut Plan) -> Planned {
        self.draft(action, steps, false, from_mut(plan));
        self.route(plan)
    }

    /// Swaps each one's old plan and its claims for a valid new one. Plans that claim come one at a time.
    #[inline(never)]
    pub(super) fn commit(&mut self, action: u8, plans: &[Plan]) {
        for &Plan { row, ref queue, .. } in plans {
            let interrupted = self.state.people.action[row];
            self.book_queue(row, interrupted, false);
            self.state.people.queue.set(row, queue);
            self.state.people.action[row] = action;
            if !self.rules.actions.fleeting.is_empty() && ![action, IDLE].contains(&interrupted) {
                self.reconsider(row);
            }
        }
        self.state.people.set_off(plans.iter().map(|plan| (plan.row, plan.beeline.spot)));
        self.book_queue(plans[0].row, action, true);
        for plan in plans.iter().filter(|plan| plan.beeline.arrived) {
            self.begin_task(plan.row);
        }
    }
}
