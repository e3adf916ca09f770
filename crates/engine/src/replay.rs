//! A copy of a run's past that is played again, a slice at a time. The run itself is only read.

use std::rc::Rc;

use hexfolk_terms::Task;

use crate::moment::Moment;
use crate::run::Run;

#[derive(Debug, Default)]
pub(crate) struct Replay {
    past: Rc<()>,
    /// Kept between calls, since the next step to be asked for usually lies a little further on.
    moment: Option<Moment>,
    /// The same while it is in the middle of a long step, with the step before.
    under_way: Option<(u32, Task<'static, Moment>)>,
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
        self.lend(run, step, keep_going).map(|moment| self.moment.insert(moment))
    }

    /// The same, to be played on elsewhere.
    pub fn lend(
        &mut self,
        run: &Run,
        step: u32,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Moment, u32> {
        loop {
            if let Some((before, task)) = &mut self.under_way {
                self.moment = Some(task.work(keep_going).ok_or(*before)?);
                self.under_way = None;
            }
            let mut moment = self.nearest(run, step);
            moment.catch_up(run.log());
            while moment.step() < step && !moment.has_long_step() {
                moment.scale.advance(&mut |_| {});
                if !keep_going() {
                    return Err(self.moment.insert(moment).step());
                }
                moment.catch_up(run.log());
            }
            if moment.step() == step {
                return Ok(moment);
            }
            self.under_way = Some((moment.step(), moment.after_long_step()));
        }
    }

    /// Keeps what it lent, for the next call.
    pub fn take_back(&mut self, moment: Moment) {
        self.moment = Some(moment);
    }

    /// Its own copy if that leads to `step`, unless a keyframe is nearer.
    fn nearest(&mut self, run: &Run, step: u32) -> Moment {
        let keyframe = run.keyframes.before(step);
        let usable = self
            .moment
            .take()
            .filter(|moment| self.is_of(run) && (keyframe.step()..=step).contains(&moment.step()));
        self.past = run.past.clone();
        usable.unwrap_or_else(|| keyframe.clone())
    }
}
