//! The God's views.

use hexfolk_engine::Run;
use hexfolk_terms::Subject;

use super::God;
use crate::powers::{GodPower, palette};
use crate::sight::{Lore, pleas};
use crate::talk::{Exchange, Purpose, common_questions};
use crate::view::{Alarm, Herald, Petition, Tidings};
use crate::words::Words;

impl God {
    fn alarms(&self, run: &Run) -> Vec<Alarm> {
        let Some(forecast) = self.sight(run) else { return Vec::new() };
        Vec::from_iter(self.warnings.iter().map(|warning| Alarm {
            name: warning.name.clone(),
            key: warning.key(),
            headline: forecast.headline(run, warning),
            step: warning.step,
        }))
    }

    /// Cheap enough to ask for on every refresh.
    pub fn herald(&self, run: &Run) -> Herald {
        let alarms = self.alarms(run);
        Herald {
            count: self.cries,
            troubled: !alarms.is_empty(),
            cry: alarms.into_iter().find(|alarm| Some(&alarm.key) == self.crier.crying.as_ref()),
            remark: self.remark.clone(),
            proposing: self.is_proposing(),
            awaited: self.exchange.as_ref().and_then(|exchange| exchange.sent),
        }
    }

    /// What the run's rules let it do.
    pub fn powers(run: &Run) -> Vec<GodPower> {
        palette(run, &Lore::of(run))
    }

    /// All that the panel shows.
    pub fn tidings(&self, run: &Run, selected: Option<Subject>) -> Tidings {
        let lore = self.lore.as_ref();
        let seen = self.sight(run).filter(|forecast| forecast.last().step > run.step());
        let mut talk = self.talk.clone();
        let latest = self.follow_up.as_ref().filter(|(_, it)| it.course == run.course());
        talk.iter_mut()
            .for_each(|said| said.undoable = latest.is_some_and(|(id, _)| *id == said.id));
        let questions = lore.map(|lore| common_questions(run, lore, selected)).unwrap_or_default();
        Tidings {
            alarms: self.alarms(run),
            sight: seen
                .map_or("I cannot see ahead at this pace. Pause, and I will.".to_owned(), |it| {
                    format!("I see {} ahead.", it.lore.span(it.last().step - run.step()))
                }),
            faults: lore.map(|lore| lore.faults.clone()).unwrap_or_default(),
            digest: self.digest.as_ref().map(|(digest, ..)| digest.spans()).unwrap_or_default(),
            petitions: Vec::from_iter(pleas(run).into_iter().map(|plea| Petition {
                count: plea.prayers.len() as u32,
                says: plea.words().spans(),
                wish: plea.wish,
            })),
            talk,
            arriving: self.exchange.as_ref().and_then(|it| self.arriving(it)).unwrap_or_default(),
            busy: self.exchange.as_ref().map(|exchange| match &exchange.call {
                None => "Looking…".to_owned(),
                Some(call) if call.delay > 0.0 => "The server is busy; trying again…".to_owned(),
                Some(_) => "Waiting for the model…".to_owned(),
            }),
            questions: questions.into_iter().map(|(question, _)| question).collect(),
            offer: self.proposal.as_ref().map(|proposal| proposal.offer(run)),
            model: self.model.as_ref().map(|model| model.name()),
            tools: self.model.as_ref().is_some_and(|model| model.has_tools()),
            watching: self.watching,
        }
    }

    fn arriving(&self, exchange: &Exchange) -> Option<Vec<crate::Span>> {
        let call = exchange.call.as_ref().filter(|_| exchange.purpose != Purpose::Command)?;
        let text = self.model.as_ref()?.redact(call.reply.text());
        (!text.is_empty()).then(|| Words { text, about: exchange.facts.about.clone() }.spans())
    }
}
