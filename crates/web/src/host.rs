//! What the player needs from the page, and what it tells it.

use hexfolk_village::Subject;
use js_sys::Function;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const HOST: &str = r#"
export interface Host {
    /** Called in the middle of the player's work, so it must not call the player before it returns. */
    notify(notice: Notice): void;
    /** Wraps a callback that the browser will make, so that the page sees a trap inside it. */
    guard(callback: () => void): () => void;
}
"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Host")]
    pub type Host;

    #[wasm_bindgen(method)]
    fn notify(this: &Host, notice: JsValue);

    #[wasm_bindgen(method)]
    pub fn guard(this: &Host, callback: &JsValue) -> Function;
}

#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Notice {
    /// Open panels should ask for their views again.
    Change,
    Play,
    Pause,
    /// A seek has steps to take.
    Seeking,
    /// A seek arrived or was cancelled.
    Seeked {
        step: u32,
    },
    /// Playing halted by itself.
    Stopped {
        /// The stop point, unless it was the end of the run.
        name: Option<String>,
        step: u32,
        subject: Option<Subject>,
        message: String,
    },
    Select {
        subject: Option<Subject>,
    },
    /// A visit began or ended, by a command or on the way through one.
    Scale {
        /// `village` or `world`.
        scale: &'static str,
        /// Where the population is on screen, if the move is to be shown as a dive or a climb.
        at: Option<[f32; 2]>,
        /// What was carried back, if the return has just happened.
        outcome: Option<String>,
    },
    /// A command was given in the past, and the old future can be returned to.
    Branched,
    /// A command began a new run, and the old one can be returned to.
    Restarted,
    Warning {
        message: String,
    },
    /// Something that the visitor did on the map was refused.
    Error {
        message: String,
    },
}

impl Host {
    pub fn tell(&self, notice: Notice) {
        self.notify(serde_wasm_bindgen::to_value(&notice).expect("a notice is plain data"));
    }
}
