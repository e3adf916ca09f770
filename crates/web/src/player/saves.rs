//! Making saves. They are opened as any other file is.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Player;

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
}

#[wasm_bindgen]
impl Player {
    /// The bytes of a save.
    pub fn save(&self) -> Result<Vec<u8>, JsError> {
        let stage = self.stage();
        Ok(stage.run.save(stage.view())?)
    }

    /// What a save would hold.
    pub fn stakes(&self) -> Result<Ts<Stakes>, JsError> {
        let stage = self.stage();
        let stakes = Stakes {
            title: stage.run.notes().title().unwrap_or(stage.run.title()).to_owned(),
            needs_save: stage.run.needs_save(),
            revision: format!("{} {}", stage.run.revision(), stage.charts.len()),
        };
        Ok(stakes.into_ts()?)
    }
}
