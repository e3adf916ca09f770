//! One question, request or remark, from its first look-up to its last word.

use hexfolk_engine::Run;
use hexfolk_terms::{Subject, figure};
use serde_json::{Value, json};

use super::prompts::{asking, commanding, message, remarking, wishes_from};
use super::{Library, Lookup, plain};
use crate::model::{Call, Chat, Heard, Model, Progress, ToolCall};
use crate::powers::{GodPower, Wish};
use crate::sight::Lore;
use crate::words::{Words, clipped, listed, mentioned, numbers};
use crate::{Outcome, Spare};

/// Times that a model may call tools for one question.
const MOST_ROUNDS: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// Answered by its look-ups alone.
    Recite,
    Ask,
    Remark,
    Command,
}

/// Only a [`Purpose::Command`] can end in wishes.
pub(crate) enum Ending {
    Facts(Words),
    /// A model's words, the facts that it had, and any doubt about them.
    Answer(Words, Words, Option<String>),
    Wishes(Vec<Wish>),
    Failed(String),
}

pub(crate) struct Exchange {
    pub purpose: Purpose,
    pub text: String,
    pub selected: Option<Subject>,
    /// Each with the id of the tool call that it answers.
    lookups: Vec<(Option<String>, Outcome<Lookup>)>,
    pub facts: Words,
    pub chat: Option<Chat>,
    /// Present while a request is due or under way.
    pub call: Option<Call>,
    /// The id of the request under way.
    pub sent: Option<u32>,
    /// When its look-ups began to wait.
    pub waiting_since: Option<f64>,
    /// Whether the model is offered tools. Without them it answers from the facts so far.
    tools: bool,
    called: Vec<ToolCall>,
    rounds: u32,
}

impl Exchange {
    pub fn new(purpose: Purpose, text: &str, lookups: Vec<Lookup>) -> Exchange {
        Exchange {
            purpose,
            text: text.to_owned(),
            selected: None,
            lookups: lookups.into_iter().map(|lookup| (None, Ok(lookup))).collect(),
            facts: Words::default(),
            chat: None,
            call: None,
            sent: None,
            waiting_since: None,
            tools: false,
            called: Vec::new(),
            rounds: 0,
        }
    }

    /// A model is given what the question seems to call for, since a small one seldom asks for it.
    pub fn question(
        run: &Run,
        lore: &Lore,
        text: &str,
        selected: Option<Subject>,
        model: Option<&Model>,
    ) -> Exchange {
        let (tools, model) = (model.is_some_and(Model::has_tools), model.is_some());
        let mut lookups = plain::lookups_for(run, lore, text, selected);
        let guessed = !lookups.is_empty();
        if model || !guessed {
            lookups.insert(0, Lookup::Digest);
        }
        let mut exchange =
            Exchange::new(if model { Purpose::Ask } else { Purpose::Recite }, text, lookups);
        exchange.tools = tools;
        if !model && !guessed {
            exchange.facts.say("Without a model I know only names, formulas and the common questions. To change the world, use Command.");
        }
        exchange
    }

    pub fn request(
        run: &Run,
        powers: &[GodPower],
        text: &str,
        selected: Option<Subject>,
    ) -> Exchange {
        let chat = Some(commanding(run, powers, text));
        Exchange { chat, selected, ..Exchange::new(Purpose::Command, text, Vec::new()) }
    }

    /// Does its look-ups, and then either ends or has a call due.
    pub fn work(
        &mut self,
        library: &mut Library,
        history: &[[String; 2]],
        spare: Spare,
    ) -> Option<Ending> {
        while let Some((_, lookup)) = self.lookups.first() {
            let found = match lookup {
                Ok(lookup) => library.look_up(lookup, spare)?,
                Err(cause) => Err(cause.clone()),
            };
            let (id, _) = self.lookups.remove(0);
            let is_fact = found.is_ok() || id.is_none();
            let found = found.unwrap_or_else(|cause| Words::of(format!("That failed: {cause}")));
            if is_fact {
                self.facts.add(&found);
            }
            if let (Some(id), Some(chat)) = (id, &mut self.chat) {
                chat.messages
                    .push(json!({ "role": "tool", "tool_call_id": id, "content": found.text }));
            }
        }
        match self.purpose {
            Purpose::Recite => return Some(Ending::Facts(self.facts.clone())),
            Purpose::Remark => self.chat.get_or_insert_with(|| remarking(&self.facts, &self.text)),
            _ => self
                .chat
                .get_or_insert_with(|| asking(history, &self.facts, &self.text, self.tools)),
        };
        self.call.get_or_insert_default();
        self.waiting_since = None;
        None
    }

