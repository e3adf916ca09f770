//! Visits, and the two clocks that they give a timeline.

use hexfolk_engine::{Account, Command};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Player;

#[wasm_bindgen]
impl Player {
    /// The name of the people whom [`Self::visit`] would open, if the selection has any.
    pub fn visitable(&self) -> Option<String> {
        let stage = self.stage();
        Some(stage.run.hosts_for(stage.selected?)?.name)
    }

    /// Opens the selected population, a hex's largest or an identity's capital as a village, and
    /// plays it at normal speed.
    pub fn visit(&self) -> Result<(), JsError> {
        self.change(|stage| {
            let command = stage.selected.and_then(|subject| stage.run.visit_to(subject));
            stage.send(command.ok_or_else(|| JsError::new("nobody is selected to visit"))?)?;
            stage.playback.speed = 1.0;
            stage.set_playing(true);
            Ok(())
        })
    }

    /// Goes back to the globe and pauses, since what was carried back soon wears off.
    #[wasm_bindgen(js_name = endVisit)]
    pub fn end_visit(&self) -> Result<(), JsError> {
        self.change(|stage| {
            stage.send(Command::Leave)?;
            stage.playback.speed = 1.0;
            stage.set_playing(false);
            Ok(())
        })
    }

    /// The visit that this step lies in.
    pub fn account(&self) -> Result<Option<Ts<Account>>, JsError> {
        Ok(self.stage().run.account().map(|account| account.into_ts()).transpose()?)
    }

    /// The step that shows this scale at a time on its own clock, or as near to that as any does.
    #[wasm_bindgen(js_name = stepAt)]
    pub fn step_at(&self, time: u32) -> u32 {
        self.stage().run.step_at(time)
    }
}
