//! A copy of a run that goes on by itself, for forecasts. The run is only read.

use std::rc::Rc;

use hexfolk_terms::Event;

use crate::command::Command;
use crate::fault::Fault;
use crate::foresight::Foresight;
use crate::moment::Moment;
use crate::run::Run;
use crate::scale::Scale;

/// What a run is bound to do. It stays the same until a command is applied, undone or rewound past.
#[derive(Clone, Debug)]
pub struct Course {
    past: Rc<()>,
    applied: usize,
}

impl PartialEq for Course {
    fn eq(&self, other: &Course) -> bool {
        Rc::ptr_eq(&self.past, &other.past) && self.applied == other.applied
    }
}

/// What comes if nobody steps in. It knows nothing of the commands that a link holds further on.
#[derive(Debug)]
pub struct Future {
    now: Moment,
    foreseen: Option<Foresight>,
}

impl Clone for Future {
    fn clone(&self) -> Future {
        Future { now: self.now.clone(), foreseen: None }
    }
}

impl Run {
    /// Its course from this step on.
    pub fn course(&self) -> Course {
        Course { past: self.past.clone(), applied: self.now.applied }
    }

    /// A copy of this step.
    pub fn future(&self) -> Future {
        Future { now: self.now.clone(), foreseen: None }
    }
}

impl Future {
    /// The village or the world, as far as it has got.
    pub fn scale(&self) -> &Scale {
        &self.now.scale
    }

    /// Applies a command to the copy alone. One that would start a new run is refused.
    pub fn apply(&mut self, command: &Command) -> Result<(), Fault> {
        self.foreseen = None;
        self.now.apply_live(command)
    }

    /// As [`Run::foresee`].
    pub fn foresee(&mut self, keep_going: &mut dyn FnMut() -> bool) -> bool {
        !self.now.has_long_step()
            || self.foreseen.get_or_insert_with(|| Foresight::of(&self.now)).work(keep_going)
    }

    /// Takes one step, and gives what happened in it.
    pub fn advance(&mut self) -> Vec<Event> {
        Foresight::advance(self.foreseen.take(), &mut self.now.scale, &mut |_| {});
        self.now.scale.take_events()
    }
}