    pub fn hear(&mut self, run: &Run, model: &mut Model, heard: Heard) -> Option<Ending> {
        match self.call.as_mut()?.hear(model, heard) {
            Progress::Going => return None,
            Progress::Again => self.sent = None,
            Progress::Failed(cause) => return Some(Ending::Failed(cause)),
            Progress::Whole => {
                return self.read(run, model).unwrap_or_else(|cause| Some(Ending::Failed(cause)));
            }
        }
        None
    }

    fn read(&mut self, run: &Run, model: &mut Model) -> Outcome<Option<Ending>> {
        let reply = self.call.take().unwrap_or_default().reply;
        let text = model.redact(reply.text());
        self.sent = None;
        // A small model repeats a call for ever, or writes out the markup of calls and their results.
        let repeats = reply.calls.iter().any(|call| self.called.contains(call));
        let mimics = reply.calls.is_empty() && text.contains("<tool_");
        if self.tools && (repeats || mimics) {
            model.withhold_tools();
        }
        let spent = self.rounds == MOST_ROUNDS && !reply.calls.is_empty();
        if self.tools && (repeats || mimics || spent) {
            (self.tools, self.chat) = (false, None);
            return Ok(None);
        }
        if mimics {
            return Err(format!("the model wrote markup and no answer: {}", clipped(&text, 200)));
        }
        if reply.calls.is_empty() {
            return Ok(Some(match self.purpose {
                Purpose::Command => Ending::Wishes(wishes_from(&text)?),
                _ => self.answer(run, text),
            }));
        }
        let mut calls = Vec::new();
        for (index, call) in reply.calls.iter().enumerate() {
            let lookup = Lookup::called(run, &call.name, &model.redact(&call.arguments));
            let invented = || {
                format!(
                    "the model called `{}`, which is not one of its tools",
                    clipped(&model.redact(&call.name), 60)
                )
            };
            let lookup = lookup.filter(|_| self.tools).ok_or_else(invented)?;
            let id = if call.id.is_empty() {
                format!("call_{}_{index}", self.rounds)
            } else {
                call.id.clone()
            };
            // A server would refuse its own broken arguments if they were sent back.
            let arguments =
                Some(&*call.arguments).filter(|it| serde_json::from_str::<Value>(it).is_ok());
            calls.push(json!({ "id": id, "type": "function", "function": { "name": call.name, "arguments": arguments.unwrap_or("{}") } }));
            self.lookups.push((Some(id), lookup));
        }
        self.rounds += 1;
        self.called.extend(reply.calls.iter().cloned());
        let mut said = message("assistant", &text);
        said["tool_calls"] = calls.into();
        self.chat.get_or_insert_default().messages.push(said);
        Ok(None)
    }

    /// Links its names, and points out any figure that the simulation did not give.
    fn answer(&self, run: &Run, text: String) -> Ending {
        let known: Vec<_> = numbers(&self.facts.text).chain(numbers(&self.text)).collect();
        let given =
            |said: &f64| known.iter().any(|fact| (fact - said).abs() <= (0.01 * fact).max(0.5));
        let doubted = listed(numbers(&text).filter(|said| !given(said)).take(5).map(figure));
        let doubt = (!doubted.is_empty())
            .then(|| format!("Not among the facts that were looked up: {doubted}."));
        let mut about = self.facts.about.clone();
        about.retain(|(name, _)| text.contains(name.split(' ').next().unwrap_or(name)));
        let others = mentioned(run.scale(), &text).into_iter();
        let others =
            Vec::from_iter(others.filter(|(name, _)| about.iter().all(|known| known.0 != *name)));
        about.extend(others);
        Ending::Answer(Words { text, about }, self.facts.clone(), doubt)
    }
}
