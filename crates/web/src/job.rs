//! Long work as the page holds it, to be done between frames.

use hexfolk_terms::Task;
use wasm_bindgen::prelude::*;

use crate::clock;

/// Freeing it cancels it.
#[wasm_bindgen]
pub struct Job(Task<'static, Result<JsValue, JsValue>>);

impl Job {
    /// The run may play on meanwhile, so `work` owns a copy of what it needs.
    pub fn new(work: impl Future<Output = Result<JsValue, JsValue>> + 'static) -> Job {
        Job(Task::new(work))
    }
}

#[wasm_bindgen]
impl Job {
    /// Works for some milliseconds, and gives the outcome once there is one.
    pub fn work(&mut self, milliseconds: f64) -> Result<JsValue, JsValue> {
        self.0.work(&mut clock::within(milliseconds)).unwrap_or(Ok(JsValue::UNDEFINED))
    }
}
