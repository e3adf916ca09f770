//! The boundary. Every call from the page comes through [`Player`], and a refusal is thrown as an
//! `Error` that holds the engine's own message.

mod branches;
mod charts;
mod chronicle;
mod controls;
mod exports;
mod figure;
mod globe;
mod god;
mod lacks;
mod links;
mod map;
mod rules;
mod saves;
mod views;
mod visits;

use std::any::Any;
use std::cell::{OnceCell, Ref, RefCell};
use std::rc::Rc;

use hexfolk_engine::{Link, View};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::frames::Frames;
use crate::host::{Host, Notice};
use crate::job::Job;
use crate::opening::Opened;
use crate::paint::Painter;
use crate::stage::Stage;

/// One world on one canvas. Freeing it stops its frames.
#[wasm_bindgen]
pub struct Player {
    frames: Rc<Frames>,
    /// Its type is hidden, so that none of the God's code is in the first download.
    vigil: OnceCell<Rc<dyn Any>>,
    company: RefCell<figure::Company>,
}

#[wasm_bindgen]
impl Player {
    /// Takes a run and sets off for its opening step.
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: HtmlCanvasElement, host: Host, opened: Opened) -> Result<Player, JsValue> {
        let stage = Stage::new(host, Painter::new(canvas)?, opened)?;
        Ok(Self {
            frames: Frames::start(stage)?,
            vigil: OnceCell::new(),
            company: RefCell::default(),
        })
    }

    /// Replaces the run.
    pub fn open(&self, opened: Opened) -> Result<(), JsError> {
        self.change(|stage| stage.open(opened))
    }

    /// Gives an [`Opened`]: the same scenario and settings from the start, with another seed.
    pub fn reseeded(&self, seed: String) -> Job {
        let stage = self.stage();
        let Link { scenario, settings, .. } = stage.run.unstamped_link(View::default());
        let View { charts, dials, .. } = stage.view();
        let view = View { charts, dials, ..View::default() };
        let link = Link { scenario, settings, seed: Some(seed), view, ..Link::default() };
        Job::new(async { Ok(Opened::from_link(link, true).await?.into()) })
    }
}

impl Player {
    fn stage(&self) -> Ref<'_, Stage> {
        self.frames.stage.borrow()
    }

    /// For changes that come too often to refresh the panels each time.
    fn nudge<T>(&self, action: impl FnOnce(&mut Stage) -> T) -> T {
        let outcome = action(&mut self.frames.stage.borrow_mut());
        self.frames.schedule();
        outcome
    }

    /// For changes that the picture and the panels should show at once.
    fn change<T>(&self, action: impl FnOnce(&mut Stage) -> T) -> T {
        self.nudge(|stage| {
            let outcome = action(stage);
            stage.redraw();
            if stage.playback.seek.is_none() {
                stage.host.tell(Notice::Change);
            }
            outcome
        })
    }
}
