//! Sprites as pixels, painted on first use at the exact scale at which they are shown.

use std::collections::BTreeMap;

use hexfolk_view::{Area, SHADOW, Stamp};
use hexfolk_village::Vec2;
use web_sys::Path2d;

use super::surface::Surface;
use super::{Lens, Painted};

/// At this many sprites or pixels, each new one takes the place of the longest unused. Both are more than one frame uses.
const MOST_SPRITES: usize = 1600;
const MOST_PIXELS: f32 = 16e6;

/// Each sprite has a canvas of its own: adding to a shared sheet would make the browser copy the
/// whole sheet whenever a draw from it is still pending.
pub struct Atlas {
    pub scale: f32,
    /// Each with the count of `draws` at its latest.
    sprites: BTreeMap<Stamp, (Surface, u64)>,
    draws: u64,
    pixels: f32,
}

impl Atlas {
    pub fn new(scale: f32) -> Atlas {
        Atlas { scale, sprites: BTreeMap::new(), draws: 0, pixels: 0.0 }
    }

    /// Draws a stamp, or the part of it inside `window`. The anchor is snapped to the atlas's
    /// pixels, so a sprite lands on the very same pixels in a chunk and on the screen.
    pub fn draw(
        &mut self,
        onto: &Surface,
        lens: Lens,
        (stamp, at, window): (Stamp, Vec2, Option<Area>),
    ) -> Painted {
        let scale = self.scale;
        let bounds = stamp.bounds().placed(scale, Vec2::ZERO).grown(1.0).whole();
        let whole = bounds.placed(1.0, (at * scale).round());
        let window = window.map_or(whole, |area| area.placed(scale, Vec2::ZERO).grown(1.0).whole());
        let Some(part) = whole.overlap(window) else { return Ok(()) };

        if !self.sprites.contains_key(&stamp) {
            let surface = self.blank(bounds.size())?;
            paint(&surface, stamp, Lens { scale, offset: -bounds.min })?;
            self.sprites.insert(stamp, (surface, 0));
        }
        let (surface, drawn) = self.sprites.get_mut(&stamp).expect("it has been painted");
        self.draws += 1;
        *drawn = self.draws;
        let to = part.placed(lens.scale / scale, lens.offset);
        onto.copy(surface, part.placed(1.0, -whole.min), to)
    }

    /// Makes room for a sprite. A canvas is used again, since collecting thousands holds up frames.
    fn blank(&mut self, size: Vec2) -> Painted<Surface> {
        let mut spare = None;
        while self.sprites.len() >= MOST_SPRITES || self.pixels > MOST_PIXELS {
            let oldest = self.sprites.iter().min_by_key(|(_, (_, drawn))| drawn).map(|it| *it.0);
            let Some((old, _)) = oldest.and_then(|it| self.sprites.remove(&it)) else { break };
            self.pixels -= old.size().element_product();
            spare = Some(old);
        }
        self.pixels += size.element_product();
        let Some(mut surface) = spare else { return Surface::new(size) };
        surface.resize(size);
        surface.clear();
        Ok(surface)
    }
}

/// Paints a stamp from its paths, with its anchor at the lens's origin.
pub fn paint(surface: &Surface, stamp: Stamp, lens: Lens) -> Painted {
    if let Some(shadow) = stamp.shadow() {
        surface.haze(shadow.placed(lens.scale, lens.offset), SHADOW, &[(0.45, 0.3), (1.0, 0.0)])?;
    }
    surface.round_strokes();
    for shape in stamp.shapes() {
        surface.transform(stamp.stretch() * lens.scale, lens.offset)?;
        surface.context.rotate(stamp.angle().into())?;
        if let Some([a, b, c, d, e, f]) = shape.transform.map(|matrix| matrix.map(f64::from)) {
            surface.context.transform(a, b, c, d, e, f)?;
        }
        let path = Path2d::new_with_path_string(shape.path)?;
        if shape.width > 0.0 {
            surface.stroke_with(shape.colour, shape.width);
            surface.context.stroke_with_path(&path);
        } else {
            surface.fill_with(shape.colour);
            surface.context.fill_with_path_2d(&path);
        }
    }
    surface.context.reset_transform()
}
