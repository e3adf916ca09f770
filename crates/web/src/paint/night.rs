//! Darkens a frame, except where lamps burn.

use hexfolk_view::{Area, Colour, LAMP, Lighting, Sketch};
use hexfolk_village::Vec2;

use super::surface::Surface;
use super::{Lens, Painted};

/// Screen pixels to one of the light map.
const GRAIN: f32 = 4.0;
/// On a screen of more pixels than this, the grain is too fine to need smoothing.
const DENSE: f32 = 2.5e6;
/// The side of the squares that are either lit or dark, in screen pixels.
const SQUARE: f32 = 64.0;
/// How many frames a tint must hold before it is worth keeping chunks darkened by it.
const SETTLING_FRAMES: u8 = 12;
const FALLOFF: [(f32, f32); 5] = [(0.0, 1.0), (0.25, 0.88), (0.5, 0.48), (0.75, 0.14), (1.0, 0.0)];

pub struct Night {
    /// How much of the night shows, from 0 to 1.
    pub depth: f32,
    glow: Surface,
    light_map: Surface,
    /// The latest tint, and for how many frames it has held.
    held: Option<(Colour, u8)>,
}

/// A steady light, in which ground where nothing stirs looks the same in every frame.
pub struct Dusk {
    pub tint: Colour,
    /// Where on the stage anything moves or glows.
    pub stirred: Vec<Area>,
}

impl Night {
    pub fn new() -> Painted<Night> {
        let glow = Surface::new(Vec2::splat(96.0))?;
        glow.haze(glow.area(), LAMP, &FALLOFF)?;
        Ok(Night { depth: 1.0, glow, light_map: Surface::new(Vec2::ONE)?, held: None })
    }

    /// Fades the night out while days race by, slowly enough that a short seek goes unnoticed, and
    /// back in afterwards. Returns true until it is done.
    pub fn fade(&mut self, racing: bool) -> bool {
        let before = self.depth;
        self.depth = (before + if racing { -0.02 } else { 0.15 }).clamp(0.0, 1.0);
        self.depth != before
    }

    /// None while there is no tint, or it is changing. It is asked once in each frame.
    pub fn dusk(&mut self, lighting: Option<&Lighting>, life: &Sketch) -> Option<Dusk> {
        let (last, Lighting { tint, glows, .. }) = (self.held.take(), lighting?);
        let frames = last.filter(|last| last.0 == *tint).map_or(0, |last| last.1.saturating_add(1));
        self.held = Some((*tint, frames));
        (frames >= SETTLING_FRAMES).then(|| {
            let mut stirred = life.reach();
            stirred.extend(glows.iter().map(|glow| glow.area));
            Dusk { tint: *tint, stirred }
        })
    }

    /// Darkens the parts of the screen that are still `bright`. Without a GPU, multiplying by an
    /// image costs several times more than by a colour, so the light map is used only near the lamps.
    pub fn fall(
        &mut self,
        screen: &Surface,
        lighting: &Lighting,
        lens: Lens,
        bright: &[Area],
    ) -> Painted {
        let map = &mut self.light_map;
        map.resize((screen.size() / GRAIN).ceil());
        map.fill_with(lighting.tint);
        map.fill_area(map.area());
        let mut lit = Vec::new();
        for glow in &lighting.glows {
            let area = glow.area.placed(lens.scale, lens.offset);
            map.context.set_global_alpha(glow.strength.into());
            map.copy(&self.glow, self.glow.area(), area.placed(1.0 / GRAIN, Vec2::ZERO))?;
            lit.push(area);
        }
        map.context.set_global_alpha(1.0);

        screen.fill_with(lighting.tint);
        screen.smooth(screen.size().element_product() < DENSE);
        screen.multiply(&mut || {
            for (part, is_lit) in bright.iter().flat_map(|&area| strips(area, &lit)) {
                match is_lit {
                    true => screen.copy(map, part.placed(1.0 / GRAIN, Vec2::ZERO), part)?,
                    false => screen.fill_area(part),
                }
            }
            Ok(())
        })?;
        screen.smooth(true);
        Ok(())
    }
}

/// Cuts an area into runs of squares, each of which some lamp reaches or none does.
fn strips(whole: Area, lamps: &[Area]) -> Vec<(Area, bool)> {
    let lamps = Vec::from_iter(lamps.iter().filter_map(|lamp| lamp.overlap(whole)));
    if lamps.is_empty() {
        return vec![(whole, false)];
    }
    let mut strips: Vec<(Area, bool)> = Vec::new();
    let squares = (whole.size() / SQUARE).ceil();
    for row in 0..squares.y as u32 {
        for column in 0..squares.x as u32 {
            let min = whole.min + Vec2::new(column as f32, row as f32) * SQUARE;
            let square = Area { min, max: (min + SQUARE).min(whole.max) };
            let lit = lamps.iter().any(|lamp| lamp.overlap(square).is_some());
            match strips.last_mut() {
                Some((strip, was)) if column > 0 && *was == lit => strip.max = square.max,
                _ => strips.push((square, lit)),
            }
        }
    }
    strips
}
