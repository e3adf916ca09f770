//! What a picture is drawn from: the screen's, a second branch's, or one that is exported.

use hexfolk_engine::Scale;
use hexfolk_view::{Climate, Frame, GlobeFrame};
use hexfolk_village::{Cell, Subject, Why};
use wasm_bindgen::JsValue;

use super::Stage;
use crate::lens::{Lens, paired};
use crate::overlay::Overlay;
use crate::paint::Painter;
use crate::tool::Tool;

/// What the stage has in common with every picture of this moment.
#[derive(Clone, Copy)]
pub struct Manner {
    selected: Option<Subject>,
    brushing: bool,
    fog: bool,
    peoples: bool,
    shuffle: u32,
    between: f32,
    speed: f32,
    played_seconds: f64,
    ambient_seconds: f64,
    reduced_motion: bool,
}

pub struct Shot<'a> {
    pub scale: &'a Scale,
    pub lens: &'a Lens,
    pub overlay: Option<&'a Overlay>,
    pub why: Option<&'a Why>,
    /// The hexes that the tool in hand would touch.
    pub aim: &'a [u32],
    pub manner: Manner,
}

impl Stage {
    pub(super) fn manner(&self) -> Manner {
        Manner {
            selected: self.selected,
            brushing: matches!(self.tool, Tool::Brush { .. }),
            fog: self.fog,
            peoples: self.peoples,
            shuffle: self.shuffle,
            between: self.playback.between(),
            speed: self.playback.apparent_speed() as f32,
            played_seconds: self.pulse.played_seconds,
            ambient_seconds: self.pulse.ambient_seconds,
            reduced_motion: self.reduced_motion,
        }
    }
}

impl Shot<'_> {
    /// Draws the rest of a frame that `began` then. Returns true while another would look better.
    pub fn draw(&self, painter: &mut Painter, began: f64) -> Result<bool, JsValue> {
        let Shot { scale, lens, overlay, why, aim, manner } = *self;
        let Manner { selected, brushing, reduced_motion, .. } = manner;
        let tint = overlay.and_then(|overlay| overlay.tint.as_ref());
        paired!(lens, scale, camera,
        scene => painter.draw(&Frame {
            scene,
            camera,
            climate: Climate::of(scene),
            selected,
            captioned: match (selected, why.map(|why| why.subject)) {
                (None, Some(Subject::Person(person))) => Some(person),
                _ => None,
            },
            cursor: aim.first().filter(|_| !brushing).copied().map(Cell),
            tint,
            brush: if brushing { aim } else { &[] },
            fog: manner.fog,
            belief: overlay.is_some() && tint.is_none(),
            between: manner.between,
            speed: manner.speed,
            seconds: manner.played_seconds,
            clock: manner.ambient_seconds,
            reduced_motion,
        }, began),
        atlas => painter.draw_globe(&GlobeFrame {
            atlas,
            camera,
            selected,
            tint,
            peoples: manner.peoples,
            shuffle: manner.shuffle,
            brush: aim,
            why,
            seconds: manner.ambient_seconds,
            reduced_motion,
        }))
    }
}
