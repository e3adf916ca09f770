//! Turns an action's workflow into a queue of tasks. Planning changes nothing; committing does.

use std::ops::Range;

use hexx::Vec2;

use super::Tick;
use crate::path::Leg;
use crate::read::Reader;
use crate::state::{IDLE, Obstacle, Queue, Setback, Task};

#[derive(Debug, Default)]
pub(super) struct Plan {
    pub queue: Queue,
    /// The delivery that the last task is fetching for.
    pub promised: Option<Task>,
    /// Where her first leg ends, unless she is there already.
    first_leg: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unplanned {
    Impossible(Obstacle),
    /// It was impossible a moment ago, and is not due to be tried again.
    Waiting(Obstacle),
    /// No path can be searched for in this tick.
    Deferred,
}

impl Tick<'_> {
    /// Fills `plan` from the action's first workflow that can be done. If none can, the obstacle is
    /// the last one that says more than that there was nothing to do.
    #[inline(always)]
    pub(super) fn plan(
        &mut self,
        row: usize,
        action: u8,
        plan: &mut Plan,
    ) -> Result<(), Unplanned> {
        let waiting =
            |setback: &&Setback| setback.action == action && setback.retry > self.state.tick;
        if self.rules.spec.retry_after > 0.0
            && let Some(setback) = self.state.people.setbacks[row].iter().find(waiting)
        {
            return Err(Unplanned::Waiting(setback.obstacle));
        }
        let mut obstacle = Obstacle::NotCalledFor;
        for workflow in &self.rules.actions.all[action as usize].workflows {
            match self.plan_workflow(row, action, workflow.clone(), plan) {
                Err(Unplanned::Impossible(next)) if next.is_telling() || !obstacle.is_telling() => {
                    obstacle = next
                }
                Err(Unplanned::Impossible(_)) => {}
                outcome => return outcome,
            }
        }
        Err(Unplanned::Impossible(obstacle))
    }

    #[inline(always)]
    pub(super) fn plan_workflow(
        &mut self,
        row: usize,
        index: u8,
        steps: Range<u8>,
        plan: &mut Plan,
    ) -> Result<(), Unplanned> {
        let action = &self.rules.actions.all[index as usize];
        if action.steps[steps.start as usize].test.is_some() && !self.test(row, index, steps.start)
        {
            return Err(Unplanned::Impossible(Obstacle::NotCalledFor));
        }
        let (reader, navigation) =
            (Reader { state: self.state, rules: self.rules }, &**self.navigation);
        plan.queue.clear();
        plan.promised = None;
        for step in steps {
            let task =
                reader.task(navigation, row, action, step, plan).map_err(Unplanned::Impossible)?;
            let moves_on = plan.queue.last().is_some_and(|last| last.place != task.place);
            let later = if moves_on { reader.goal(task.place) } else { None };
            if later
                .is_some_and(|goal| !navigation.connects(self.state.people.cell[row], goal.cell))
            {
                return Err(Unplanned::Impossible(Obstacle::NoRoute));
            }
            plan.queue.push(task);
        }
        plan.first_leg = match self.leg(row, plan.queue[0].place) {
            Leg::Arrived => None,
            Leg::To(point) => Some(point),
            Leg::NoRoute => return Err(Unplanned::Impossible(Obstacle::NoRoute)),
            Leg::OverBudget | Leg::Rebuilding => return Err(Unplanned::Deferred),
        };
        Ok(())
    }

    /// Swaps her old plan and its claims for the new, at once.
    #[inline(always)]
    pub(super) fn commit(&mut self, row: usize, action: u8, plan: &Plan) {
        self.book_queue(row, false);
        let people = &mut self.state.people;
        people.queue.set(row, &plan.queue);
        let interrupted = std::mem::replace(&mut people.action[row], action);
        if interrupted != action && interrupted != IDLE {
            self.reconsider(row);
        }
        self.book_queue(row, true);
        match plan.first_leg {
            Some(point) => self.set_off(row, point),
            None => self.begin_task(row),
        }
    }
}
