//! Works through a queue: walk to the next task, begin it, do it, move on.

use std::mem::take;

use hexx::Vec2;

use super::{Scratch, Tick};
use crate::path::Leg;
use crate::rules::{CLAIMANTS, Candidates, Deed, Step};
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
            && tick.perform(row, scratch)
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

    fn approach(&mut self, row: usize) {
        match self.leg(row, self.state.people.queue[row][0].place) {
            Leg::Arrived => self.begin_task(row),
            Leg::To(point) => self.set_off(row, point),
            Leg::Deferred => self.set_off(row, self.state.people.at(row)),
            Leg::NoRoute => self.drop_errand(row),
        }
    }

    #[inline]
    pub(super) fn set_off(&mut self, row: usize, point: Vec2) {
        let people = &mut self.state.people;
        people.head_for(row, point);
        (people.pose[row], people.wake[row]) = (Pose::Walking, 0);
    }

    #[inline]
    pub(super) fn begin_task(&mut self, row: usize) {
        let (step, now) = (self.step(row), self.state.tick);
        let (people, until) = (&mut self.state.people, now.saturating_add(step.ticks));
        people.head_for(row, people.at(row));
        (people.pose[row], people.until[row]) = (step.pose, until);
        people.wake[row] = if matches!(step.deed, Deed::Harvest { .. }) { now } else { until };
    }

    fn next_task(&mut self, row: usize) {
        let people = &mut self.state.people;
        people.queue[row].remove(0);
        if !people.queue[row].is_empty() {
            return self.approach(row);
        }
        if let Some(aim) = self.rules.actions.all[people.action[row] as usize].aim {
            if matches!(self.rules.actions.aims[aim].candidates, Candidates::Hexes { .. }) {
                people.targets[aim][row] = NONE;
            }
            people.pondering.push(row as u32);
        }
        self.drop_errand(row);
    }

    /// Leaves her standing with no plan and no claims.
    pub fn drop_errand(&mut self, row: usize) {
        self.release_claims(row);
        let people = &mut self.state.people;
        people.queue[row].clear();
        people.head_for(row, people.at(row));
        (people.action[row], people.pose[row], people.wake[row]) = (IDLE, Pose::Standing, NEVER);
    }

    #[inline]
    pub(super) fn release_claims(&mut self, row: usize) {
        // Most actions claim nothing, and their queues need not be fetched from memory to see so.
        if self.rules.actions.groups[self.state.people.action[row] as usize] != CLAIMANTS {
            return;
        }
        for task in &self.state.people.queue[row] {
            if let (1.., Place::Building(depot)) = (task.claim, task.place) {
                self.state.buildings[depot as usize].claimed -= u32::from(task.claim);
            }
        }
    }
}
