//! The timelines that a run has left, and moving between them.

use std::mem::{swap, take};
use std::rc::Rc;

use serde::Serialize;

use super::{Origin, Run};
use crate::command::Command;
use crate::fault::Fault;
use crate::itinerary::Itinerary;
use crate::link::Link;

/// Past this many, the one that was left longest ago goes.
pub(crate) const MOST_BRANCHES: usize = 32;

/// Differences that an [`Offshoot`] names on each side.
const MOST_DIFFERENCES: usize = 4;

/// A timeline that is not being played. It holds no state, only what leads to any.
#[derive(Clone, Debug)]
pub(crate) struct Branch {
    pub id: u32,
    pub inputs: Link,
    pub horizon: u32,
    /// A save leaves it out, and it is then recorded anew.
    pub itinerary: Option<Itinerary>,
    pub origin: Option<Rc<Origin>>,
}

/// A branch as it is listed beside the one that is being played.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Offshoot {
    /// Its number.
    pub id: u32,
    /// The furthest step that it has reached.
    pub horizon: u32,
    /// Settings and commands that only it has, each with its step.
    pub with: Vec<(u32, String)>,
    /// Those that only the present branch has.
    pub without: Vec<(u32, String)>,
}

/// What `inputs` has that `other` lacks.
pub(crate) fn differences(inputs: &Link, other: &Link) -> impl Iterator<Item = (u32, String)> {
    let settings = inputs.settings.iter().filter(|setting| !other.settings.contains(setting));
    let settings = settings.map(|setting| {
        (0, Command::Set { path: setting.path.clone(), value: setting.value.clone() })
    });
    let commands = inputs.commands[shared(inputs, other)..].iter();
    let commands = commands
        .filter_map(|stamped| Some((stamped.step, Command::from_json(&stamped.command).ok()?)));
    settings.chain(commands).map(|(step, command)| (step, command.describe().1))
}

/// How many commands two timelines begin with in common.
fn shared(a: &Link, b: &Link) -> usize {
    a.commands.iter().zip(&b.commands).take_while(|(a, b)| a == b).count()
}

impl Run {
    /// The number of the branch that is being played, from 1.
    pub fn branch(&self) -> u32 {
        self.id
    }

    /// The others, with the one that was last left first.
    pub fn offshoots(&self) -> Vec<Offshoot> {
        let list = |a, b| differences(a, b).take(MOST_DIFFERENCES).collect();
        Vec::from_iter(self.branches.iter().rev().map(|Branch { id, inputs, horizon, .. }| {
            Offshoot {
                id: *id,
                horizon: *horizon,
                with: list(inputs, &self.inputs),
                without: list(&self.inputs, inputs),
            }
        }))
    }

    /// Keeps this timeline as it stands, and goes on as a new branch. Returns the kept one's number.
    pub fn keep_branch(&mut self) -> u32 {
        let kept = self.as_branch();
        self.leave(kept)
    }

    /// Keeps this timeline before it is cut. If a branch has the same inputs, as after a split,
    /// that one stands for it.
    pub(super) fn keep_future(&mut self) {
        let kept = self.as_branch();
        let Some(index) = self.branches.iter().position(|branch| {
            self.starts_like(branch) && branch.inputs.commands == self.inputs.commands
        }) else {
            self.leave(kept);
            return;
        };
        let same = self.branches.remove(index);
        let longer =
            if same.horizon < kept.horizon { Branch { id: same.id, ..kept } } else { same };
        self.branches.push(longer);
    }

    fn starts_like(&self, branch: &Branch) -> bool {
        let (ours, theirs) = (&self.inputs, &branch.inputs);
        (&ours.scenario, &ours.seed, &ours.settings)
            == (&theirs.scenario, &theirs.seed, &theirs.settings)
            && self.origin.is_some() == branch.origin.is_some()
    }

    /// Drops a branch.
    pub fn forget_branch(&mut self, id: u32) {
        self.branches.retain(|branch| branch.id != id);
    }

    /// Another branch as a run of its own, at its first step. It shares what keyframes it can.
    pub fn open_branch(&self, id: u32) -> Result<Run, Fault> {
        let found = self.branches.iter().find(|branch| branch.id == id);
        let branch = found.ok_or_else(|| Fault(format!("there is no branch {id}")))?;
        let (ours, theirs) = (&self.inputs, &branch.inputs);
        let mut run = if self.starts_like(branch) {
            let shared = shared(ours, theirs);
            let steps = [ours, theirs].into_iter().filter_map(|inputs| inputs.commands.get(shared));
            let parting = steps.fold(self.horizon(), |step, first| step.min(first.step));
            let (mut keyframes, mut itinerary) = (self.keyframes.clone(), self.itinerary.clone());
            keyframes.fork(shared, parting);
            itinerary.cut(parting);
            itinerary.retract(parting, shared);
            Run::assemble(theirs, keyframes, itinerary, branch.origin.clone())
        } else if branch.origin.is_some() {
            Run::start(theirs, branch.origin.clone()).finish()?
        } else {
            (self.founder)(theirs)?
        };
        if let Some(itinerary) =
            branch.itinerary.as_ref().filter(|_| branch.horizon >= run.horizon())
        {
            run.itinerary = itinerary.clone();
        }
        (run.id, run.founder) = (id, self.founder);
        Ok(run)
    }

    /// Changes places with a run from [`Run::open_branch`]. The branches and the notes stay here.
    pub fn trade(&mut self, other: &mut Run) {
        let (mut branches, left) = (take(&mut self.branches), self.as_branch());
        branches.retain(|branch| branch.id != other.id);
        branches.push(left);
        other.inputs.notes = self.inputs.notes.clone();
        swap(self, other);
        self.branches = branches;
    }

    /// Goes over to a branch, and gives the step to seek to: the furthest that it had reached.
    pub fn switch_to(&mut self, id: u32) -> Result<u32, Fault> {
        let horizon =
            self.branches.iter().find(|branch| branch.id == id).map_or(0, |branch| branch.horizon);
        let mut other = self.open_branch(id)?;
        self.trade(&mut other);
        Ok(horizon)
    }

    /// Switches to the branch that was last left.
    pub fn return_to_old_future(&mut self) -> Option<u32> {
        self.switch_to(self.branches.last()?.id).ok()
    }

    pub(super) fn as_branch(&self) -> Branch {
        Branch {
            id: self.id,
            inputs: self.inputs.clone(),
            horizon: self.horizon(),
            itinerary: Some(self.itinerary.clone()),
            origin: self.origin.clone(),
        }
    }

    /// Adds a branch, gives its number, and takes a new one.
    pub(super) fn leave(&mut self, branch: Branch) -> u32 {
        let id = branch.id;
        self.id =
            self.branches.iter().fold(id, |last, branch| last.max(branch.id)).saturating_add(1);
        self.branches.drain(..(self.branches.len() + 1).saturating_sub(MOST_BRANCHES));
        self.branches.push(branch);
        id
    }
}
