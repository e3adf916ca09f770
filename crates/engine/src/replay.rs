//! A copy of a run's past that is played again, a slice at a time. The run itself is only read.

use std::rc::Rc;

use crate::moment::Moment;
use crate::run::Run;

#[derive(Debug, Default)]
pub(crate) struct Replay {
    past: Rc<()>,
    /// Kept between calls, since the next step to be asked for usually lies a little further on.
    moment: Option<Moment>,
}

impl Replay {
    /// Whether the run's past is still the one that it was last played in.
    pub fn is_of(&self, run: &Run) -> bool {
        Rc::ptr_eq(&self.past, &run.past)
    }

    /// The moment at `step`, or else the step that it had got to when `keep_going` said to stop.
    pub fn reach(
        &mut self,
        run: &Run,
        step: u32,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<&mut Moment, u32> {
        let keyframe = run.keyframes.before(step);
        let usable = self
            .moment
            .take()
            .filter(|moment| self.is_of(run) && (keyframe.step()..=step).contains(&moment.step()));
        self.past = run.past.clone();
        let moment = self.moment.insert(usable.unwrap_or_else(|| keyframe.clone()));
        loop {
            moment.catch_up(run.log());
            if moment.step() == step {
                return Ok(moment);
            }
            moment.scale.advance(&mut |_| {});
            if !keep_going() {
                return Err(moment.step());
            }
        }
    }
}
