//! Putting a reply together from a stream that may be cut anywhere.

use serde_json::Value;

use crate::Outcome;

/// More than any reply to these prompts, thinking included.
const MOST_BYTES: usize = 4 << 20;
const MOST_CALLS: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct ToolCall {
    pub id: String,
    pub name: String,
    pub arguments: String,
}

/// Two calls are the same whatever their ids.
impl PartialEq for ToolCall {
    fn eq(&self, other: &ToolCall) -> bool {
        (&self.name, &self.arguments) == (&other.name, &other.arguments)
    }
}

#[derive(Default)]
pub(crate) struct Reply {
    /// What has yet to reach the end of a line.
    unread: Vec<u8>,
    received: usize,
    /// Lines that are no part of a stream: a whole JSON reply, or an error page.
    pub loose: String,
    content: String,
    pub calls: Vec<ToolCall>,
    finish: Option<String>,
    done: bool,
}

/// The message in any of the shapes that servers give an error.
pub(super) fn complaint(json: &Value) -> Option<String> {
    let error = [&json["error"], &json[0]["error"], &json["choices"][0]["error"]];
    let error = error.into_iter().find(|error| !error.is_null())?;
    let message = error["message"].as_str().or(error.as_str());
    let message = message.map_or_else(|| error.to_string(), str::to_owned);
    Some(
        error["metadata"]["raw"]
            .as_str()
            .map_or(message.clone(), |raw| format!("{message}: {raw}")),
    )
}

impl Reply {
    pub fn push(&mut self, bytes: &[u8]) -> Outcome<()> {
        self.received += bytes.len();
        if self.received > MOST_BYTES {
            return Err(format!("the reply went past {} MB", MOST_BYTES >> 20));
        }
        self.unread.extend_from_slice(bytes);
        let Some(last) = self.unread.iter().rposition(|byte| b"\r\n".contains(byte)) else {
            return Ok(());
        };
        let lines: Vec<u8> = self.unread.drain(..=last).collect();
        String::from_utf8_lossy(&lines).split(['\r', '\n']).try_for_each(|line| self.line(line))
    }

    fn line(&mut self, line: &str) -> Outcome<()> {
        match line.split_once(':').map(|(field, rest)| (field, rest.trim())) {
            Some(("data", "[DONE]")) => self.done = true,
            Some(("" | "event" | "id" | "retry", _) | ("data", "")) => {}
            Some(("data", data)) => {
                let broken = |_| format!("the stream held something that is not JSON: {data}");
                self.take(&serde_json::from_str(data).map_err(broken)?, "delta")?;
            }
            _ => self.loose.push_str(line),
        }
        Ok(())
    }

    fn take(&mut self, json: &Value, part: &str) -> Outcome<()> {
        if let Some(complaint) = complaint(json) {
            return Err(format!("the server reported an error: {complaint}"));
        }
        let (choice, text) =
            (&json["choices"][0], |value: &Value| value.as_str().unwrap_or_default().to_owned());
        if let Some(refusal) = choice[part]["refusal"].as_str().filter(|it| !it.is_empty()) {
            return Err(format!("the model refused: {refusal}"));
        }
        self.content += &text(&choice[part]["content"]);
        for piece in choice[part]["tool_calls"].as_array().into_iter().flatten() {
            let (id, function) = (text(&piece["id"]), &piece["function"]);
            // Some servers give every call the index 0, or none, and a new id is then the only sign.
            let index = piece["index"]
                .as_u64()
                .map_or(self.calls.len().saturating_sub(1), |it| it as usize);
            let known = self.calls.get(index).is_some_and(|call| id.is_empty() || call.id == id);
            if !known {
                if self.calls.len() == MOST_CALLS {
                    return Err(format!("the model called over {MOST_CALLS} tools at once"));
                }
                self.calls.push(ToolCall { id, ..ToolCall::default() });
            }
            let index = if known { index } else { self.calls.len() - 1 };
            let call = &mut self.calls[index];
            if call.name.is_empty() {
                call.name = text(&function["name"]);
            }
            call.arguments += &match &function["arguments"] {
                whole @ Value::Object(_) => whole.to_string(),
                fragment => text(fragment),
            };
        }
        self.finish = choice["finish_reason"].as_str().map(str::to_owned).or(self.finish.take());
        Ok(())
    }

    /// Reads the last line, which needs no end.
    pub fn flush(&mut self) -> Outcome<()> {
        self.push(b"\n")
    }

    /// Checks that it is whole.
    pub fn close(&mut self) -> Outcome<()> {
        self.flush().map_err(|cause| match cause.contains("not JSON") {
            true => "the reply was cut off in the middle".to_owned(),
            false => cause,
        })?;
        if self.finish.is_none() && !self.done && !self.loose.is_empty() {
            let strange = |_| format!("the reply is not from a chat model: {}", self.loose);
            self.take(&serde_json::from_str(&self.loose).map_err(strange)?, "message")?;
            self.done = true;
        }
        Err(match self.finish.as_deref() {
            Some("length") => "the reply was cut off at the model's limit on length".to_owned(),
            Some(reason @ ("content_filter" | "error")) => {
                format!("the server ended the reply with `{reason}`")
            }
            None if !self.done => "the reply was cut off before its end".to_owned(),
            _ if self.text().is_empty() && self.calls.is_empty() => {
                "the model's reply was empty".to_owned()
            }
            _ => return Ok(()),
        })
    }

    /// What it has said so far, without its thinking.
    pub fn text(&self) -> &str {
        let said = self.content.rsplit("</think>").next().unwrap_or_default();
        let said = said.split("<think>").next().unwrap_or_default().trim();
        if "<think>".starts_with(said) { "" } else { said }
    }
}
