//! The rule editor and the dials.

use hexfolk_engine::{Command, Dial, Sent, patch_between};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Player;

/// A dial with where it stands.
#[derive(Serialize, Tsify)]
pub struct Reading {
    dial: Dial,
    /// None if its path does not lead to a number.
    value: Option<f64>,
}

#[wasm_bindgen]
impl Player {
    /// The whole scenario as it stands at this step, as JSON.
    pub fn scenario(&self) -> String {
        self.stage().run.scenario().to_string()
    }

    /// Changes whenever [`Self::scenario`] may have, and costs nothing.
    pub fn edition(&self) -> u32 {
        self.stage().run.edition()
    }

    /// Throws what sending a command would, and changes nothing. Says whether it would start a new run.
    pub fn check(&self, command: &str) -> Result<bool, JsError> {
        Ok(self.stage().run.check(&Command::parse(command)?)? == Sent::Restarted)
    }

    /// The command, as JSON, for the edits that made a file out of what [`Self::scenario`] once gave.
    #[wasm_bindgen(js_name = patchBetween)]
    pub fn patch_between(&self, scenario: &str, file: &str) -> Result<Option<String>, JsError> {
        let patch = patch_between(&serde_json::from_str(scenario)?, file.as_bytes())?;
        Ok(patch.map(|patch| serde_json::json!({ "type": "patch", "patch": patch }).to_string()))
    }

    /// Every name that a formula can use here, and how each function is called.
    pub fn words(&self) -> Vec<String> {
        self.stage().run.scale().words()
    }

    /// The element's own dials, or else the link's, or else those of the scenario that lead to a number.
    pub fn dials(&self) -> Result<Vec<Ts<Reading>>, JsError> {
        let stage = self.stage();
        let dials = stage.chosen_dials().unwrap_or(stage.run.dials()).iter();
        let readings = dials.map(|dial| {
            let value = stage.run.setting(&dial.path);
            Reading {
                dial: dial.clone(),
                value: value
                    .and_then(|value| value.as_f64().or_else(|| value.as_str()?.parse().ok())),
            }
        });
        let shown =
            readings.filter(|reading| reading.value.is_some() || stage.chosen_dials().is_some());
        Ok(shown.map(|reading| reading.into_ts()).collect::<Result<_, _>>()?)
    }

    /// Takes the element's `dials`: one a line, or joined by `;`.
    #[wasm_bindgen(js_name = setDials)]
    pub fn set_dials(&self, text: Option<String>) -> Result<(), JsError> {
        let mut dials = Vec::new();
        let written = text.iter().flat_map(|text| text.split([';', '\n']));
        for dial in written.filter(|dial| !dial.trim().is_empty()) {
            Dial::add_written(dial, &mut dials).map_err(|fault| fault.within("dials"))?;
        }
        self.change(|stage| stage.dials = text.map(|_| dials));
        Ok(())
    }
}
