//! Files for other programs. Each method is a gate, so the page first asks for their instalment.

use hexfolk_engine::{Link, View};
use hexfolk_export::Series;
use hexfolk_terms::Instalment;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::Player;
use crate::clock;

/// The sides that a picture can have, in pixels. Every browser can make a canvas of these.
const SIDES: std::ops::RangeInclusive<u32> = 64..=4096;

/// The charts' formulas over time, while their past is played again.
#[wasm_bindgen]
pub struct SeriesExport(Series);

#[wasm_bindgen]
impl SeriesExport {
    /// Works for some milliseconds, and gives the share that is done.
    #[inline(never)]
    pub fn fill(&mut self, milliseconds: f64) -> f64 {
        Instalment::Exports.enter();
        self.0.fill(&mut clock::for_the_next(milliseconds))
    }

    /// The CSV.
    pub fn take(&mut self) -> String {
        self.0.take()
    }
}

#[wasm_bindgen]
impl Player {
    /// The collections that this scale has, such as `people`.
    pub fn collections(&self) -> Vec<String> {
        self.stage().run.scale().collections().into_iter().map(String::from).collect()
    }

    /// A collection at this step, as CSV.
    #[inline(never)]
    pub fn entities(&self, collection: &str) -> Result<String, JsError> {
        Instalment::Exports.enter();
        Ok(hexfolk_export::entities(self.stage().run.scale(), collection)?)
    }

    /// The hexes where a formula holds.
    #[inline(never)]
    pub fn geojson(&self, filter: &str) -> Result<String, JsError> {
        Instalment::Exports.enter();
        Ok(hexfolk_export::geojson(self.stage().run.scale(), Some(filter))?)
    }

    /// The scenario's charts and the visitor's own, up to this step.
    #[inline(never)]
    pub fn series(&self) -> Result<SeriesExport, JsError> {
        Instalment::Exports.enter();
        let stage = self.stage();
        let mut columns = Series::charted(&stage.run);
        columns.extend(stage.charts.iter().map(|formula| (formula.clone(), formula.clone())));
        Ok(SeriesExport(Series::new(&stage.run, columns, stage.run.step(), None)?))
    }

    /// What a sweep of this run starts from: its scenario, settings and commands, as a link.
    #[wasm_bindgen(js_name = sweepBase)]
    pub fn sweep_base(&self) -> String {
        Link { stamp: None, ..self.stage().run.link(View::default(), false) }.to_string()
    }

    /// Gives a canvas a size, and draws the map on it.
    #[wasm_bindgen(js_name = drawStill)]
    #[inline(never)]
    pub fn draw_still(
        &self,
        canvas: HtmlCanvasElement,
        width: f64,
        height: f64,
        named: bool,
    ) -> Result<(), JsValue> {
        Instalment::Exports.enter();
        if [width, height]
            .iter()
            .any(|side| side.fract() != 0.0 || !SIDES.contains(&(*side as u32)))
        {
            let cause = format!(
                "A picture's sides are whole numbers of pixels, from {} to {}.",
                SIDES.start(),
                SIDES.end()
            );
            return Err(JsError::new(&cause).into());
        }
        canvas.set_width(width as u32);
        canvas.set_height(height as u32);
        self.nudge(|stage| stage.draw_still(canvas, named))
    }

    /// Writes the title, the date, the legend and any credit over what a canvas holds.
    #[wasm_bindgen(js_name = drawPlate)]
    #[inline(never)]
    pub fn draw_plate(&self, canvas: HtmlCanvasElement, credit: &str) -> Result<(), JsValue> {
        Instalment::Exports.enter();
        self.stage().draw_plate(canvas, credit)
    }
}
