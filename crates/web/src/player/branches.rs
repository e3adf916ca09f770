//! Branches: listing them, moving between them, and playing two side by side.

use hexfolk_engine::{Offshoot, Run};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::Player;

/// The branches that are not being acted on.
#[derive(Serialize, Tsify)]
pub struct Branches {
    others: Vec<Offshoot>,
}

/// One of two branches side by side.
#[derive(Serialize, Tsify)]
pub struct Side {
    id: u32,
    people: f64,
    step: u32,
}

impl Side {
    fn of(run: &Run) -> Side {
        Side { id: run.branch(), people: run.scale().people(), step: run.step() }
    }
}

#[wasm_bindgen]
impl Player {
    /// The other branches, with how each differs from this one.
    pub fn branches(&self) -> Result<Ts<Branches>, JsError> {
        Ok(Branches { others: self.stage().run.offshoots() }.into_ts()?)
    }

    /// Keeps this timeline as it stands as a branch, and gives that branch's number.
    #[wasm_bindgen(js_name = keepBranch)]
    pub fn keep_branch(&self) -> u32 {
        self.change(|stage| stage.run.keep_branch())
    }

    /// Drops a branch.
    #[wasm_bindgen(js_name = forgetBranch)]
    pub fn forget_branch(&self, id: u32) {
        self.change(|stage| {
            stage.twin.take_if(|twin| twin.run.branch() == id);
            stage.run.forget_branch(id);
        });
    }

    /// Goes over to a branch, at the furthest step that it had reached.
    #[wasm_bindgen(js_name = switchTo)]
    pub fn switch_to(&self, id: u32) -> Result<(), JsError> {
        self.change(|stage| stage.switch_to(id))
    }

    /// Goes back to the branch, or the run, that the last command left.
    #[wasm_bindgen(js_name = returnToOldFuture)]
    pub fn return_to_old_future(&self) -> Result<(), JsError> {
        let last = self.stage().run.offshoots().first().map(|branch| branch.id);
        self.switch_to(last.ok_or_else(|| JsError::new("there is no old future to return to"))?)
    }

    /// Plays a branch beside this one, on a canvas of the same size.
    pub fn compare(&self, id: u32, canvas: HtmlCanvasElement) -> Result<(), JsValue> {
        self.change(|stage| stage.compare(id, canvas))
    }

    /// Goes back to one map.
    #[wasm_bindgen(js_name = stopComparing)]
    pub fn stop_comparing(&self) {
        self.change(|stage| stage.twin = None);
    }

    /// Swaps the two branches that are side by side.
    #[wasm_bindgen(js_name = tradePlaces)]
    pub fn trade_places(&self) -> Result<(), JsError> {
        self.change(|stage| stage.trade_places())
    }

    /// This branch, and then any that is beside it.
    pub fn sides(&self) -> Result<Vec<Ts<Side>>, JsError> {
        let stage = self.stage();
        let runs = [&stage.run].into_iter().chain(stage.twin.as_ref().map(|twin| &twin.run));
        Ok(runs.map(|run| Side::of(run).into_ts()).collect::<Result<_, _>>()?)
    }

    /// Whether the two branches that are side by side are known to have the same hash.
    #[wasm_bindgen(js_name = sidesAgree)]
    pub fn sides_agree(&self) -> bool {
        self.nudge(|stage| stage.twin_agrees())
    }

    /// Plays from the start with the same seed and the rules as they stand, and keeps this run as a branch.
    #[wasm_bindgen(js_name = runAgain)]
    pub fn run_again(&self) -> Result<(), JsError> {
        self.change(|stage| stage.run_again())
    }

    /// The time of a step, in words: of this branch, or of another.
    pub fn date(&self, step: u32, branch: Option<u32>) -> String {
        let run = &self.stage().run;
        run.date_in(branch.unwrap_or(run.branch()), step)
    }
}
