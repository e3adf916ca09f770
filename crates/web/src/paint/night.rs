//! Darkens a frame, except where lamps burn.

use hexfolk_view::{Area, LAMP, Lighting};
use hexfolk_village::Vec2;

use super::surface::Surface;
use super::{Lens, Painted};

/// Screen pixels to one of the light map.
const GRAIN: f32 = 4.0;
/// On a screen of more pixels than this, the grain is too fine to need smoothing.
const DENSE: f32 = 2.5e6;
const FALLOFF: [(f32, f32); 5] = [(0.0, 1.0), (0.25, 0.88), (0.5, 0.48), (0.75, 0.14), (1.0, 0.0)];

pub struct Night {
    /// How much of the night shows, from 0 to 1.
    pub depth: f32,
    glow: Surface,
    light_map: Surface,
}

impl Night {
    pub fn new() -> Painted<Night> {
        let glow = Surface::new(Vec2::splat(96.0))?;
        glow.haze(glow.area(), LAMP, &FALLOFF)?;
        Ok(Night { depth: 1.0, glow, light_map: Surface::new(Vec2::ONE)? })
    }

    /// Fades the night out while days race by, slowly enough that a short seek goes unnoticed, and
    /// back in afterwards. Returns true until it is done.
    pub fn fade(&mut self, racing: bool) -> bool {
        let before = self.depth;
        self.depth = (before + if racing { -0.02 } else { 0.15 }).clamp(0.0, 1.0);
        self.depth != before
    }

    /// Without a GPU, multiplying by an image costs several times more than by a colour, so the
    /// light map covers only the lamps' bounding box.
    pub fn fall(&mut self, screen: &Surface, lighting: &Lighting, lens: Lens) -> Painted {
        let map = &mut self.light_map;
        map.resize((screen.size() / GRAIN).ceil());
        map.fill_with(lighting.tint);
        map.fill_area(map.area());
        let mut lit: Option<Area> = None;
        for glow in &lighting.glows {
            let area = glow.area.placed(lens.scale / GRAIN, lens.offset / GRAIN);
            map.context.set_global_alpha(glow.strength.into());
            map.copy(&self.glow, self.glow.area(), area)?;
            lit = Some(lit.map_or(area, |lit| lit.union(area)));
        }
        map.context.set_global_alpha(1.0);

        screen.context.set_global_composite_operation("multiply")?;
        screen.fill_with(lighting.tint);
        match lit.and_then(|lit| lit.whole().overlap(map.area())) {
            None => screen.fill_area(screen.area()),
            Some(part) => {
                let (inner, far) = (part.placed(GRAIN, Vec2::ZERO), map.size() * GRAIN);
                screen.smooth(screen.size().element_product() < DENSE);
                screen.copy(map, part, inner)?;
                screen.smooth(true);
                let (min, max) = (inner.min, inner.max);
                for [left, top, right, bottom] in [
                    [0.0, 0.0, far.x, min.y],
                    [0.0, min.y, min.x, max.y],
                    [max.x, min.y, far.x, max.y],
                    [0.0, max.y, far.x, far.y],
                ] {
                    let (min, max) = (Vec2::new(left, top), Vec2::new(right, bottom));
                    screen.fill_area(Area { min, max });
                }
            }
        }
        screen.context.set_global_composite_operation("source-over")
    }
}
