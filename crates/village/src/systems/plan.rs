//! Turns an action's workflow into a queue of tasks. Planning changes nothing; committing does.

use std::ops::Range;

use hexx::Vec2;

use super::Tick;
use crate::grid::Cell;
use crate::path::Leg;
use crate::read::Reader;
use crate::rules::{Action, Candidates, Deed, Step, Store};
use crate::spec::Site;
use crate::state::{Obstacle, Place, Queue, Setback, Task, some};

/// Less than this is not worth planning for, in units of an item.
const CRUMB: f32 = 0.01;

#[derive(Debug, Default)]
pub(super) struct Plan {
    queue: Queue,
    /// Where her first leg ends, unless she is there already.
    first_leg: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unplanned {
    Impossible(Obstacle),
    /// It was impossible a moment ago, and is not due to be tried again.
    Waiting(Obstacle),
    /// No path search is left in this tick.
    Deferred,
}

impl Tick<'_> {
    /// Fills `plan` from the action's first workflow that can be done, or gives the last one's obstacle.
    #[inline]
    pub(super) fn plan(&mut self, row: usize, index: u8, plan: &mut Plan) -> Result<(), Unplanned> {
        let waiting =
            |setback: &&Setback| setback.action == index && setback.retry > self.state.tick;
        if self.rules.spec.retry_after > 0.0
            && let Some(setback) = self.state.people.setbacks[row].iter().find(waiting)
        {
            return Err(Unplanned::Waiting(setback.obstacle));
        }
        let (action, mut outcome) = (&self.rules.actions.all[index as usize], Ok(()));
        for workflow in &action.workflows {
            outcome = self.plan_workflow(row, action, workflow.clone(), plan);
            if !matches!(outcome, Err(Unplanned::Impossible(_))) {
                break;
            }
        }
        outcome
    }

    #[inline]
    fn plan_workflow(
        &mut self,
        row: usize,
        action: &Action,
        steps: Range<u8>,
        plan: &mut Plan,
    ) -> Result<(), Unplanned> {
        let reader = Reader { state: self.state, rules: self.rules };
        plan.queue.clear();
        for step in steps {
            let task =
                reader.task(row, action, step, &plan.queue).map_err(Unplanned::Impossible)?;
            let moves_on = plan.queue.last().is_some_and(|last| last.place != task.place);
            let later = if moves_on { reader.goal(task.place) } else { None };
            if later.is_some_and(|goal| {
                !self.navigation.connects(self.state.people.cell[row], goal.cell)
            }) {
                return Err(Unplanned::Impossible(Obstacle::NoRoute));
            }
            plan.queue.push(task);
        }
        plan.first_leg = match self.leg(row, plan.queue[0].place) {
            Leg::Arrived => None,
            Leg::To(point) => Some(point),
            Leg::NoRoute => return Err(Unplanned::Impossible(Obstacle::NoRoute)),
            Leg::Deferred => return Err(Unplanned::Deferred),
        };
        Ok(())
    }

    /// Swaps her old plan and its claims for the new, at once.
    #[inline]
    pub(super) fn commit(&mut self, row: usize, action: u8, plan: &Plan) {
        self.release_claims(row);
        let state = &mut *self.state;
        let queue = &mut state.people.queue[row];
        queue.clear();
        for &task in &plan.queue {
            queue.push(task);
            if let (1.., Place::Building(depot)) = (task.claim, task.place) {
                state.buildings[depot as usize].claimed += u32::from(task.claim);
            }
        }
        (state.people.decided[row], state.people.action[row]) = (state.tick, action);
        match plan.first_leg {
            Some(point) => self.set_off(row, point),
            None => self.begin_task(row),
        }
    }
}

