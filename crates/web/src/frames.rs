//! Wakes the stage when it has work, and otherwise lets the page sleep.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::MessageChannel;

use crate::clock;
use crate::stage::{Need, Stage};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = requestAnimationFrame)]
    fn request_animation_frame(callback: &Function) -> i32;

    #[wasm_bindgen(js_name = cancelAnimationFrame)]
    fn cancel_animation_frame(request: i32);
}

/// A function that the browser can call for as long as this value lives.
struct Callback {
    guarded: Function,
    _closure: Closure<dyn Fn(JsValue) -> Result<(), JsValue>>,
}

pub struct Frames {
    pub stage: RefCell<Stage>,
    on_frame: Callback,
    frame_request: Cell<Option<i32>>,
    /// Carries on a seek that nobody can see. A hidden tab gets no frames and slows its timers,
    /// but messages arrive at once.
    channel: MessageChannel,
    on_message: Callback,
    message_sent: Cell<bool>,
}

impl Frames {
    pub fn start(stage: Stage) -> Result<Rc<Self>, JsValue> {
        let channel = MessageChannel::new()?;
        let frames = Rc::new_cyclic(|frames| Self {
            on_frame: Callback::new(&stage, frames, Self::frame),
            on_message: Callback::new(&stage, frames, Self::slice),
            stage: RefCell::new(stage),
            frame_request: Cell::new(None),
            channel,
            message_sent: Cell::new(false),
        });
        frames.channel.port1().set_onmessage(Some(&frames.on_message.guarded));
        frames.schedule();
        Ok(frames)
    }

    /// Must follow every change to the stage.
    pub fn schedule(&self) {
        let need = self.stage.borrow_mut().need();
        if need == Need::Frame {
            let request = self.frame_request.get();
            let request =
                request.unwrap_or_else(|| request_animation_frame(&self.on_frame.guarded));
            self.frame_request.set(Some(request));
        } else if let Some(request) = self.frame_request.take() {
            cancel_animation_frame(request);
        }
        if need == Need::Slice && !self.message_sent.replace(true) {
            self.channel.port2().post_message(&JsValue::NULL).expect("null can be posted");
        }
    }

    fn frame(&self, time: JsValue) -> Result<(), JsValue> {
        self.frame_request.set(None);
        self.stage.borrow_mut().frame(time.as_f64().unwrap_or_else(clock::now))
    }

    fn slice(&self, _message: JsValue) -> Result<(), JsValue> {
        self.message_sent.set(false);
        self.stage.borrow_mut().slice();
        Ok(())
    }
}

impl Callback {
    fn new(
        stage: &Stage,
        frames: &Weak<Frames>,
        work: fn(&Frames, JsValue) -> Result<(), JsValue>,
    ) -> Self {
        let frames = frames.clone();
        let closure = Closure::<dyn Fn(JsValue) -> Result<(), JsValue>>::new(move |argument| {
            if let Some(frames) = frames.upgrade() {
                work(&frames, argument)?;
                frames.schedule();
            }
            Ok(())
        });
        Self { guarded: stage.host.guard(closure.as_ref()), _closure: closure }
    }
}

impl Drop for Frames {
    /// An open port would keep the whole instance alive.
    fn drop(&mut self) {
        if let Some(request) = self.frame_request.take() {
            cancel_animation_frame(request);
        }
        self.channel.port1().set_onmessage(None);
        self.channel.port1().close();
    }
}
