//! Making saves. They are opened as any other file is.

use hexfolk_engine::Link;
use js_sys::Uint8Array;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Player;
use crate::job::Job;

/// What there would be to lose if the page were closed.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Stakes {
    /// The run's own title, or else its scenario's.
    title: String,
    /// Whether a link would leave something out.
    needs_save: bool,
    /// Changes with the commands, the notes, the charts or the branches, and not with the step.
    revision: String,
    /// Changes with the step and the view, which are the rest of a save.
    outlook: String,
}

#[wasm_bindgen]
impl Player {
    /// Gives the bytes of a save of this moment.
    pub fn save(&self) -> Result<Job, JsError> {
        let stage = self.stage();
        let saving = stage.run.saving(stage.view())?;
        Ok(Job::new(async {
            Ok(Uint8Array::from(&saving.await.map_err(JsError::from)?[..]).into())
        }))
    }

    /// What a save would hold.
    pub fn stakes(&self) -> Result<Ts<Stakes>, JsError> {
        let stage = self.stage();
        let outlook = Link { view: stage.view(), step: Some(stage.run.step()), ..Link::default() };
        let stakes = Stakes {
            title: stage.run.notes().title().unwrap_or(stage.run.title()).to_owned(),
            needs_save: stage.run.needs_save(),
            revision: format!("{} {}", stage.run.revision(), stage.charts.len()),
            outlook: outlook.to_string(),
        };
        Ok(stakes.into_ts()?)
    }
}