impl Reader<'_> {
    /// A step with its place and claim settled, given the tasks that come before it.
    #[inline]
    fn task(
        self,
        row: usize,
        action: &Action,
        index: u8,
        before: &Queue,
    ) -> Result<Task, Obstacle> {
        let (people, step) = (&self.state.people, &action.steps[index as usize]);
        let settlement = &self.state.settlements[people.settlement[row] as usize];
        // What she has now says nothing of what she will have after an earlier step.
        let first = before.is_empty();
        let (place, claim) = match step.site {
            Site::Here => (Place::Here, 0),
            Site::Home => (Place::Building(some(people.home[row]).ok_or(Obstacle::NoHome)?), 0),
            Site::Centre => (Place::Building(settlement.centre), 0),
            Site::Target => (self.target(row, action), 0),
            Site::Depot => self.depot(row, action, step, before)?,
        };
        let obstacle = match (step.deed, place) {
            (Deed::Harvest { eat, pack }, Place::Node(node)) if first => {
                let item = self.node_kind(node).item;
                let wanted = pack > 0.0 && self.room_for(row, item) >= CRUMB
                    || eat > 0.0 && self.appetite(row, item) >= 1.0;
                (!wanted).then_some(Obstacle::PackFull)
            }
            (Deed::Eat { .. }, _) if first && claim == 0 => {
                self.packed_food(row).is_none().then_some(Obstacle::NothingToEat)
            }
            (Deed::Report, _) if first => {
                people.finds[row].is_empty().then_some(Obstacle::NothingToReport)
            }
            _ => None,
        };
        obstacle.map_or(Ok(Task { step: index, claim, place }), Err)
    }

    /// An action is barred while it has no target, so there is one.
    #[inline]
    fn target(self, row: usize, action: &Action) -> Place {
        action.aim.map_or(Place::Here, |aim| {
            let target = self.state.people.targets[aim][row];
            match self.rules.actions.aims[aim].candidates {
                Candidates::Memories { .. } => Place::Node(target),
                Candidates::Hexes { .. } => Place::Hex(Cell(target)),
            }
        })
    }

    /// The depot that suits a step best, and what to claim there.
    fn depot(
        self,
        row: usize,
        action: &Action,
        step: &Step,
        before: &Queue,
    ) -> Result<(Place, u16), Obstacle> {
        let people = &self.state.people;
        let harvested = |item: usize| {
            before.iter().any(|task| match (action.steps[task.step as usize].deed, task.place) {
                (Deed::Harvest { .. }, Place::Node(node)) => self.node_kind(node).item == item,
                _ => false,
            })
        };
        // How much there is to move; the depot with most wins, and then the nearest.
        let offer = |depot: u32, store: Store| {
            let (building, place) = (&self.state.buildings[depot as usize], Place::Building(depot));
            match step.deed {
                Deed::Deposit => {
                    let load = people.pack[store.item][row]
                        + if harvested(store.item) { 1.0 } else { 0.0 };
                    if load < CRUMB || before.iter().any(|task| task.place == place) {
                        return Err(Obstacle::NothingToStore);
                    }
                    let fits = store.capacity - building.stock >= load / 2.0;
                    fits.then(|| load * self.rules.items[store.item].weight)
                        .ok_or(Obstacle::DepotFull)
                }
                Deed::Eat { amount } => {
                    let planned: u32 = before
                        .iter()
                        .filter(|task| task.place == place)
                        .map(|task| u32::from(task.claim))
                        .sum();
                    let free =
                        (building.stock - (building.claimed + planned) as f32).min(amount).floor();
                    (free >= 1.0 && self.appetite(row, store.item) > 0.0)
                        .then_some(free)
                        .ok_or(Obstacle::NothingToEat)
                }
                _ => Ok(0.0),
            }
        };
        let distance = |depot: u32| {
            people.at(row).distance_squared(
                self.state.land.grid.centre(self.state.buildings[depot as usize].door),
            )
        };

        let mut best: Result<(u32, f32), Obstacle> = Err(Obstacle::NoDepot);
        for (depot, store) in self.depots(people.settlement[row]) {
            best = match (best, offer(depot, store)) {
                (Ok((rival, most)), Ok(amount))
                    if amount < most || amount == most && distance(depot) >= distance(rival) =>
                {
                    best
                }
                (_, Ok(amount)) => Ok((depot, amount)),
                (Ok(_) | Err(Obstacle::DepotFull), Err(_)) => best,
                (Err(_), Err(obstacle)) => Err(obstacle),
            };
        }
        best.map(|(depot, amount)| {
            (
                Place::Building(depot),
                if matches!(step.deed, Deed::Eat { .. }) { amount as u16 } else { 0 },
            )
        })
    }
}
