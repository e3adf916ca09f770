//! The fog over land that has not been seen. It is a small picture that is stretched over the chunks,
//! so lifting it repaints none of them.

use hexfolk_village::{Belief, Vec2};

use crate::colour::{MIST, WHITE};
use crate::hex::{Block, Hex};
use crate::land::Land;
use crate::stage::{HEX_WIDTH, ROW_HEIGHT, smoothstep};
use crate::{Area, Frame};

/// How long a hex takes to clear.
const LIFT_SECONDS: f64 = 0.7;
/// The picture has about this many pixels at any zoom.
const PIXELS: f32 = 9000.0;

/// What hides the land in one frame.
#[derive(Clone, Copy)]
pub(crate) struct Veil<'a> {
    /// Whose ignorance it shows, unless it is everyone's.
    belief: Option<Belief<'a>>,
    /// Beside a belief, the truth has to show through.
    pub opacity: f32,
}

impl Veil<'_> {
    pub fn hides(self, land: &Land, hex: Hex) -> bool {
        match self.belief {
            Some(belief) => !land.cell(hex).is_some_and(|cell| belief.has_seen(cell)),
            None => !land.explored(hex),
        }
    }
}

impl<'a> Frame<'a> {
    pub(crate) fn veil(&self) -> Option<Veil<'a>> {
        match self.believer().and_then(|subject| self.scene.belief(subject)) {
            Some(belief) => Some(Veil { belief: Some(belief), opacity: 0.66 }),
            None => (self.misty() && self.tint.is_none())
                .then_some(Veil { belief: None, opacity: 0.93 }),
        }
    }

    /// Whether there may be mist in the picture.
    pub fn veiled(&self) -> bool {
        self.veil().is_some()
    }

    /// Whether the unexplored is hidden: with one mind on the map, the visitor shares her ignorance.
    pub(crate) fn misty(&self) -> bool {
        self.fog && self.scene.is_fogged() && Frame::hermit(self.scene).is_some()
    }

    /// Whether the unexplored is merely shaded.
    pub fn shaded(&self) -> bool {
        self.fog && !self.belief && !self.misty()
    }
}

/// Remembers how thick the fog on screen is, so that it thins gradually.
#[derive(Default)]
pub struct Mist {
    /// The hexes of the last frame, and the thickness over each from 0 to 1.
    thickness: Option<(Block, Vec<f32>)>,
    clock: f64,
    lifting: bool,
    pixels: Vec<[u8; 4]>,
}

impl Mist {
    /// RGBA rows, their width and height, and the part of the stage to stretch them smoothly over.
    /// There are none if no fog is in view.
    pub fn picture(&mut self, frame: &Frame) -> Option<(&[u8], Vec2, Area)> {
        let (before, last) =
            (self.thickness.take(), std::mem::replace(&mut self.clock, frame.clock));
        self.lifting = false;
        let (veil, land, view) = (frame.veil()?, frame.land(), frame.camera.stage());
        let step =
            if frame.reduced_motion { 1.0 } else { ((frame.clock - last) / LIFT_SECONDS) as f32 };
        let block = Block::over(view).grown(3);
        let thickness = Vec::from_iter(block.hexes().map(|hex| {
            let aim = f32::from(u8::from(veil.hides(&land, hex)));
            let was = before.as_ref().and_then(|(block, was)| Some(was[block.index(hex)?]));
            let now = was.map_or(aim, |was| aim.clamp(was - step.abs(), was + step.abs()));
            self.lifting |= now != aim;
            now
        }));
        let (_, thickness) = self.thickness.insert((block, thickness));
        if thickness.iter().all(|&thickness| thickness == 0.0) {
            return None;
        }

        // Pixels keep their places on the stage, so that the edge does not crawl in a pan.
        let grain = (view.size().element_product() / PIXELS).sqrt().ceil();
        let span = view.placed(1.0 / grain, Vec2::ZERO).grown(1.0).whole();
        let along = |row: i32, x: f32| {
            let across = x / HEX_WIDTH - 0.5 * (row & 1) as f32;
            let [left, right] = [0, 1].map(|next| {
                let hex = Hex { col: across.floor() as i32 + next, row };
                block.index(hex).map_or(1.0, |index| thickness[index])
            });
            left + (right - left) * (across - across.floor())
        };
        self.pixels.clear();
        for y in span.min.y as i32..span.max.y as i32 {
            for x in span.min.x as i32..span.max.x as i32 {
                let at = (Vec2::new(x as f32, y as f32) + 0.5) * grain;
                let down = at.y / ROW_HEIGHT;
                let [upper, lower] = [0, 1].map(|next| along(down.floor() as i32 + next, at.x));
                let thick = upper + (lower - upper) * (down - down.floor());
                let billow =
                    if thick > 0.0 { land.drift(at * Vec2::new(1.0, 1.7), 240.0) } else { 0.0 };
                let opacity = veil.opacity * smoothstep(0.15, 0.85, thick + 0.14 * billow);
                self.pixels.push(MIST.mix(WHITE, 0.2 + 0.16 * billow).alpha(opacity).bytes());
            }
        }
        Some((self.pixels.as_flattened(), span.size(), span.placed(grain, Vec2::ZERO)))
    }

    /// Whether the next picture will differ, even if nothing else does.
    pub fn is_lifting(&self) -> bool {
        self.lifting
    }
}
