//! Asking why. A run stores only when a decision was made; the rest is found by playing it again.

use hexfolk_terms::{Subject, Task, Why};

use crate::moment::Moment;
use crate::replay::Replay;
use crate::run::Run;
use crate::scale::Scale;

/// How far an [`Inquiry`] has got.
#[derive(Debug)]
pub enum Answer<'a> {
    /// The decision.
    Ready(&'a Why),
    /// It ran out of time; ask again.
    Working,
    /// It is gone, has yet to decide anything, or is not something that decides.
    Undecided,
}

/// Replays a copy of a run up to a decision, and traces it. The run itself is only read.
#[derive(Debug, Default)]
pub struct Inquiry {
    replay: Replay,
    asked: Option<(Subject, u32)>,
    answer: Option<Why>,
    /// The step that gives the answer, while it is being taken.
    tracing: Option<Task<'static, (Moment, Option<Why>)>>,
}

impl Run {
    /// Whether there is a decision of a subject's for an [`Inquiry`] to replay.
    pub fn has_decided(&self, subject: Subject) -> bool {
        self.decision_of(subject).is_some()
    }

    /// The step of its latest, and for a population the one that it came from.
    fn decision_of(&self, subject: Subject) -> Option<(u32, u64)> {
        let decision = match (self.scale(), subject) {
            (Scale::Village(village), Subject::Person(person)) => {
                (village.decided(person)? + self.now.lag, 0)
            }
            (Scale::World(world), Subject::Population(id)) => {
                (self.itinerary.step_of_turn(world.turn()), world.parent(id)?)
            }
            _ => return None,
        };
        Some(decision).filter(|&(step, _)| step > self.first_step())
    }
}

impl Inquiry {
    /// Why a person is doing what she is, or a population did what it did in the last turn.
    /// It works for as long as `keep_going` says so, and a
    /// little in any case; asking again for the same decision costs nothing.
    pub fn why(
        &mut self,
        run: &Run,
        subject: Subject,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Answer<'_> {
        self.asked.take_if(|_| !self.replay.is_of(run));
        let Some((tick, parent)) = run.decision_of(subject) else {
            return Answer::Undecided;
        };
        if self.asked != Some((subject, tick)) {
            (self.asked, self.tracing) = (None, None);
            let Ok(mut moment) = self.replay.lend(run, tick - 1, keep_going) else {
                return Answer::Working;
            };
            self.tracing = Some(Task::new(async move {
                let why = match (&mut moment.scale, subject) {
                    (Scale::Village(village), Subject::Person(person)) => {
                        village.advancing_traced(person).await
                    }
                    (Scale::World(world), Subject::Population(id)) => {
                        world.advance_traced(id, parent)
                    }
                    _ => None,
                };
                (moment, why)
            }));
            self.asked = Some((subject, tick));
        }
        if let Some(tracing) = &mut self.tracing {
            // Only a first tick is long enough to be worth leaving half taken.
            let long = tick == run.now.lag + 1;
            let Some((moment, why)) = tracing.work(&mut || !long || keep_going()) else {
                return Answer::Working;
            };
            (self.answer, self.tracing) = (why, None);
            self.replay.take_back(moment);
        }
        self.answer.as_mut().map_or(Answer::Undecided, |why| {
            run.scale().village().into_iter().for_each(|village| village.retell(why));
            Answer::Ready(why)
        })
    }
}
