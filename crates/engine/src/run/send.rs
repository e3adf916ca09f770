//! Adding a command to a run, and keeping the future that it displaces.

use std::mem::{replace, take};
use std::rc::Rc;

use super::Run;
use super::open::check_room;
use crate::command::{Command, Stamped};
use crate::fault::Fault;
use crate::history::Recorder;
use crate::link::Link;
use crate::moment::Effect;

/// Old futures that are kept.
const MOST_LEFT: usize = 32;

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
        check_room(&self.log()[..applied], step, 1)?;
        if self.now.apply(&command)? == Effect::NeedsNewRun {
            self.restart_with(&command)?;
            return Ok(Sent::Restarted);
        }
        let branches = step < self.horizon() || applied < self.log().len();
        if branches {
            self.leave((self.inputs.clone(), self.recorder.clone()));
            self.inputs.commands.truncate(applied);
            self.keyframes.fork(applied, step);
            self.recorder.cut(step);
            (self.past, self.warned) = (Rc::new(()), self.warned.min(applied));
        }
        self.inputs.commands.push(Stamped { step, command: command.to_json() });
        self.now.applied += 1;
        self.unchecked = None;
        self.recorder.record(&self.now.village, false);
        Ok(if branches { Sent::Branched } else { Sent::Applied })
    }

    /// Swaps this timeline for the one that was last left, and gives the step to seek to: its horizon.
    pub fn return_to_old_future(&mut self) -> Option<u32> {
        let (inputs, recorder) = self.left.pop()?;
        let this = (self.inputs.clone(), self.recorder.clone());
        if (&inputs.scenario, &inputs.settings) == (&this.0.scenario, &this.0.settings) {
            let shared =
                inputs.commands.iter().zip(self.log()).take_while(|(old, new)| old == new).count();
            let fork = inputs.commands.get(shared).map_or(u32::MAX, |first| first.step);
            self.keyframes.fork(shared, fork);
            (self.inputs, self.past, self.next_keyframe) = (inputs, Rc::new(()), 0);
            self.now = self.keyframes.before(recorder.horizon).clone();
            self.arrive();
        } else {
            self.reopen(&inputs).expect("it has been opened before");
        }
        self.recorder = recorder;
        self.leave(this);
        Some(self.horizon())
    }

    /// The new run keeps the rule changes made so far, as settings.
    fn restart_with(&mut self, command: &Command) -> Result<(), Fault> {
        let mut inputs = Link { commands: Vec::new(), ..self.inputs.clone() };
        let earlier = self.log()[..self.now.applied]
            .iter()
            .filter_map(|stamped| Command::from_json(&stamped.command).ok());
        for setting in earlier
            .chain([command.clone()])
            .flat_map(|command| command.settings().unwrap_or_default())
        {
            let superseded = !setting.value.is_object() && !setting.value.is_null();
            inputs.settings.retain(|old| !(superseded && old.path == setting.path));
            inputs.settings.push(setting);
        }
        let old = self.reopen(&inputs)?;
        self.leave((old.inputs, old.recorder));
        Ok(())
    }

    /// Returns what this run was, less its old futures.
    fn reopen(&mut self, inputs: &Link) -> Result<Run, Fault> {
        let mut old = replace(self, Run::open(inputs)?);
        self.left = take(&mut old.left);
        Ok(old)
    }

    fn leave(&mut self, timeline: (Link, Recorder)) {
        self.left.drain(..(self.left.len() + 1).saturating_sub(MOST_LEFT));
        self.left.push(timeline);
    }
}
