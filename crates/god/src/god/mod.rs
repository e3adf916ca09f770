//! The God's state, and the work that it does in its spare time.

mod asked;
mod shown;
mod wired;

use std::rc::Rc;

use hexfolk_engine::{Inquiry, Run};

use crate::Spare;
use crate::model::Model;
use crate::powers::{FollowUp, Proposal};
use crate::sight::{Crier, Forecast, Lore, Warning, digest};
use crate::talk::{Ending, Exchange, Library, Purpose};
use crate::view::{Said, Voice, Watching};
use crate::words::Words;

/// Seconds between digests.
const DIGEST_EVERY: f64 = 3.0;

/// Seconds that a look-up waits for the forecast or for a replay.
const LONGEST_WAIT: f64 = 20.0;

/// Turns of the conversation that are kept, and questions that a model is reminded of.
const MOST_SAID: usize = 60;
const REMEMBERED: usize = 2;

/// One run's God. All that it is asked to do is done in [`God::ponder`].
#[derive(Default)]
pub struct God {
    /// The title, the seed and the scale of the run that it knows.
    knows: [String; 3],
    /// The step at which it last pondered.
    last_step: u32,
    forecast: Option<Forecast>,
    /// That of its latest forecast, which it may have let go.
    lore: Option<Rc<Lore>>,
    warnings: Vec<Warning>,
    crier: Crier,
    cries: u32,
    /// With its step, and the time when it was read.
    digest: Option<(Words, u32, f64)>,
    inquiry: Inquiry,
    talk: Vec<Said>,
    history: Vec<[String; 2]>,
    exchange: Option<Exchange>,
    proposal: Option<Proposal>,
    /// With the id of the report that it follows.
    follow_up: Option<(u32, FollowUp)>,
    model: Option<Model>,
    requests: u32,
    watching: Watching,
    /// The step up to which it has heard the news, the cries that it knew of if it has been told of
    /// any, and the time.
    remarked: (u32, Option<u32>, f64),
    remark: Option<String>,
}

impl God {
    /// Does what there is time for, and returns whether more is waiting. `now` is in seconds.
    pub fn ponder(&mut self, run: &Run, now: f64, spare: Spare) -> bool {
        let resting = std::mem::replace(&mut self.last_step, run.step()) == run.step();
        // A copy that the run has left is of no more use, and may be large.
        self.forecast.take_if(|forecast| !forecast.holds_for(run));
        // Copying a large run takes about as long as a step of it.
        if self.forecast.is_none() && !self.is_awaited() && !spare(run.scale().work()) {
            return true;
        }
        let mut forecast = self.take_forecast(run);
        let due = |(_, step, at): &(Words, u32, f64)| {
            *step != run.step() && (resting || now - at >= DIGEST_EVERY)
        };
        if self.digest.as_ref().is_none_or(|read| due(read) && spare(run.scale().work())) {
            self.digest = Some((digest(run, &forecast.lore), run.step(), now));
        }
        if let Some(proposal) = &mut self.proposal {
            proposal.try_ahead(run, spare);
        }
        forecast.extend(spare);
        self.warnings = forecast.warnings(run);
        self.cries += u32::from(self.crier.hear(&self.warnings, run.step(), forecast.lore.ahead));

        if let Some(words) = self.follow_up.as_mut().and_then(|(_, it)| it.due(run, &forecast.lore))
        {
            self.say(run, Voice::Simulation, words);
        }
        self.look_for_news(run, now);
        if let Some(exchange) = self.exchange.as_mut().filter(|exchange| exchange.call.is_none()) {
            let hurried = now - *exchange.waiting_since.get_or_insert(now) > LONGEST_WAIT;
            let mut library =
                Library { run, forecast: &forecast, inquiry: &mut self.inquiry, hurried };
            if let Some(ending) = exchange.work(&mut library, &self.history, spare) {
                self.end(run, ending);
            }
        }
        let unfinished = !forecast.is_complete() || !resting;
        self.forecast = Some(forecast);
        unfinished || self.is_awaited()
    }

    /// Whether the user is waiting on its work.
    pub fn is_awaited(&self) -> bool {
        self.proposal.as_ref().is_some_and(|proposal| !proposal.is_tried())
            || self.exchange.as_ref().is_some_and(|exchange| exchange.call.is_none())
    }

    /// Whether [`God::ponder`] has anything to do.
    pub fn has_work(&self, run: &Run) -> bool {
        let read = self.digest.as_ref().is_some_and(|(_, step, _)| *step == run.step());
        !read || !self.sight(run).is_some_and(Forecast::is_complete) || self.is_awaited()
    }

    fn sight(&self, run: &Run) -> Option<&Forecast> {
        self.forecast.as_ref().filter(|forecast| forecast.holds_for(run))
    }

    /// The forecast, begun anew if it no longer holds.
    fn take_forecast(&mut self, run: &Run) -> Forecast {
        let knows = [run.title(), run.seed(), run.scale().key()];
        if self.knows != knows {
            let God { model, requests, watching, cries, .. } = std::mem::take(self);
            let knows = knows.map(str::to_owned);
            let remarked = (run.step(), None, f64::MIN);
            *self = God { knows, model, requests, watching, cries, remarked, ..God::default() };
        }
        let mut forecast =
            self.forecast.take().filter(|it| it.holds_for(run)).unwrap_or_else(|| {
                (self.digest, self.warnings) = (None, Vec::new());
                Forecast::new(run, run.future())
            });
        forecast.pass(run.step());
        self.lore = Some(forecast.lore.clone());
        forecast
    }

    fn say(&mut self, run: &Run, voice: Voice, words: Words) -> &mut Said {
        let id = self.talk.last().map_or(0, |last| last.id + 1);
        let spans = words.present_in(run.scale()).spans();
        self.talk.drain(..(self.talk.len() + 1).saturating_sub(MOST_SAID));
        self.talk.push(Said { id, voice, spans, facts: Vec::new(), doubt: None, undoable: false });
        let last = self.talk.len() - 1;
        &mut self.talk[last]
    }

    fn fail(&mut self, run: &Run, cause: &str) {
        self.say(run, Voice::Failure, Words::of(format!("Nothing was changed: {cause}")));
    }

    fn end(&mut self, run: &Run, ending: Ending) {
        let Some(Exchange { purpose, text, selected, .. }) = self.exchange.take() else { return };
        match ending {
            Ending::Facts(facts) => drop(self.say(run, Voice::Simulation, facts)),
            Ending::Answer(answer, facts, doubt) => {
                if purpose == Purpose::Remark {
                    self.remark = Some(answer.text.clone());
                } else {
                    self.history.drain(..(self.history.len() + 1).saturating_sub(REMEMBERED));
                    self.history.push([text, answer.text.clone()]);
                }
                let said = self.say(run, Voice::Model, answer);
                (said.facts, said.doubt) = (facts.present_in(run.scale()).spans(), doubt);
            }
            Ending::Wishes(wishes) if wishes.is_empty() => {
                let none =
                    "The model found nothing in that for my powers to do. For a question, use Ask.";
                self.say(run, Voice::Simulation, Words::of(none));
            }
            Ending::Wishes(wishes) => self.propose(run, wishes, selected),
            Ending::Failed(cause) => {
                // A broken connection is not tried again and again behind the user's back.
                if purpose == Purpose::Remark {
                    self.watching.cap = 0;
                }
                self.fail(run, &cause);
            }
        }
    }
}
