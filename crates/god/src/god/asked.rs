//! What the user can ask of the God.

use hexfolk_engine::{Fault, Run};
use hexfolk_terms::Subject;

use super::God;
use crate::powers::{Accepted, Kind, Proposal, Wish, palette};
use crate::sight::{Lore, pleas};
use crate::talk::{Exchange, Lookup, Purpose, common_questions, wishes_in};
use crate::view::Voice;
use crate::words::{Words, listed, town};

/// Characters in a question or a request.
const LONGEST: usize = 2_000;

impl God {
    /// Notes what the user said, in place of whatever was under way. Returns whether it can be used.
    fn listen(&mut self, run: &Run, text: &str) -> bool {
        self.forecast = Some(self.take_forecast(run));
        self.exchange.take_if(|exchange| exchange.purpose == Purpose::Remark);
        self.stop(run);
        if text.chars().count() > LONGEST {
            self.fail(run, &format!("that is over the limit of {LONGEST} characters"));
            return false;
        }
        if !text.is_empty() {
            self.say(run, Voice::User, Words::of(text));
        }
        !text.is_empty()
    }

    /// A question. The common ones are answered from the run alone, even if there is a model.
    pub fn ask(&mut self, run: &Run, question: &str, selected: Option<Subject>) {
        let (question, lore) = (question.trim(), Lore::of(run));
        if !self.listen(run, question) {
            return;
        }
        let common = common_questions(run, &lore, selected).into_iter().find(|it| it.0 == question);
        self.exchange = Some(match common {
            Some((_, lookup)) => Exchange::new(Purpose::Recite, question, vec![lookup]),
            None => Exchange::question(run, &lore, question, selected, self.model.as_ref()),
        });
    }

    /// Gives the reasons for a warning, by its [`key`](crate::Alarm::key).
    pub fn explain(&mut self, run: &Run, key: &str) {
        self.dismiss();
        if self.listen(run, "Why?") {
            self.exchange =
                Some(Exchange::new(Purpose::Recite, "", vec![Lookup::Warning(key.to_owned())]));
        }
    }

    /// A request in words. At most it leads to a proposal.
    pub fn command(&mut self, run: &Run, request: &str, selected: Option<Subject>) {
        let (request, powers) = (request.trim(), palette(run, &Lore::of(run)));
        if !self.listen(run, request) {
            return;
        }
        self.proposal = None;
        if self.model.is_some() {
            self.exchange = Some(Exchange::request(run, &powers, request, selected));
        } else if let Some(wish) = wishes_in(run, &powers, request) {
            self.propose(run, vec![wish], selected);
        } else {
            let known = listed(powers.iter().map(|power| power.name.to_owned()));
            self.fail(
                run,
                &format!("without a model I know only a few words. My powers are {known}."),
            );
        }
    }

    /// Proposes what a petition asks for. "Her" in its words is whoever last made it.
    pub fn answer(&mut self, run: &Run, petition: &str) {
        let Some(plea) = pleas(run).into_iter().find(|plea| plea.wish == petition) else { return };
        let supplicant = plea.prayers.first().map(|prayer| Subject::Person(prayer.person));
        let request = format!("Answer the prayer for {petition}.");
        match wishes_in(run, &palette(run, &Lore::of(run)), petition) {
            Some(wish) => self.wish(run, &request, wish, supplicant),
            None => self.command(run, &request, supplicant),
        }
    }

    /// A wish from the palette. `words` stand for it in the conversation.
    pub fn wish(&mut self, run: &Run, words: &str, wish: Wish, selected: Option<Subject>) {
        self.listen(run, words);
        self.propose(run, vec![wish], selected);
    }

    pub(super) fn propose(&mut self, run: &Run, mut wishes: Vec<Wish>, selected: Option<Subject>) {
        // Help goes to the settlement that trouble comes to first.
        let troubled = self.warnings.iter().find_map(|warning| town(run.scale(), warning.town?));
        for wish in wishes.iter_mut().filter(|wish| wish.is(Kind::Help)) {
            wish.target = troubled.as_ref().map_or(String::new(), |(_, centre)| centre.to_string());
        }
        self.proposal =
            Proposal::new(run, selected, wishes).map_err(|cause| self.fail(run, &cause)).ok();
    }

    /// Whether a proposal awaits a yes or a no.
    pub fn is_proposing(&self) -> bool {
        self.proposal.is_some()
    }

    /// Works the proposal out again, for the run as it now is.
    pub fn renew(&mut self, run: &Run) {
        let renewed = self.proposal.take().map(|proposal| proposal.renewed(run));
        self.proposal = renewed.and_then(|it| it.map_err(|cause| self.fail(run, &cause)).ok());
    }

    /// Drops the proposal.
    pub fn decline(&mut self, run: &Run) {
        if self.proposal.take().is_some() {
            self.say(run, Voice::Simulation, Words::of("Declined. Nothing was changed."));
        }
    }

    /// Hands over the proposal, to be sent and then given to [`God::report`].
    pub fn accept(&mut self, run: &Run) -> Option<Accepted> {
        let proposal = self.proposal.take_if(|proposal| proposal.offer(run).ready)?;
        proposal.accept(run).map_err(|cause| self.fail(run, &cause)).ok()
    }

    /// Says what a miracle did, by the run's own figures, or why it was refused.
    pub fn report(&mut self, run: &Run, accepted: Accepted, refusal: Option<Fault>) {
        if let Some(fault) = refusal {
            return self.fail(run, &fault.to_string());
        }
        let (words, follow_up) = accepted.report(run);
        self.follow_up = Some((self.say(run, Voice::Simulation, words).id, follow_up));
        self.dismiss();
    }

    /// Gives up the answer that is under way.
    pub fn stop(&mut self, run: &Run) {
        if self.exchange.take().is_some() {
            self.fail(run, "you stopped it");
        }
    }

    /// Takes down the cry and the remark.
    pub fn dismiss(&mut self) {
        (self.crier.crying, self.remark) = (None, None);
    }
}
