//! Adding a command to a run, and keeping the future that it displaces.

use std::mem::{replace, take};
use std::rc::Rc;

use super::open::check_room;
use super::{Hash, Run};
use crate::command::{Command, Stamped};
use crate::fault::Fault;
use crate::json;
use crate::link::Link;
use crate::moment::Effect;
use crate::scale::Scale;
use crate::setting::Setting;

/// What a command did to the timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sent {
    /// It is at the end of the log.
    Applied,
    /// It was sent in the past, so the run has a new future. The old one is kept.
    Branched,
    /// It changed the set-up, so this is a new run, at step 0. The old one is kept.
    Restarted,
}

impl Run {
    /// Checks a command, applies it and logs it at this step.
    pub fn send(&mut self, command: Command) -> Result<Sent, Fault> {
        let (step, applied) = (self.step(), self.now.applied);
        let stamped = Stamped { step, command: command.to_json() };
        check_room(&self.log()[..applied], &stamped)?;
        let scenario = Rc::as_ptr(&self.now.scenario);
        let left = self.now.visit.clone();
        self.hash = Hash::default();
        let effect = match (&command, self.scale()) {
            (Command::Visit(whom), Scale::World(_)) => {
                Effect::Moved(self.now.begin_visit(whom, self.founder)?)
            }
            _ => self.now.apply(&command)?,
        };
        if effect == Effect::NeedsNewRun {
            self.restart_with(Some(command))?;
            return Ok(Sent::Restarted);
        }
        let branches = self.cut(applied, step);
        self.inputs.commands.push(stamped);
        self.now.applied += 1;
        self.watched.take_if(|_| scenario != Rc::as_ptr(&self.now.scenario));
        self.undone.clear();
        if let Effect::Moved(event) = effect {
            self.settle_in(event, left);
        }
        self.itinerary.record(&mut self.now);
        Ok(if branches { Sent::Branched } else { Sent::Applied })
    }

    /// Takes back the latest command at or before this step, and gives its step, to seek to. If
    /// there was a future after it, that is kept as an old one.
    pub fn undo(&mut self) -> Option<u32> {
        let index = self.undoable()[0].then(|| self.now.applied - 1)?;
        let stamped = self.log()[index].clone();
        self.cut(index + 1, stamped.step);
        self.inputs.commands.pop();
        self.spent.extend(self.keyframes.fork(index, stamped.step));
        (self.past, self.warned) = (Rc::new(()), self.warned.min(index));
        self.restore(stamped.step);
        self.itinerary.retract(stamped.step, index);
        self.itinerary.note(&mut self.now);
        self.undone.push(stamped);
        Some(self.horizon())
    }

    /// Sends the command that was last undone again, at this step.
    pub fn redo(&mut self) -> Result<Sent, Fault> {
        let Some((last, rest)) = self.undone.split_last() else {
            return Err(Fault("there is nothing to redo".to_owned()));
        };
        let (command, rest) = (Command::from_json(&last.command)?, rest.to_vec());
        let sent = self.send(command)?;
        self.undone = rest;
        Ok(sent)
    }

    /// Whether there is a command to undo, and whether there is one to redo.
    pub fn undoable(&self) -> [bool; 2] {
        [self.now.applied > self.fixed(), !self.undone.is_empty()]
    }

    /// The commands that its origin includes, which cannot be taken back.
    pub(super) fn fixed(&self) -> usize {
        self.origin.as_ref().map_or(0, |origin| origin.moment.applied)
    }

    /// Ends the timeline at a step with so many commands, and returns whether that left a future behind.
    fn cut(&mut self, commands: usize, step: u32) -> bool {
        self.unchecked = None;
        let branches = self.has_future(commands, step);
        if branches {
            self.keep_future();
            self.inputs.commands.truncate(commands);
            self.spent.extend(self.keyframes.fork(commands, step));
            self.itinerary.cut(step);
            (self.past, self.warned) = (Rc::new(()), self.warned.min(commands));
        }
        self.itinerary.unsample(step);
        branches
    }

    /// What a command would do if it were sent now, or why it would be refused.
    pub fn check(&self, command: &Command) -> Result<Sent, Fault> {
        Ok(match self.now.clone().apply(command)? {
            Effect::NeedsNewRun => Sent::Restarted,
            _ if self.has_future(self.now.applied, self.step()) => Sent::Branched,
            _ => Sent::Applied,
        })
    }

    fn has_future(&self, commands: usize, step: u32) -> bool {
        step < self.horizon() || commands < self.log().len()
    }

    /// Starts anew with the same seed and the rules as they stand, and keeps this run as a branch.
    /// During a visit only the visit starts anew.
    pub fn run_again(&mut self) -> Result<(), Fault> {
        let Some(visit) = self.now.visit.clone().filter(|visit| visit.home.applied >= self.fixed())
        else {
            return self.restart_with(None);
        };
        let edited = self.now.scenario.clone();
        self.cut(visit.home.applied + 1, visit.home.step());
        self.now = visit.home.clone();
        self.arrive();
        if let Some(patch) = json::difference(self.scenario(), &edited.json) {
            self.send(Command::Patch { patch })?;
        }
        Ok(())
    }

    /// The new run keeps the rule changes made so far, as settings. Those of a visit went with it.
    fn restart_with(&mut self, command: Option<Command>) -> Result<(), Fault> {
        let mut rules = self.now.home().scenario.json.clone();
        command.map_or(Ok(()), |command| command.edit(&mut rules))?;
        let settings = Setting::between(&self.source().resolve()?, &rules);
        let inputs = Link { settings, ..self.inputs.without_commands() };
        let mut old = replace(self, Run { founder: self.founder, ..(self.founder)(&inputs)? });
        self.branches = take(&mut old.branches);
        self.leave(old.as_branch());
        self.spent = old.keyframes.into_moments();
        Ok(())
    }
}
