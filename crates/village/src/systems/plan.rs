//! Turns an action's workflow into a queue of tasks. Planning changes nothing; committing does.

use std::ops::Range;
use std::slice::from_mut;

use hexx::Vec2;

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
    beeline: Beeline,
}

impl Plan {
    pub fn of(row: usize) -> Plan {
        Plan { row, ..Plan::default() }
    }

    /// What comes of a draft, unless the ground has to be looked at.
    #[inline(always)]
    pub fn outcome(&self) -> Option<Planned> {
        self.fault.map(Err).or_else(|| self.beeline.leg().map(planned))
    }
}

/// Where a valid plan's first leg ends, unless she is there already.
pub(super) type Planned = Result<Option<Vec2>, Unplanned>;

#[inline(always)]
fn planned(leg: Leg) -> Planned {
    match leg {
        Leg::Arrived => Ok(None),
        Leg::To(point) => Ok(Some(point)),
        Leg::NoRoute => Err(Unplanned::Impossible(Obstacle::NoRoute)),
        Leg::OverBudget | Leg::Rebuilding => Err(Unplanned::Deferred),
    }
}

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
    for (line, plan) in (0..DRAFTS).zip(&*plans).filter(|(_, plan)| plan.fault.is_none()) {
        lines.set(line, navigation, reader.walker(plan.row), reader.goal(plan.queue[0].place));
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
    fn route(&mut self, plan: &Plan) -> Planned {
        plan.outcome().unwrap_or_else(|| planned(self.leg(plan.row, plan.queue[0].place)))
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
        let interrupted = self.state.people.action[row];
        self.book_queue(row, interrupted, false);
        self.state.people.queue.set(row, &plan.queue);
        self.state.people.action[row] = action;
        if interrupted != action && interrupted != IDLE {
            self.reconsider(row);
        }
        self.book_queue(row, action, true);
        match first_leg {
            Some(point) => self.set_off(row, point),
            None => self.begin_task(row),
        }
    }
}
