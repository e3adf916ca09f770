//! The present moment as a picture for elsewhere.

use hexfolk_terms::{Task, figure, pause};
use hexfolk_view::Naming;
use hexfolk_village::Vec2;
use wasm_bindgen::JsValue;
use web_sys::HtmlCanvasElement;

use super::shot::Shot;
use super::{Stage, UNSEEN_SIZE};
use crate::lens::Lens;
use crate::paint::{Painter, Plate};

impl Stage {
    /// Draws all that is now on screen to fit a canvas, and more where that has another shape.
    pub fn still(
        &self,
        canvas: HtmlCanvasElement,
        named: bool,
    ) -> Task<'static, Result<(), JsValue>> {
        let pixels = Vec2::new(canvas.width() as f32, canvas.height() as f32);
        let ratio = (pixels / self.size.unwrap_or(UNSEEN_SIZE)).min_element();
        let mut lens = Lens::opening(self.run.scale(), pixels / ratio);
        lens.set_flat(self.lens.is_flat());
        lens.set_pose(self.lens.pose());
        let (scale, overlay) = (self.run.scale().clone(), self.overlay.clone());
        let (why, manner) = (self.narrator.why().cloned(), self.manner());
        Task::new(async move {
            let mut painter = Painter::new(canvas)?;
            painter.resize(pixels / ratio, ratio);
            painter.naming = if named { Naming::Everyone } else { Naming::Nobody };
            let (overlay, why) = (overlay.as_ref(), why.as_ref());
            let shot = Shot { scale: &scale, lens: &lens, overlay, why, aim: &[], manner };
            while painter.is_rough() {
                pause().await;
                // A frame that began long ago does the least that it can.
                shot.draw(&mut painter, f64::NEG_INFINITY)?;
            }
            Ok(())
        })
    }

    /// The title, the date and the legend of this moment.
    pub fn plate(&self, credit: String) -> Plate {
        let (run, scale) = (&self.run, self.run.scale());
        let world = scale.world().filter(|_| self.peoples);
        let powers = world.into_iter().flat_map(|world| world.summary(self.shuffle).powers);
        Plate {
            title: run.notes().title().unwrap_or(run.title()).to_owned(),
            date: format!("{} · seed {}", scale.clock(), run.seed()),
            legend: self.overlay.as_ref().map(|overlay| overlay.legend.clone()),
            peoples: powers
                .map(|it| (it.colour, format!("{}, {}", it.name, figure(it.size))))
                .collect(),
            credit,
        }
    }
}
