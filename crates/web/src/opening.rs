//! Turns an element's attributes, a link or a file into the one thing the engine opens: a link.

use hexfolk_engine::{Link, Setting, Source};
use hexfolk_village::Subject;
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::JsError;

/// Every part is optional. The others override what `link` or the file holds.
#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
pub struct Opening {
    link: Option<String>,
    scenario: Option<String>,
    seed: Option<String>,
    step: Option<String>,
    set: Vec<String>,
    select: Option<String>,
    /// Without this, a link decides whether to play, and anything else stays paused.
    play: Option<bool>,
}

impl Opening {
    /// Gives the link and whether to play it.
    pub fn resolve(self, file: Option<&[u8]>) -> Result<(Link, bool), JsError> {
        let mut link = match (file, &self.link) {
            (Some(file), _) => Link::from_file(file)?,
            (None, Some(text)) => Link::parse(text)?,
            (None, None) => Link::default(),
        };
        let altered = self.scenario.is_some() || self.seed.is_some() || self.step.is_some();
        if altered || !self.set.is_empty() {
            // The link's hash is of another moment.
            link.stamp = None;
        }
        if let Some(name) = &self.scenario {
            link.scenario = Source::built_in(name)?;
        }
        if let Some(step) = &self.step {
            link.step = Some(parse_step(step)?);
        }
        if let Some(subject) = &self.select {
            link.view.select = Some(parse_subject(subject)?);
        }
        link.seed = self.seed.or(link.seed);
        for setting in &self.set {
            link.settings.push(Setting::parse(setting)?);
        }
        let play = self.play.unwrap_or(link.play || self.link.is_some() && link.plays());
        Ok((link, play))
    }
}

pub fn parse_step(text: &str) -> Result<u32, JsError> {
    text.trim().parse().map_err(|_| {
        let limit = hexfolk_engine::LAST_STEP;
        JsError::new(&format!("step: `{text}` is not a whole number from 0 to {limit}"))
    })
}

pub fn parse_subject(text: &str) -> Result<Subject, JsError> {
    text.trim().parse().map_err(|cause| JsError::new(&format!("select: {cause}")))
}
