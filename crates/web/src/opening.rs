//! Turns an element's attributes, a link or a file into a run.

use hexfolk_engine::{Command, Link, Run, Setting, Source, View, is_save};
use hexfolk_terms::{Instalment, Task};
use hexfolk_village::Subject;
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::founding;
use crate::job::Job;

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
    overlay: Option<String>,
    /// Without this, a link decides whether to play, and anything else stays paused.
    play: Option<bool>,
}

/// A run, where it is to be looked at, and whether to play it.
#[wasm_bindgen]
pub struct Opened {
    pub(crate) run: Run,
    pub(crate) step: u32,
    pub(crate) view: View,
    pub(crate) play: bool,
}

/// Gives an [`Opened`]. `file` is a save, a link file or a scenario file.
#[wasm_bindgen(js_name = openRun)]
pub fn open_run(opening: Ts<Opening>, file: Option<Vec<u8>>) -> Result<Job, JsError> {
    let opening = opening.to_rust()?;
    Ok(Job::new(async move { Ok(opening.open(file.as_deref()).await?.into()) }))
}

impl Opened {
    pub(crate) fn from_link(link: Link, play: bool) -> Task<'static, Result<Opened, JsError>> {
        Task::new(async move {
            let run = Run::opening(&link).await?;
            Opened { run, step: link.step.unwrap_or(0), view: link.view, play }.under_way()
        })
    }

    /// Refuses a step that the run cannot have.
    fn under_way(mut self) -> Result<Opened, JsError> {
        self.run.head_for(self.step)?;
        self.run.founder = founding::found;
        Ok(self)
    }
}

impl Opening {
    async fn open(self, file: Option<&[u8]>) -> Result<Opened, JsError> {
        let link = match (file, &self.link) {
            (Some(file), _) if is_save(file) => {
                Instalment::Panels.require()?;
                return self.open_save(file).await;
            }
            (Some(file), _) => Link::from_file(file)?,
            (None, Some(text)) => Link::parse(text)?,
            (None, None) => Link::default(),
        };
        let (link, play) = self.amend(link)?;
        Opened::from_link(link, play).await
    }

    /// Settings are commands at its step. With another scenario or seed, only its inputs are of use.
    #[inline(never)]
    fn open_save(mut self, file: &[u8]) -> Task<'_, Result<Opened, JsError>> {
        Instalment::Panels.enter();
        Task::new(async move {
            let (mut run, view) = Run::loading(file).await?;
            let (anew, saved) =
                (self.scenario.is_some() || self.seed.is_some(), run.unstamped_link(view));
            for setting in self.set.extract_if(.., |_| !anew) {
                let Setting { path, value } = Setting::parse(&setting)?;
                run.send(Command::Set { path, value })?;
            }
            let (link, play) = self.amend(Link { step: Some(run.step()), ..saved })?;
            if anew {
                return Opened::from_link(link, play).await;
            }
            Opened { run, step: link.step.unwrap_or(0), view: link.view, play }.under_way()
        })
    }

    /// Gives the link and whether to play it.
    fn amend(self, mut link: Link) -> Result<(Link, bool), JsError> {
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
        link.view.overlay = self.overlay.or(link.view.overlay);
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
