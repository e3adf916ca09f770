//! One call to a model: its attempts, and the real cause if it fails.

use hexfolk_terms::figure;
use serde::Serialize;
use serde_json::Value;

use super::reply::complaint;
use super::{Model, Reply};
use crate::words::clipped;

/// Further attempts after a busy or failing server, and the longest wait for one, in seconds.
const RETRIES: u32 = 2;
const LONGEST_WAIT: f64 = 20.0;

/// What is put to a model. `tools` and `format` may be null.
#[derive(Default)]
pub(crate) struct Chat {
    pub messages: Vec<Value>,
    pub tools: Value,
    pub format: Value,
}

/// A POST for the page to carry.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ModelRequest {
    /// Goes with all that is heard of it.
    pub id: u32,
    /// With none, it is for the model in the page.
    pub address: Option<String>,
    /// Names and values.
    pub headers: Vec<(String, String)>,
    /// JSON.
    pub body: String,
    /// Seconds to wait before sending it.
    pub delay: f64,
    /// Seconds of silence after which to give up.
    pub patience: f64,
}

/// What comes of a [`ModelRequest`].
#[derive(Clone, Copy, Debug)]
pub enum Heard<'a> {
    /// The status, and `Retry-After` in seconds if a page may see it.
    Status(u16, Option<f64>),
    /// Some of the body.
    Bytes(&'a [u8]),
    /// The end of the body.
    End,
    /// The browser's words for a failure.
    Failure(&'a str),
    /// Nothing for as long as its patience.
    Silence,
}

pub(crate) enum Progress {
    Going,
    /// It must be sent again.
    Again,
    Whole,
    Failed(String),
}

#[derive(Default)]
pub(crate) struct Call {
    pub reply: Reply,
    status: Option<(u16, Option<f64>)>,
    /// The body of a refusal.
    refusal: Vec<u8>,
    retries: u32,
    /// Seconds to wait before this attempt.
    pub delay: f64,
}

impl Call {
    pub fn hear(&mut self, model: &mut Model, heard: Heard) -> Progress {
        let refused = self.status.filter(|(status, _)| !(200..300).contains(status));
        let outcome = match (heard, refused) {
            (Heard::Status(status, wait), _) => {
                self.status = Some((status, wait));
                Ok(Progress::Going)
            }
            (Heard::Bytes(bytes), Some(_)) if self.refusal.len() < 1 << 16 => {
                self.refusal.extend_from_slice(bytes);
                Ok(Progress::Going)
            }
            (_, Some((status, wait))) => self.refused(model, status, wait),
            (Heard::Bytes(bytes), None) => self.reply.push(bytes).map(|()| Progress::Going),
            (Heard::End, None) => self.reply.close().map(|()| Progress::Whole),
            (Heard::Silence, None) => {
                Err(format!("the model said nothing for {} s", figure(model.patience())))
            }
            (Heard::Failure(cause), None) => Err(match (model.address(), self.status) {
                (None, _) => format!("the model in the page failed: {cause}"),
                (_, Some(_)) => format!("the reply was cut off when the connection broke: {cause}"),
                (Some(address), None) => format!(
                    "{address} could not be reached ({cause}). The server may be down, may redirect, or may not allow \
                     this page's origin, or the browser may have blocked the call. {}",
                    model.note()
                ),
            }),
        };
        outcome.unwrap_or_else(|cause| Progress::Failed(clipped(&model.redact(&cause), 500)))
    }

    fn refused(
        &mut self,
        model: &mut Model,
        status: u16,
        wait: Option<f64>,
    ) -> Result<Progress, String> {
        let body = String::from_utf8_lossy(&self.refusal).into_owned();
        let said = serde_json::from_str(&body)
            .ok()
            .and_then(|json| complaint(&json))
            .unwrap_or(body.clone());
        let delay = wait.filter(|wait| *wait >= 0.0).unwrap_or(f64::from(1 << self.retries));
        let spent =
            ["quota", "credit", "billing"].iter().any(|word| body.to_lowercase().contains(word));
        let passing = (status == 429 && !spent || status >= 500) && delay <= LONGEST_WAIT;
        if matches!(status, 400 | 422 | 500) && model.adapt(&said) {
            *self = Call { retries: self.retries, ..Call::default() };
        } else if passing && self.retries < RETRIES {
            *self = Call { retries: self.retries + 1, delay, ..Call::default() };
        } else {
            let meaning = match status {
                401 | 403 => "the key was refused",
                404 => "there is no such model or address",
                402 | 429 if spent => "the account's quota is used up",
                429 => "too many requests",
                500.. => "the server failed",
                _ => "the request was refused",
            };
            let page = said.trim_start().starts_with('<');
            let said = if page { "a web page came back, perhaps a proxy's" } else { &said };
            return Err(format!("{meaning} (HTTP {status}): {said}"));
        }
        Ok(Progress::Again)
    }
}
