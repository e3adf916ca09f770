//! The God's end of the wire to a model.

use hexfolk_engine::Run;

use super::God;
use crate::model::{Endpoint, Heard, Model, ModelRequest};
use crate::talk::{Ending, Exchange, Lookup, Purpose, chronicle};
use crate::view::Watching;

/// The least time between two remarks, in seconds.
const QUIET: f64 = 30.0;

impl God {
    /// Connects a model, or with none forgets the last and its key. No call is made yet.
    pub fn connect(&mut self, run: &Run, endpoint: Option<Endpoint>) -> Result<(), String> {
        self.model = endpoint.map(Model::new).transpose()?;
        let cut = self.exchange.take_if(|exchange| exchange.purpose != Purpose::Recite);
        if cut.is_some_and(|exchange| exchange.purpose != Purpose::Remark) {
            self.fail(run, "the model was disconnected before it had answered");
        }
        (self.watching, self.history) = (Watching::default(), Vec::new());
        Ok(())
    }

    /// Lets the model remark unasked, in up to so many calls from now. 0 stops it.
    pub fn watch(&mut self, run: &Run, cap: u32) {
        self.forecast = Some(self.take_forecast(run));
        self.watching = Watching { used: 0, cap: if self.model.is_some() { cap } else { 0 } };
        self.exchange.take_if(|exchange| exchange.purpose == Purpose::Remark);
        // A warning that already stands is news to it, even one that is being worked out anew.
        self.remarked = (run.step(), None, f64::MIN);
        self.digest = None;
    }

    /// A model is called only for something new: a warning, or an entry in the chronicle.
    pub(super) fn look_for_news(&mut self, run: &Run, now: f64) {
        let (step, cries, at) = self.remarked;
        let free = self.exchange.is_none() && self.proposal.is_none();
        if self.watching.used >= self.watching.cap || !free || now - at < QUIET {
            return;
        }
        let mut latest = run.chronicle().iter().rev().take_while(|entry| entry.step > step);
        let troubled = cries != Some(self.cries) && !self.warnings.is_empty();
        let news = if troubled {
            Exchange::new(
                Purpose::Remark,
                "Trouble is foreseen.",
                vec![Lookup::Digest, Lookup::Forecast],
            )
        } else if latest.any(|entry| entry.importance > 1 && entry.step <= run.step()) {
            let told = chronicle(run, None, step + 1);
            let mut news = Exchange::new(Purpose::Remark, &told.text, vec![Lookup::Digest]);
            news.facts.about = told.about;
            news
        } else {
            self.remarked.0 = step.min(run.step());
            return;
        };
        (self.exchange, self.remarked) =
            (Some(news), (run.step(), if troubled { Some(self.cries) } else { cries }, now));
    }

    /// The request that is due, once.
    pub fn take_request(&mut self, run: &Run) -> Option<ModelRequest> {
        let exchange = self.exchange.as_mut().filter(|exchange| exchange.sent.is_none())?;
        let (model, call, chat) =
            (self.model.as_ref()?, exchange.call.as_ref()?, exchange.chat.as_ref()?);
        if exchange.purpose == Purpose::Remark {
            if self.watching.used >= self.watching.cap {
                self.end(
                    run,
                    Ending::Failed("the cap on calls left none for another try".to_owned()),
                );
                return None;
            }
            self.watching.used += 1;
        }
        self.requests += 1;
        exchange.sent = Some(self.requests);
        Some(ModelRequest {
            id: self.requests,
            address: model.address().map(str::to_owned),
            headers: model.headers(),
            body: model.body(chat),
            delay: call.delay,
            patience: model.patience(),
        })
    }

    /// Takes what has come of a request. One that is no longer wanted is ignored.
    pub fn hear(&mut self, run: &Run, id: u32, heard: Heard) {
        let exchange = self.exchange.as_mut().filter(|exchange| exchange.sent == Some(id));
        let heard =
            exchange.zip(self.model.as_mut()).and_then(|(it, model)| it.hear(run, model, heard));
        if let Some(ending) = heard {
            self.end(run, ending);
        }
    }
}
