//! Turns an action's workflow into a queue of tasks. Planning changes nothing; committing does.

use std::ops::Range;
use std::slice::from_mut;

use hexx::Vec2;

use super::Tick;
use crate::path::{Beeline, LINES, Leg};
use crate::read::Reader;
use crate::state::{IDLE, Obstacle, Queue, Setback, Task};

/// Plans of one action that are drafted together.
pub(super) const DRAFTS: usize = LINES;

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub row: usize,
    pub queue: Queue,
    /// The delivery that the last task is fetching for.
    pub promised: Option<Task>,
    /// What was wrong with its draft.
    fault: Option<Unplanned>,
    beeline: Beeline,
}

impl Plan {
    pub fn of(row: usize) -> Plan {
        Plan { row, ..Plan::default() }
    }
}

/// Where a valid plan's first leg ends, unless she is there already.
pub(super) type Planned = Result<Option<Vec2>, Unplanned>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unplanned {
    Impossible(Obstacle),
    /// It was impossible a moment ago, and is not due to be tried again.
    Waiting(Obstacle),
    /// No path can be searched for in this tick.
    Deferred,
}

impl Tick<'_> {
    /// Drafts an action's first workflow for each plan's row, unless she is waiting to try it again.
    #[inline(always)]
    pub(super) fn draft_first(&mut self, action: u8, plans: &mut [Plan]) {
        if let Some(rule) = self.rules.actions.all.get(usize::from(action)) {
            self.draft(action, rule.workflows[0].clone(), self.rules.spec.retry_after > 0.0, plans);
        }
    }

    /// Lists each plan's tasks, and then takes the straight line to each one's first.
    #[inline(never)]
    fn draft(&mut self, action: u8, steps: Range<u8>, patient: bool, plans: &mut [Plan]) {
        let guarded =
            self.rules.actions.all[action as usize].steps[steps.start as usize].test.is_some();
        for plan in plans.iter_mut() {
            let waiting =
                |setback: &&Setback| setback.action == action && setback.retry > self.state.tick;
            plan.fault = if patient
                && let Some(setback) = self.state.people.setbacks[plan.row].iter().find(waiting)
            {
                Some(Unplanned::Waiting(setback.obstacle))
            } else if guarded && !self.test(plan.row, action, steps.start) {
                Some(Unplanned::Impossible(Obstacle::NotCalledFor))
            } else {
                self.list_tasks(action, steps.clone(), plan).err().map(Unplanned::Impossible)
            };
        }
        let reader = Reader { state: self.state, rules: self.rules };
        let lines = &mut self.paths.beelines;
        for (line, plan) in (0..DRAFTS).zip(&*plans).filter(|(_, plan)| plan.fault.is_none()) {
            let goal = reader.goal(plan.queue[0].place);
            lines.set(line, self.navigation, reader.walker(plan.row), goal);
        }
        lines.draw(plans.len());
        (0..DRAFTS).zip(plans).for_each(|(line, plan)| plan.beeline = lines.get(line));
    }

    #[inline(always)]
    fn list_tasks(&self, action: u8, steps: Range<u8>, plan: &mut Plan) -> Result<(), Obstacle> {
        let (reader, navigation, row) = (self.reader(), &**self.navigation, plan.row);
        let action = &self.rules.actions.all[action as usize];
        plan.queue.clear();
        plan.promised = None;
        for step in steps {
            let task = reader.task(navigation, row, action, step, plan)?;
            let moves_on = plan.queue.last().is_some_and(|last| last.place != task.place);
            let later = if moves_on { reader.goal(task.place) } else { None };
            if later
                .is_some_and(|goal| !navigation.connects(self.state.people.cell[row], goal.cell))
            {
                return Err(Obstacle::NoRoute);
            }
            plan.queue.push(task);
        }
        Ok(())
    }

    /// Finds the way for a draft.
    #[inline(always)]
    fn route(&mut self, plan: &Plan) -> Planned {
        plan.fault.map_or(Ok(()), Err)?;
        match plan.beeline.leg().unwrap_or_else(|| self.leg(plan.row, plan.queue[0].place)) {
            Leg::Arrived => Ok(None),
            Leg::To(point) => Ok(Some(point)),
            Leg::NoRoute => Err(Unplanned::Impossible(Obstacle::NoRoute)),
            Leg::OverBudget | Leg::Rebuilding => Err(Unplanned::Deferred),
        }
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

    /// Swaps her old plan and its claims for the new, at once.
    #[inline(always)]
    pub(super) fn commit(&mut self, action: u8, plan: &Plan, first_leg: Option<Vec2>) {
        let row = plan.row;
        self.book_queue(row, false);
        let people = &mut self.state.people;
        people.queue.set(row, &plan.queue);
        let interrupted = std::mem::replace(&mut people.action[row], action);
        if interrupted != action && interrupted != IDLE {
            self.reconsider(row);
        }
        self.book_queue(row, true);
        match first_leg {
            Some(point) => self.set_off(row, point),
            None => self.begin_task(row),
        }
    }
}
