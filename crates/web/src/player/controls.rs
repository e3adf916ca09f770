//! What the transport, the panels and scripts can ask for.

use hexfolk_engine::Command;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::Player;
use crate::founding;
use crate::meter::Meter;
use crate::opening::{parse_step, parse_subject};
use crate::stage::Stage;
use crate::tool::Tool;

impl Player {
    /// For changes to the log, which must not overtake one that is waiting for its run.
    fn rewrite(
        &self,
        action: impl FnOnce(&mut Stage) -> Result<(), JsError>,
    ) -> Result<(), JsError> {
        founding::wait_turn()?;
        self.change(action)
    }
}

#[wasm_bindgen]
impl Player {
    /// Plays or pauses. A seek under way carries on.
    #[wasm_bindgen(js_name = setPlaying)]
    pub fn set_playing(&self, playing: bool) {
        self.change(|stage| stage.set_playing(playing));
    }

    /// Takes a multiple of real time, or `max`.
    #[wasm_bindgen(js_name = setSpeed)]
    pub fn set_speed(&self, text: &str) -> Result<(), JsError> {
        let speed = match text.trim() {
            word if word.eq_ignore_ascii_case("max") => Some(f64::INFINITY),
            number => number.replace(',', ".").parse().ok().filter(|&n: &f64| n > 0.0 && n <= 1e6),
        };
        let refusal =
            || format!("speed: `{text}` is neither `max` nor a number above 0, up to 1e6");
        let speed = speed.ok_or_else(|| JsError::new(&refusal()))?;
        self.change(|stage| stage.playback.speed = speed);
        Ok(())
    }

    /// Sets off for a step. It comes as text because the boundary would round a bad number silently.
    pub fn seek(&self, step: &str) -> Result<(), JsError> {
        let step = parse_step(step)?;
        self.change(|stage| stage.seek(step))
    }

    /// Pauses and moves by some steps, counting from the end of any seek under way.
    #[wasm_bindgen(js_name = stepBy)]
    pub fn step_by(&self, steps: i32) -> Result<(), JsError> {
        self.change(|stage| {
            let from = stage.playback.seek.map_or(stage.run.step(), |seek| seek.to);
            stage.set_playing(false);
            stage.seek(
                from.saturating_add_signed(steps)
                    .clamp(stage.run.first_step(), hexfolk_engine::LAST_STEP),
            )
        })
    }

    /// Pauses wherever a seek has got to.
    #[wasm_bindgen(js_name = cancelSeek)]
    pub fn cancel_seek(&self) {
        self.change(|stage| {
            stage.set_playing(false);
            stage.end_seek();
        });
    }

    /// Applies a command, given as JSON.
    pub fn send(&self, command: &str) -> Result<(), JsError> {
        let command = Command::parse(command)?;
        self.rewrite(|stage| Ok(stage.send(command)?))
    }

    /// Takes back the latest command at or before this step.
    pub fn undo(&self) -> Result<(), JsError> {
        self.rewrite(Stage::undo)
    }

    /// Sends the command that was last undone again.
    pub fn redo(&self) -> Result<(), JsError> {
        self.rewrite(|stage| Ok(stage.redo()?))
    }

    /// Selects a subject such as `person:3`, or nothing.
    pub fn select(&self, subject: Option<String>) -> Result<(), JsError> {
        let subject = subject.as_deref().map(parse_subject).transpose()?;
        self.change(|stage| stage.select(subject));
        Ok(())
    }

    /// Keeps the camera on the selection, or lets it go.
    pub fn follow(&self, on: bool) {
        self.change(|stage| stage.lens.follow(stage.selected.filter(|_| on)));
    }

    /// Chooses what a tap on the map does.
    #[wasm_bindgen(js_name = setTool)]
    pub fn set_tool(&self, tool: Ts<Tool>) -> Result<(), JsError> {
        let tool = tool.to_rust()?;
        self.change(|stage| stage.set_tool(tool));
        Ok(())
    }

    /// Shades the land that nobody has seen, or shows it.
    #[wasm_bindgen(js_name = setFog)]
    pub fn set_fog(&self, fog: bool) {
        self.change(|stage| stage.fog = fog);
    }

    /// Starts or stops measuring performance.
    #[wasm_bindgen(js_name = setMetering)]
    pub fn set_metering(&self, on: bool) {
        self.change(|stage| stage.meter = on.then(|| Meter::new(stage.run.scale().systems())));
    }

    /// Says whether the page would show an explanation; if not, none is worked out.
    #[wasm_bindgen(js_name = setNarrating)]
    pub fn set_narrating(&self, on: bool) {
        self.change(|stage| stage.narrating = on);
    }
}
