//! A long step that is worked out beforehand, on a copy, so that it can be cut into slices.

use hexfolk_terms::Task;

use crate::moment::Moment;
use crate::scale::Scale;

/// Its owner drops it if the moment changes before the step is taken.
#[derive(Debug)]
pub(crate) enum Foresight {
    UnderWay(Task<'static, Moment>),
    Done(Scale),
}

impl Foresight {
    pub fn of(now: &Moment) -> Foresight {
        Foresight::UnderWay(now.clone().after_long_step())
    }

    /// Works for as long as `keep_going` says so, and says whether it is done.
    pub fn work(&mut self, keep_going: &mut dyn FnMut() -> bool) -> bool {
        if let Foresight::UnderWay(task) = self {
            let Some(next) = task.work(keep_going) else { return false };
            *self = Foresight::Done(next.scale);
        }
        true
    }

    /// Takes a scale's next step, which is the one that was foreseen if any was.
    #[inline]
    pub fn advance(foreseen: Option<Foresight>, scale: &mut Scale, lap: &mut dyn FnMut(usize)) {
        match foreseen {
            Some(foresight) => *scale = foresight.finish(),
            None => scale.advance(lap),
        }
    }

    #[cold]
    fn finish(self) -> Scale {
        match self {
            Foresight::UnderWay(task) => task.finish().scale,
            Foresight::Done(next) => next,
        }
    }
}
