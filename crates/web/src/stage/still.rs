//! The present moment as a picture for elsewhere.

use std::mem::replace;

use hexfolk_terms::figure;
use hexfolk_view::Naming;
use hexfolk_village::Vec2;
use wasm_bindgen::JsValue;
use web_sys::HtmlCanvasElement;

use super::{Stage, UNSEEN_SIZE};
use crate::clock;
use crate::lens::Lens;
use crate::paint::{Painter, Plate};

/// A new painter's first frame is whole but for what eases in, such as nightfall.
const MOST_FRAMES: usize = 3;

impl Stage {
    /// Draws all that is on screen to fit a canvas, and more where that has another shape.
    pub fn draw_still(&mut self, canvas: HtmlCanvasElement, named: bool) -> Result<(), JsValue> {
        let pixels = Vec2::new(canvas.width() as f32, canvas.height() as f32);
        let ratio = (pixels / self.size.unwrap_or(UNSEEN_SIZE)).min_element();
        let (mut painter, mut lens) =
            (Painter::new(canvas)?, Lens::opening(self.run.scale(), pixels / ratio));
        painter.resize(pixels / ratio, ratio);
        painter.naming = if named { Naming::Everyone } else { Naming::Nobody };
        lens.set_flat(self.lens.is_flat());
        lens.set_pose(self.lens.pose());

        let own = (
            replace(&mut self.painter, painter),
            replace(&mut self.lens, lens),
            std::mem::take(&mut self.aim),
        );
        let drawn =
            (0..MOST_FRAMES).map(|_| self.draw(clock::now())).find(|more| *more != Ok(true));
        (self.painter, self.lens, self.aim) = own;
        drawn.transpose().map(drop)
    }

    /// Writes the title, the date and the legend over whatever a canvas holds.
    pub fn draw_plate(&self, canvas: HtmlCanvasElement, credit: &str) -> Result<(), JsValue> {
        let (run, scale) = (&self.run, self.run.scale());
        let world = scale.world().filter(|_| self.peoples);
        let powers = world.into_iter().flat_map(|world| world.summary(self.shuffle).powers);
        let plate = Plate {
            title: run.notes().title().unwrap_or(run.title()),
            date: &format!("{} · seed {}", scale.clock(), run.seed()),
            legend: self.overlay.as_ref().map(|overlay| &overlay.legend),
            peoples: powers
                .map(|it| (it.colour, format!("{}, {}", it.name, figure(it.size))))
                .collect(),
            credit,
        };
        plate.draw(canvas)
    }
}
