//! The canvas's circumstances and input. Places and sizes are in CSS px.

use hexfolk_village::Vec2;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Player;
use crate::stage::Cursor;

#[wasm_bindgen]
impl Player {
    /// Nothing is drawn until the canvas has been given a size.
    pub fn resize(&self, width: f32, height: f32, pixel_ratio: f32) {
        if width >= 1.0 && height >= 1.0 {
            self.change(|stage| stage.resize(Vec2::new(width, height), pixel_ratio));
        }
    }

    /// Says how much of the canvas panels cover.
    #[wasm_bindgen(js_name = setInset)]
    pub fn set_inset(&self, left: f32, right: f32, bottom: f32) {
        self.change(|stage| stage.set_inset(left, Vec2::new(right, bottom)));
    }

    /// While nobody can see the canvas, the world stands still; only a seek carries on.
    #[wasm_bindgen(js_name = setVisible)]
    pub fn set_visible(&self, visible: bool) {
        self.change(|stage| stage.visible = visible);
    }

    /// Leaves the next frame to the page.
    #[wasm_bindgen(js_name = giveWay)]
    pub fn give_way(&self) {
        self.frames.stage.borrow_mut().give_way();
    }

    /// Stops ambient life, and makes the camera cut instead of flying.
    #[wasm_bindgen(js_name = setReducedMotion)]
    pub fn set_reduced_motion(&self, reduced: bool) {
        self.change(|stage| stage.reduced_motion = reduced);
    }

    /// A button or a finger went down.
    pub fn press(&self, pointer: i32, x: f32, y: f32, main: bool) {
        self.nudge(|stage| stage.press(pointer, Vec2::new(x, y), main));
    }

    /// A pointer moved, pressed or not.
    pub fn slide(&self, pointer: i32, x: f32, y: f32) -> Result<Ts<Cursor>, JsError> {
        Ok(self.nudge(|stage| stage.slide(pointer, Vec2::new(x, y))).into_ts()?)
    }

    /// A button or a finger came up.
    pub fn release(&self, pointer: i32, touch: bool) {
        self.change(|stage| stage.release(pointer, touch));
    }

    /// A pointer left the canvas, or the browser took it to scroll the page.
    pub fn leave(&self, pointer: i32) {
        self.nudge(|stage| stage.leave(pointer));
    }

    /// Uses the tool in the middle of the picture.
    #[wasm_bindgen(js_name = tapMiddle)]
    pub fn tap_middle(&self) {
        self.change(|stage| stage.tap(None, true));
    }

    /// Slides the map.
    pub fn pan(&self, x: f32, y: f32) {
        self.nudge(|stage| stage.pan(Vec2::new(x, y)));
    }

    /// Scales the map about a place, or about the middle.
    pub fn zoom(&self, factor: f32, x: Option<f32>, y: Option<f32>) {
        self.nudge(|stage| stage.zoom(factor, x.zip(y).map(Vec2::from)));
    }

    /// Selects the next person or identity, or the one before.
    #[wasm_bindgen(js_name = selectNext)]
    pub fn select_next(&self, backwards: bool) {
        self.change(|stage| stage.select_next(backwards));
    }
}
