//! The God, for the page. It is made when it is first asked for.

use std::any::Any;
use std::rc::Rc;

use hexfolk_god::{
    Endpoint, God, GodPower, Heard, Herald, ModelRequest, PRESETS, Preset, Tidings, Wish,
};
use hexfolk_terms::Instalment;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Player;
use crate::stage::Stage;
use crate::vigil::Vigil;

/// The one gate of the God's instalment. Whatever a closure does lies behind it.
#[inline(never)]
fn behind_gate<T>(action: impl FnOnce() -> T) -> T {
    Instalment::God.enter();
    action()
}

impl Player {
    fn consult<T>(&self, action: impl FnOnce(&Vigil) -> Result<T, JsError>) -> Result<T, JsError> {
        Instalment::God.require().map_err(|refusal| JsError::new(&refusal.0))?;
        behind_gate(|| {
            let vigil = self.vigil.get_or_init(|| Vigil::new(&self.frames) as Rc<dyn Any>);
            action(vigil.downcast_ref().expect("nothing else is kept there"))
        })
    }

    fn bid(&self, action: impl FnOnce(&mut God, &mut Stage)) -> Result<(), JsError> {
        self.consult(|vigil| {
            self.change(|stage| vigil.bid(stage, action));
            Ok(())
        })
    }

    fn hear(&self, id: u32, heard: Heard) -> Result<(), JsError> {
        self.bid(|god, stage| god.hear(&stage.run, id, heard))
    }
}

#[wasm_bindgen]
impl Player {
    /// What shows while its panel is closed. Asking for this is what keeps it looking ahead.
    #[wasm_bindgen(js_name = godHerald)]
    pub fn god_herald(&self) -> Result<Ts<Herald>, JsError> {
        self.consult(|vigil| {
            vigil.wake(&self.stage());
            Ok(vigil.god.borrow().herald(&self.stage().run).into_ts()?)
        })
    }

    /// What its panel shows.
    #[wasm_bindgen(js_name = godTidings)]
    pub fn god_tidings(&self) -> Result<Ts<Tidings>, JsError> {
        let stage = self.stage();
        self.consult(|vigil| {
            Ok(vigil.god.borrow().tidings(&stage.run, stage.selected).into_ts()?)
        })
    }

    /// The palette.
    #[wasm_bindgen(js_name = godPowers)]
    pub fn god_powers(&self) -> Result<Vec<Ts<GodPower>>, JsError> {
        self.consult(|_| {
            God::powers(&self.stage().run).iter().map(|it| Ok(it.into_ts()?)).collect()
        })
    }

    /// The providers of models.
    #[wasm_bindgen(js_name = godPresets)]
    pub fn god_presets(&self) -> Result<Vec<Ts<Preset>>, JsError> {
        self.consult(|_| PRESETS.iter().map(|it| Ok(it.into_ts()?)).collect())
    }

    /// Puts a question.
    #[wasm_bindgen(js_name = godAsk)]
    pub fn god_ask(&self, question: &str) -> Result<(), JsError> {
        self.bid(|god, stage| god.ask(&stage.run, question, stage.selected))
    }

    /// Asks for a warning's reasons.
    #[wasm_bindgen(js_name = godExplain)]
    pub fn god_explain(&self, warning: &str) -> Result<(), JsError> {
        self.bid(|god, stage| god.explain(&stage.run, warning))
    }

    /// Makes a request in words.
    #[wasm_bindgen(js_name = godCommand)]
    pub fn god_command(&self, request: &str) -> Result<(), JsError> {
        self.bid(|god, stage| god.command(&stage.run, request, stage.selected))
    }

    /// Uses a power of the palette.
    #[wasm_bindgen(js_name = godWish)]
    pub fn god_wish(&self, words: &str, wish: Ts<Wish>) -> Result<(), JsError> {
        let wish = self.consult(|_| Ok(wish.to_rust()?))?;
        self.bid(|god, stage| god.wish(&stage.run, words, wish, stage.selected))
    }

    /// Proposes what a petition asks for.
    #[wasm_bindgen(js_name = godAnswer)]
    pub fn god_answer(&self, petition: &str) -> Result<(), JsError> {
        self.bid(|god, stage| god.answer(&stage.run, petition))
    }

    /// Pauses, and works the proposal out again.
    #[wasm_bindgen(js_name = godRenew)]
    pub fn god_renew(&self) -> Result<(), JsError> {
        self.bid(|god, stage| {
            stage.set_playing(false);
            god.renew(&stage.run);
        })
    }

    /// Accepts the proposal, or declines it.
    #[wasm_bindgen(js_name = godDecide)]
    pub fn god_decide(&self, accept: bool) -> Result<(), JsError> {
        self.bid(|god, stage| {
            if !accept {
                god.decline(&stage.run);
            } else if let Some(accepted) = god.accept(&stage.run) {
                let refusal = stage.send(accepted.command()).err();
                god.report(&stage.run, accepted, refusal);
            }
        })
    }

    /// Gives up the answer that is under way.
    #[wasm_bindgen(js_name = godStop)]
    pub fn god_stop(&self) -> Result<(), JsError> {
        self.bid(|god, stage| god.stop(&stage.run))
    }

    /// Takes down its cry.
    #[wasm_bindgen(js_name = godDismiss)]
    pub fn god_dismiss(&self) -> Result<(), JsError> {
        self.bid(|god, _| god.dismiss())
    }

    /// Connects a model, or none.
    #[wasm_bindgen(js_name = godConnect)]
    pub fn god_connect(&self, endpoint: Option<Ts<Endpoint>>) -> Result<(), JsError> {
        self.consult(|vigil| {
            let endpoint = endpoint.map(|endpoint| endpoint.to_rust()).transpose()?;
            let connected =
                self.change(|stage| vigil.god.borrow_mut().connect(&stage.run, endpoint));
            connected.map_err(|cause| JsError::new(&cause))
        })
    }

    /// Lets the model remark unasked, in up to so many calls.
    #[wasm_bindgen(js_name = godWatch)]
    pub fn god_watch(&self, cap: u32) -> Result<(), JsError> {
        self.bid(|god, stage| god.watch(&stage.run, cap))
    }

    /// The request that the page is to carry, once.
    #[wasm_bindgen(js_name = godRequest)]
    pub fn god_request(&self) -> Result<Option<Ts<ModelRequest>>, JsError> {
        self.consult(|vigil| {
            let request = vigil.god.borrow_mut().take_request(&self.stage().run);
            Ok(request.map(|request| request.into_ts()).transpose()?)
        })
    }

    /// A reply has begun.
    #[wasm_bindgen(js_name = godHearStatus)]
    pub fn god_hear_status(
        &self,
        id: u32,
        status: u16,
        retry_after: Option<String>,
    ) -> Result<(), JsError> {
        self.hear(id, Heard::Status(status, retry_after.and_then(|text| text.parse().ok())))
    }

    /// More of a reply, or with nothing its end.
    #[wasm_bindgen(js_name = godHearBytes)]
    pub fn god_hear_bytes(&self, id: u32, bytes: Option<Vec<u8>>) -> Result<(), JsError> {
        self.hear(id, bytes.as_deref().map_or(Heard::End, Heard::Bytes))
    }

    /// A request has failed, or with no cause has met only silence.
    #[wasm_bindgen(js_name = godHearFailure)]
    pub fn god_hear_failure(&self, id: u32, cause: Option<String>) -> Result<(), JsError> {
        self.hear(id, cause.as_deref().map_or(Heard::Silence, Heard::Failure))
    }
}
