//! What the page can read. A view is built only when a panel asks for it.

use hexfolk_engine::{BuiltIn, History, LONGEST_LINK, Source};
use hexfolk_formula::Part;
use hexfolk_terms::{Card, Legend, Subject, Why};
use hexfolk_village::{Summary, Village};
use hexfolk_world::WorldSummary;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::Player;
use crate::meter::Readings;
use crate::opening::parse_subject;
use crate::paint::Painter;
use crate::playback::Seek;
use crate::tool::Tool;

/// How the controls stand.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Controls {
    step: u32,
    /// The furthest step that this branch has reached.
    horizon: u32,
    /// The earliest that it has.
    first_step: u32,
    /// The same on this scale's own clock.
    time: Time,
    /// The first step of the visit that this step lies in, if it does.
    visit: Option<u32>,
    /// The number of this branch, and of any that plays beside it.
    branch: u32,
    beside: Option<u32>,
    playing: bool,
    speed: f64,
    seek: Option<Seek>,
    title: String,
    /// The scenario's name, unless it came from a file.
    built_in: Option<&'static str>,
    seed: String,
    selected: Option<Subject>,
    following: bool,
    tool: Tool,
    fog: bool,
    flat: bool,
    peoples: bool,
    /// What colours the hexes. Its `name` is the formula.
    overlay: Option<Legend>,
    /// Whether there is a command to undo, and one to redo.
    undoable: [bool; 2],
    /// `village` or `world`: where its settings lie.
    scale: &'static str,
    /// Whether the selection's explanation is on its way.
    explaining: bool,
}

/// Turns of a world or ticks of a village, which part from steps once there has been a visit.
#[derive(Serialize, Tsify)]
pub struct Time {
    now: u32,
    horizon: u32,
    /// Where any seek is bound for, if that is at this scale.
    sought: Option<u32>,
    /// The part of a figure's stretch that is at this scale.
    span: Option<[u32; 2]>,
}

/// The figures of whichever scale is running.
#[derive(Serialize, Tsify)]
pub struct Figures {
    village: Option<Summary>,
    world: Option<WorldSummary>,
}

#[wasm_bindgen]
impl Player {
    /// Cheap enough for every panel to ask on every refresh.
    pub fn controls(&self) -> Result<Ts<Controls>, JsError> {
        let stage = self.stage();
        let controls = Controls {
            step: stage.run.step(),
            horizon: stage.run.horizon(),
            first_step: stage.run.first_step(),
            time: Time {
                now: stage.run.scale().step(),
                horizon: stage.run.latest_time(),
                sought: stage.playback.seek.and_then(|seek| stage.run.time_at(seek.to)),
                span: stage.span().and_then(|ends| {
                    let [from, to] = ends.map(|step| stage.run.time_at(step));
                    Some([from.unwrap_or(0), to?]).filter(|[from, to]| from < to)
                }),
            },
            visit: stage.run.visiting().map(|call| call.began),
            branch: stage.run.branch(),
            beside: stage.twin.as_ref().map(|twin| twin.run.branch()),
            playing: stage.playback.playing,
            speed: stage.playback.speed,
            seek: stage.playback.seek,
            title: stage.run.title().to_owned(),
            built_in: match stage.run.source() {
                Source::BuiltIn(name) => Some(name),
                Source::File(_) => None,
            },
            seed: stage.run.seed().to_owned(),
            selected: stage.selected,
            following: stage.lens.following(),
            tool: stage.tool.clone(),
            fog: stage.fog,
            flat: stage.lens.is_flat(),
            peoples: stage.peoples,
            overlay: stage.overlay.as_ref().map(|overlay| overlay.legend.clone()),
            undoable: stage.run.undoable(),
            scale: stage.run.scale().key(),
            explaining: stage.narrating
                && stage.selected.is_some_and(|it| stage.narrator.will_explain(&stage.run, it)),
        };
        Ok(controls.into_ts()?)
    }

