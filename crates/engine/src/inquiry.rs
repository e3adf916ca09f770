//! Asking why. A run stores only when a decision was made; the rest is found by playing it again.

use std::rc::Rc;

use hexfolk_village::Why;

use crate::moment::Moment;
use crate::run::Run;

/// How far an [`Inquiry`] has got.
#[derive(Debug)]
pub enum Answer<'a> {
    /// The decision behind her present errand.
    Ready(&'a Why),
    /// It ran out of time; ask again.
    Working,
    /// She is dead, or has yet to decide anything.
    Undecided,
}

/// Replays a copy of a run up to a decision, and traces it. The run itself is only read.
#[derive(Debug, Default)]
pub struct Inquiry {
    past: Rc<()>,
    /// Kept between questions, since the next decision usually lies a little further on.
    replay: Option<Moment>,
    answer: Option<Why>,
}

impl Inquiry {
    /// Why a person is doing what she is. It works for as long as `keep_going` says so, and at
    /// least one step; asking again for the same decision costs nothing.
    pub fn why(
        &mut self,
        run: &Run,
        person: u32,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Answer<'_> {
        if !Rc::ptr_eq(&self.past, &run.past) {
            *self = Inquiry { past: run.past.clone(), ..Inquiry::default() };
        }
        let Some(tick) = run.village().decided(person) else { return Answer::Undecided };
        if self.answer.as_ref().is_none_or(|why| (why.person, why.tick) != (person, tick)) {
            let keyframe = run.keyframes.before(tick - 1);
            let usable = self
                .replay
                .take()
                .filter(|replay| (keyframe.step()..tick).contains(&replay.step()));
            let replay = self.replay.insert(usable.unwrap_or_else(|| keyframe.clone()));
            loop {
                replay.catch_up(run.log(), &mut |_, _| {});
                if replay.step() == tick - 1 {
                    break;
                }
                replay.village.advance();
                if !keep_going() {
                    return Answer::Working;
                }
            }
            self.answer = replay.village.advance_traced(person);
        }
        self.answer.as_mut().map_or(Answer::Undecided, |why| {
            run.village().retell(why);
            Answer::Ready(why)
        })
    }
}
