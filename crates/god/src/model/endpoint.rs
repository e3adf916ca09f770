//! Where a model is, and what it needs.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Chat;
use crate::Outcome;
use crate::words::clipped;

/// A provider's usual settings.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Preset {
    /// Its name.
    pub name: &'static str,
    /// What goes before `/chat/completions`.
    pub address: &'static str,
    /// What its user must know.
    pub note: &'static str,
    /// A header that it needs from a page.
    #[serde(skip)]
    header: Option<[&'static str; 2]>,
    /// Its name for the limit on a reply.
    #[serde(skip)]
    limit: &'static str,
}

const fn preset(name: &'static str, address: &'static str, note: &'static str) -> Preset {
    Preset { name, address, note, header: None, limit: "max_tokens" }
}

/// The providers that the page offers. Any other that speaks the protocol works as the last.
pub const PRESETS: [Preset; 7] = [
    preset(
        "Ollama",
        "http://localhost:11434/v1",
        "Unless this page is on localhost, start Ollama with OLLAMA_ORIGINS set to its origin.",
    ),
    preset("LM Studio", "http://localhost:1234/v1", "Start it with: lms server start --cors"),
    preset("llama.cpp", "http://localhost:8080/v1", "Start llama-server with --jinja, for tools."),
    Preset {
        limit: "max_completion_tokens",
        ..preset("OpenAI", "https://api.openai.com/v1", "Calls are billed to your key.")
    },
    preset("OpenRouter", "https://openrouter.ai/api/v1", "Calls are billed to your key."),
    Preset {
        header: Some(["anthropic-dangerous-direct-browser-access", "true"]),
        ..preset("Anthropic", "https://api.anthropic.com/v1", "Calls are billed to your key.")
    },
    preset(
        "Other",
        "",
        "Any server that speaks the OpenAI chat protocol and allows this page's origin.",
    ),
];

/// What the user typed. It has no `Serialize` and no `Debug`, so that the key cannot be written out.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Endpoint {
    /// A [`Preset::name`].
    pub provider: String,
    /// With none, the model runs in the page.
    pub address: Option<String>,
    /// The model's name.
    pub model: String,
    /// It may be empty.
    pub key: String,
    /// Seconds of silence after which a call is given up.
    pub patience: f64,
}

/// Parts of a request that a server may turn down, and that a call can do without.
const OPTIONAL: [&str; 4] = ["temperature", "response_format", "tools", "max_tokens"];

/// Room for a reasoning model to think. A model in the page is slow, and gets less.
const MOST_TOKENS: [u32; 2] = [2_000, 300];

pub(crate) struct Model {
    endpoint: Endpoint,
    preset: Preset,
    /// Those of [`OPTIONAL`] that it has turned down.
    refused: Vec<&'static str>,
}

impl Model {
    pub fn new(mut endpoint: Endpoint) -> Outcome<Model> {
        endpoint.key = endpoint.key.trim().to_owned();
        if let Some(address) = &mut endpoint.address {
            let base = address.trim().trim_end_matches('/').trim_end_matches("/chat/completions");
            let host = ["http://", "https://"].iter().find_map(|scheme| base.strip_prefix(scheme));
            if host.is_none_or(|host| host.is_empty() || host.contains(['@', '?', '#', ' '])) {
                return Err("the address must be like http://localhost:11434/v1, with no password or query in it".to_owned());
            }
            *address = format!("{base}/chat/completions");
        }
        if !endpoint.key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(
                "the key holds a space or a character that no key has; copy it again".to_owned()
            );
        }
        if !(0.1..=3_600.0).contains(&endpoint.patience) {
            return Err("the wait must be between 0.1 and 3,600 seconds".to_owned());
        }
        let preset = PRESETS.into_iter().find(|preset| preset.name == endpoint.provider);
        Ok(Model {
            endpoint,
            preset: preset.unwrap_or(PRESETS[PRESETS.len() - 1]),
            refused: Vec::new(),
        })
    }

    pub fn name(&self) -> String {
        let Endpoint { provider, model, .. } = &self.endpoint;
        self.redact(&clipped(if model.trim().is_empty() { provider } else { model }, 60))
    }

    pub fn address(&self) -> Option<&str> {
        self.endpoint.address.as_deref()
    }

    pub fn patience(&self) -> f64 {
        self.endpoint.patience
    }

    pub fn note(&self) -> &'static str {
        self.preset.note
    }

    pub fn headers(&self) -> Vec<(String, String)> {
        let key = &self.endpoint.key;
        let bearer =
            (!key.is_empty()).then(|| ("authorization".to_owned(), format!("Bearer {key}")));
        let fixed = [["content-type", "application/json"]].into_iter().chain(self.preset.header);
        fixed.map(|[name, value]| (name.to_owned(), value.to_owned())).chain(bearer).collect()
    }

    pub fn body(&self, chat: &Chat) -> String {
        let mut body = json!({ "model": self.endpoint.model.trim(), "messages": chat.messages, "stream": true });
        let limit = if self.refused.contains(&"max_tokens") {
            "max_completion_tokens"
        } else {
            self.preset.limit
        };
        let parts = [
            (limit, json!(MOST_TOKENS[usize::from(self.address().is_none())])),
            ("temperature", json!(0)),
            ("tools", chat.tools.clone()),
            ("response_format", chat.format.clone()),
        ];
        for (key, value) in parts {
            if value != Value::Null && !self.refused.contains(&key) {
                body[key] = value;
            }
        }
        body.to_string()
    }

    /// Leaves out from now on whichever part a refusal names. Returns whether there was one.
    pub fn adapt(&mut self, complaint: &str) -> bool {
        let named = OPTIONAL
            .into_iter()
            .find(|part| complaint.contains(part) && !self.refused.contains(part));
        self.refused.extend(named);
        named.is_some()
    }

    pub fn has_tools(&self) -> bool {
        !self.refused.contains(&"tools")
    }

    /// For a model that has shown that it cannot use them.
    pub fn withhold_tools(&mut self) {
        self.adapt("tools");
    }

    /// A server may quote the key in its reply. One too short to be a secret is left alone.
    pub fn redact(&self, text: &str) -> String {
        let key = &self.endpoint.key;
        if key.len() < 8 { text.to_owned() } else { text.replace(key, "[your key]") }
    }
}
