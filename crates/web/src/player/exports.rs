//! Files for other programs. Each method is a gate, so the page first asks for their instalment.

use hexfolk_engine::View;
use hexfolk_export::Series;
use hexfolk_terms::{Instalment, pause};
use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::Player;
use crate::clock;
use crate::job::Job;
use crate::parcel::Parcel;

/// The sides that a picture can have, in pixels. Every browser can make a canvas of these.
const SIDES: std::ops::RangeInclusive<u32> = 64..=4096;

/// Milliseconds of replay between pauses.
const REPLAYING: f64 = 2.0;

#[wasm_bindgen]
impl Player {
    /// The collections that this scale has, such as `people`.
    pub fn collections(&self) -> Vec<String> {
        self.stage().run.scale().collections().into_iter().map(String::from).collect()
    }

    /// Makes a `Blob` of a collection at this step, as CSV.
    #[inline(never)]
    pub fn entities(&self, collection: String) -> Job {
        Instalment::Exports.enter();
        let (scale, mut file) = (self.stage().run.scale().clone(), Parcel::default());
        Job::new(async move {
            let out = &mut |text: &str| file.add(text);
            hexfolk_export::entities(&scale, &collection, out).await.map_err(JsError::from)?;
            file.seal()
        })
    }

    /// Makes a `Blob` of the hexes where a formula holds.
    #[inline(never)]
    pub fn geojson(&self, filter: String) -> Job {
        Instalment::Exports.enter();
        let (scale, mut file) = (self.stage().run.scale().clone(), Parcel::default());
        Job::new(async move {
            let out = &mut |text: &str| file.add(text);
            hexfolk_export::geojson(&scale, Some(&filter), out).await.map_err(JsError::from)?;
            file.seal()
        })
    }

    /// Makes a `Blob` of the scenario's charts and the visitor's own, up to this step. `report` is
    /// given the share that is done, and must not call the player.
    #[inline(never)]
    pub fn series(&self, report: Function) -> Result<Job, JsError> {
        Instalment::Exports.enter();
        let stage = self.stage();
        let columns = Series::charted(&stage.run, &stage.charts);
        let mut series = Series::new(&stage.run, columns, stage.run.step(), None)?;
        Ok(Job::new(async move {
            let (mut file, mut done) = (Parcel::default(), 0.0);
            while done < 1.0 {
                pause().await;
                done = series.fill(&mut clock::for_the_next(REPLAYING));
                file.add(&series.take());
                report.call1(&JsValue::NULL, &done.into())?;
            }
            file.seal()
        }))
    }

    /// What a sweep of this run starts from: its scenario, settings and commands, as a link.
    #[wasm_bindgen(js_name = sweepBase)]
    pub fn sweep_base(&self) -> String {
        self.stage().run.unstamped_link(View::default()).to_string()
    }

    /// Gives a canvas a size, and draws the map on it as it is now. With a `credit`, which may be
    /// empty, it gets a plate too.
    #[wasm_bindgen(js_name = drawStill)]
    #[inline(never)]
    pub fn draw_still(
        &self,
        canvas: HtmlCanvasElement,
        width: f64,
        height: f64,
        named: bool,
        credit: Option<String>,
    ) -> Result<Job, JsError> {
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
            return Err(JsError::new(&cause));
        }
        canvas.set_width(width as u32);
        canvas.set_height(height as u32);
        let stage = self.stage();
        let (still, plate) = (stage.still(canvas.clone(), named), credit.map(|it| stage.plate(it)));
        Ok(Job::new(async move {
            still.await?;
            pause().await;
            plate.map_or(Ok(()), |plate| plate.draw(canvas))?;
            Ok(JsValue::NULL)
        }))
    }

    /// Writes the title, the date, the legend and any credit over what a canvas holds.
    #[wasm_bindgen(js_name = drawPlate)]
    #[inline(never)]
    pub fn draw_plate(&self, canvas: HtmlCanvasElement, credit: String) -> Result<(), JsValue> {
        Instalment::Exports.enter();
        self.stage().plate(credit).draw(canvas)
    }
}
