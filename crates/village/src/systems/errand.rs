//! Works through a queue: walk to the next task, begin it, do it, move on.

use std::mem::take;

use hexfolk_formula::{Outputs, Program};

use super::plan::{Plan, Unplanned};
use super::{Purpose, Scratch, Tick};
use crate::path::Leg;
use crate::read::Doer;
use crate::rules::{Candidates, Change, Deed, MOST_CHANGES, Step};
use crate::spec::Pose;
use crate::state::{IDLE, NEVER, NONE, Place};

/// Attends to the rows that walking listed.
pub(super) fn work(tick: &mut Tick<'_>, scratch: &mut Scratch) {
    let rows = take(&mut scratch.rows);
    for row in rows.iter().map(|&row| row as usize) {
        if tick.state.people.pose[row] == Pose::Walking {
            tick.approach(row);
        }
        let people = &tick.state.people;
        if people.pose[row] != Pose::Walking
            && people.wake[row] <= tick.state.tick
            && tick.perform(row)
        {
            tick.next_task(row);
        }
    }
    scratch.rows = rows;
}

impl<'a> Tick<'a> {
    /// The step behind her next task.
    #[inline]
    pub(super) fn step(&self, row: usize) -> &'a Step {
        let people = &self.state.people;
        &self.rules.actions.all[people.action[row] as usize].steps
            [people.queue[row][0].step as usize]
    }

    /// Does her next task, or one tick of it, and returns whether it is over.
    fn perform(&mut self, row: usize) -> bool {
        let task = self.state.people.queue[row][0];
        match (self.step(row).deed, task.place) {
            (_, Place::Person(person)) => return self.encounter(row, task, person),
            (Deed::Obtain { .. }, _) => return self.obtain(row, task),
            (Deed::Harvest { eat, pack }, Place::Node(node)) => {
                return self.harvest(row, node, eat, pack);
            }
            (Deed::Eat { amount }, _) => return self.eat(row, task, amount),
            (Deed::Build, Place::Building(site)) => return self.build(row, site),
            (Deed::Demolish, Place::Building(ruin)) => return self.demolish(row, ruin),
            (Deed::Meet, _) => return self.meet(row),
            (Deed::Branch { then, otherwise }, _) => return self.branch(row, then, otherwise),
            (Deed::Deposit, Place::Building(depot)) => self.deposit(row, depot, task.item.into()),
            (Deed::Report, _) => self.report(row),
            (Deed::Consult, _) => {
                self.change(row, 0.0);
                self.consult(row);
            }
            (Deed::Cut { .. }, Place::Node(node)) => self.cut(row, node),
            (Deed::Collect { .. } | Deed::Fetch { .. }, _) => self.pick_up(row, task),
            (Deed::Deliver, Place::Building(consumer)) => self.deliver(row, consumer, task),
            (Deed::Produce, Place::Building(workshop)) => self.produce(row, workshop),
            (Deed::Terraform, Place::Groundwork(cell, _)) => self.terraform(row, cell),
            (Deed::Clear, Place::Node(node)) => self.clear(row, node),
            (Deed::Install, Place::Building(site)) => self.install(row, site),
            _ => self.change(row, 0.0),
        }
        true
    }

    /// Evaluates one of a step's programs for her.
    fn ask<'b>(
        &'b mut self,
        row: usize,
        key: Purpose,
        program: &'b Program<f32>,
        moved: f32,
    ) -> Outputs<'b, f32> {
        let (reader, machine) = self.machine(key, program);
        machine.run(program, &Doer { reader, row, moved }, 0..1)
    }

    /// Whether a step's `if` holds for her.
    pub(super) fn test(&mut self, row: usize, action: u8, step: u8) -> bool {
        let test = self.rules.actions.all[action as usize].steps[step as usize].test.as_ref();
        test.is_none_or(|test| {
            self.ask(row, Purpose::Test(action, step), test, 0.0).get(0)[0] != 0.0
        })
    }

    /// Applies the step's `change` formulas. They see her as she was before it moved anything.
    #[inline]
    pub(super) fn change(&mut self, row: usize, moved: f32) {
        if let Some((changes, program)) = &self.step(row).change {
            self.apply(row, changes, program, moved);
        }
    }

    fn apply(&mut self, row: usize, changes: &[Change], program: &Program<f32>, moved: f32) {
        let (people, task) = (&self.state.people, self.state.people.queue[row][0]);
        let (key, species) = (Purpose::Change(people.action[row], task.step), people.species[row]);
        let other = if let Place::Person(person) = task.place { people.row(person) } else { None };
        let (outputs, mut amounts) = (self.ask(row, key, program, moved), [0.0; MOST_CHANGES]);
        (0..changes.len()).for_each(|output| amounts[output] = outputs.get(output)[0]);
        for (&change, amount) in changes.iter().zip(amounts) {
            match (change, other) {
                (Change::Own(stat), _) => self.add_to_stat(row, stat, amount),
                (Change::Other(stat), Some(other)) => self.add_to_stat(other, stat, amount),
                (Change::Bond, Some(other)) => self.warm(row, other, amount),
                (Change::Wound, Some(other)) if amount > 0.0 => {
                    self.injure(other, None, amount, Some(species))
                }
                _ => {}
            }
        }
    }

    #[inline]
    pub fn add_to_stat(&mut self, row: usize, stat: usize, change: f32) {
        let value = &mut self.state.people.stats[stat][row];
        *value = self.rules.stats.all[stat].range.add(*value, change);
    }

    /// Goes on with the workflow that the test leads to. If that cannot be planned, the errand ends.
    fn branch(&mut self, row: usize, then: Option<u8>, otherwise: Option<u8>) -> bool {
        let (action, step, mut plan) =
            (self.state.people.action[row], self.state.people.queue[row][0].step, Plan::of(row));
        let Some(next) = (if self.test(row, action, step) { then } else { otherwise }) else {
            return true;
        };
        match self.plan(
            action,
            self.rules.actions.all[action as usize].workflows[next as usize].clone(),
            &mut plan,
        ) {
            Ok(()) => self.commit(action, &[plan]),
            Err(Unplanned::Deferred) => {}
            Err(_) => return true,
        }
        false
    }

    fn approach(&mut self, row: usize) {
        match self.leg(row, self.state.people.queue[row][0].place) {
            Leg::Arrived => self.begin_task(row),
            Leg::To(point) => self.state.people.set_off([(row, point)]),
            Leg::NoRoute => self.stall(row),
            Leg::OverBudget | Leg::Rebuilding => {
                self.state.people.head_for(row, self.state.people.at(row))
            }
        }
    }

    #[inline(never)]
    pub(super) fn begin_task(&mut self, row: usize) {
        let (step, now, task) = (self.step(row), self.state.tick, self.state.people.queue[row][0]);
        let batch = match (step.deed, task.place) {
            (Deed::Produce, Place::Building(workshop)) => self
                .reader()
                .building_kind(workshop)
                .recipe
                .as_ref()
                .map_or(0, |recipe| recipe.ticks),
            (Deed::Obtain { .. }, place) => self.reader().attempt(place),
            _ => 0,
        };
        let mut length = step.ticks.saturating_add(batch);
        if self.reader().has_body(row) && step.pose == Pose::Working && length != NEVER {
            length = (length as f32 / self.reader().zeal(row)) as u32;
        }
        let (people, until) = (&mut self.state.people, now.saturating_add(length));
        people.head_for(row, people.at(row));
        (people.pose[row], people.until[row]) = (step.pose, until);
        people.wake[row] = if matches!(
            step.deed,
            Deed::Harvest { .. } | Deed::Build | Deed::Demolish | Deed::Meet
        ) {
            now
        } else {
            until
        };
    }

    fn next_task(&mut self, row: usize) {
        // What she did may have called her own plan off, as pulling down the building does.
        if self.state.people.queue[row].is_empty() {
            return;
        }
        if let Some(wish) = &self.step(row).asks {
            self.petition(row, wish);
        }
        let done = self.state.people.queue.remove(row, 0);
        self.book(row, done, false);
        if self.state.people.queue[row].is_empty() {
            self.end_errand(row)
        } else {
            self.resume(row)
        }
    }

    /// Makes for her next task from where she stands.
    #[inline]
    pub(super) fn resume(&mut self, row: usize) {
        self.state.people.set_off([(row, self.state.people.at(row))]);
        self.approach(row);
    }

    /// Drops her errand, and has her pick her targets anew.
    pub(super) fn end_errand(&mut self, row: usize) {
        let people = &mut self.state.people;
        if let Some(aim) =
            self.rules.actions.all.get(people.action[row] as usize).and_then(|action| action.aim)
        {
            if matches!(self.rules.actions.aims[aim].candidates, Candidates::Hexes { .. }) {
                people.targets[aim][row] = NONE;
            }
            people.pondering.push(row as u32);
        }
        self.drop_errand(row);
    }

    /// Leaves her standing with no plan and no claims.
    pub fn drop_errand(&mut self, row: usize) {
        self.book_queue(row, self.state.people.action[row], false);
        let people = &mut self.state.people;
        people.queue.clear(row);
        people.head_for(row, people.at(row));
        (people.action[row], people.pose[row], people.wake[row]) = (IDLE, Pose::Standing, NEVER);
        self.reconsider(row);
    }
}