    /// The clock, the head count and the stores.
    pub fn summary(&self) -> Result<Ts<Figures>, JsError> {
        let stage = self.stage();
        let village = stage.run.scale().village().map(Village::summary);
        let world = stage.run.scale().world().map(|world| world.summary(stage.shuffle));
        Ok(Figures { village, world }.into_ts()?)
    }

    /// The population line and the marks on the scrubber.
    pub fn history(&self) -> Result<Ts<History>, JsError> {
        Ok(self.stage().run.history().into_ts()?)
    }

    /// A subject, or with none the selection, if it exists at this step.
    pub fn card(&self, subject: Option<String>) -> Result<Option<Ts<Card>>, JsError> {
        Ok(self.card_of(subject)?.map(|card| card.into_ts()).transpose()?)
    }

    /// The selection's latest decision, once it has been replayed.
    pub fn why(&self) -> Result<Option<Ts<Why>>, JsError> {
        Ok(self.stage().why().map(Tsify::into_ts).transpose()?)
    }

    /// One sentence on the selected person, or on someone on screen until the visitor takes over.
    pub fn caption(&self) -> Option<String> {
        self.stage().why().map(|why| why.caption.clone())
    }

    /// Present while metering is on.
    pub fn readings(&self) -> Result<Option<Ts<Readings>>, JsError> {
        Ok(self.stage().meter.as_ref().map(|meter| meter.readings().into_ts()).transpose()?)
    }

    /// A formula's value at this step.
    pub fn evaluate(&self, formula: &str) -> Result<f64, JsError> {
        Ok(self.stage().run.evaluate(formula)?)
    }

    /// A formula's value at this step, with its parts.
    pub fn explain(&self, formula: &str) -> Result<Ts<Part>, JsError> {
        Ok(self.stage().run.explain(formula)?.into_ts()?)
    }

    /// A setting's present value, as JSON.
    pub fn setting(&self, path: &str) -> Option<String> {
        self.stage().run.setting(path).map(|value| format!("{value:#}"))
    }

    /// The built-in scenarios.
    pub fn scenarios(&self) -> Result<Vec<Ts<BuiltIn>>, JsError> {
        let scenarios = hexfolk_engine::built_ins().map(|scenario| scenario.into_ts());
        Ok(scenarios.collect::<Result<_, _>>()?)
    }

    /// A seed that people can say, such as `amber-heron`.
    #[wasm_bindgen(js_name = freshSeed)]
    pub fn fresh_seed(&self) -> Result<String, JsError> {
        let entropy = getrandom::u32().map_err(|cause| JsError::new(&cause.to_string()))?;
        Ok(hexfolk_engine::seed_from(entropy))
    }

    /// A link with more characters than this is offered as a file.
    #[wasm_bindgen(js_name = longestLink)]
    pub fn longest_link(&self) -> usize {
        LONGEST_LINK
    }

    /// Fits one of the map's sprites into a panel's canvas.
    #[wasm_bindgen(js_name = drawSprite)]
    pub fn draw_sprite(&self, canvas: &HtmlCanvasElement, name: &str) -> Result<(), JsValue> {
        Painter::draw_sprite(canvas, name, None)
    }

    /// Fits a subject's picture, or the selection's, into a panel's canvas.
    #[wasm_bindgen(js_name = drawPortrait)]
    pub fn draw_portrait(
        &self,
        canvas: &HtmlCanvasElement,
        subject: Option<String>,
    ) -> Result<(), JsValue> {
        let card = self.card_of(subject)?;
        card.map_or(Ok(()), |card| Painter::draw_sprite(canvas, &card.sprite, card.looks))
    }
}

impl Player {
    fn card_of(&self, subject: Option<String>) -> Result<Option<Card>, JsError> {
        let (stage, subject) = (self.stage(), subject.as_deref().map(parse_subject).transpose()?);
        Ok(subject.or(stage.selected).and_then(|it| stage.run.scale().card(it, stage.shuffle)))
    }
}
