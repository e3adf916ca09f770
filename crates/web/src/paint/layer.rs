//! The painted chunks of one scale, on and around the screen.

use hexfolk_view::{Area, Chunk, Climate, Colour, Detail, Frame};
use hexfolk_village::Vec2;

use super::atlas::Atlas;
use super::night::Dusk;
use super::surface::Surface;
use super::{Lens, Painted, pen};

/// The side of a chunk in device pixels. Small chunks make small pauses.
const SIDE: f32 = 256.0;
/// How many chunks one frame may make a darkened copy of.
const MOST_DARKENED: usize = 4;
/// How many canvases of replaced chunks are kept for painting on.
const MOST_SPARES: usize = 32;

pub struct Layer {
    pub atlas: Atlas,
    pub detail: Detail,
    /// That of the frame in which its first chunk was painted.
    pub climate: Option<Climate>,
    /// Where chunks are painted, which needs transparency; they are kept without it.
    easel: Surface,
    tiles: Vec<Tile>,
    spares: Vec<Surface>,
}

pub struct Tile {
    /// Its corner, in chunks.
    place: Vec2,
    fingerprint: u64,
    surface: Surface,
    /// The same, multiplied by a tint.
    darkened: Option<(Colour, Surface)>,
}

impl Layer {
    pub fn new(scale: f32, detail: Detail) -> Painted<Layer> {
        let (atlas, easel) = (Atlas::new(scale), Surface::new(Vec2::splat(SIDE))?);
        Ok(Layer { atlas, detail, climate: None, easel, tiles: Vec::new(), spares: Vec::new() })
    }

    /// Drops the chunks that are more than two from a view.
    pub fn forget_beyond(&mut self, view: Area) {
        let nearby = self.span(view).grown(2.0);
        self.tiles.retain(|tile| nearby.contains(tile.place + 0.5));
    }

    /// The chunks under an area of the stage.
    pub fn span(&self, view: Area) -> Area {
        view.placed(self.atlas.scale, Vec2::ZERO).grown(2.0).placed(1.0 / SIDE, Vec2::ZERO).whole()
    }

    fn on_stage(&self, place: Vec2) -> Area {
        unit(place).placed(SIDE / self.atlas.scale, Vec2::ZERO)
    }

    /// Rounded, so that stretched chunks meet without hairlines.
    pub fn on_screen(&self, place: Vec2, lens: Lens) -> Area {
        let area = unit(place).placed(SIDE * (lens.scale / self.atlas.scale), lens.offset);
        Area { min: area.min.round(), max: area.max.round() }
    }

    fn chunk(&self, frame: &Frame, place: Vec2) -> Chunk {
        let climate = self.climate.unwrap_or(frame.climate);
        Chunk { area: self.on_stage(place), detail: self.detail, fog: frame.shaded(), climate }
    }

    /// How much of a view is painted, in square stage units.
    pub fn cover(&self, view: Area) -> f32 {
        let parts = self.tiles.iter().filter_map(|tile| self.on_stage(tile.place).overlap(view));
        parts.map(|part| part.size().element_product()).sum()
    }

    /// The unpainted chunks of a span, those nearest its middle last.
    pub fn missing(&self, span: Area) -> Vec<Vec2> {
        let remoteness = |place: Vec2| (place + 0.5).distance_squared(span.centre());
        let mut missing: Vec<Vec2> = Vec::new();
        for place in places(span).filter(|&place| self.tile(place).is_none()) {
            let rank = missing.partition_point(|&other| remoteness(other) > remoteness(place));
            missing.insert(rank, place);
        }
        missing
    }

    fn tile(&self, place: Vec2) -> Option<&Tile> {
        self.tiles.iter().find(|tile| tile.place == place)
    }

    /// Whether a chunk has been painted, and would now look different.
    pub fn is_stale(&self, frame: &Frame, place: Vec2) -> bool {
        let now = || self.chunk(frame, place).fingerprint(frame.scene);
        self.tile(place).is_some_and(|tile| tile.fingerprint != now())
    }

    /// Paints a chunk, which does not show until it is [laid](Self::lay).
    pub fn paint(&mut self, frame: &Frame, place: Vec2) -> Painted<Tile> {
        let (chunk, easel) = (self.chunk(frame, place), &self.easel);
        self.climate = Some(chunk.climate);
        let lens = Lens { scale: self.atlas.scale, offset: -place * SIDE };
        easel.clear();
        pen::draw(easel, &chunk.sketch(frame.scene), &mut self.atlas, lens)?;
        let surface = copy_of(easel, self.spares.pop())?;
        Ok(Tile { place, fingerprint: chunk.fingerprint(frame.scene), surface, darkened: None })
    }

    pub fn lay(&mut self, tile: Tile) {
        if let Some(index) = self.tiles.iter().position(|old| old.place == tile.place) {
            self.spares.push(self.tiles.swap_remove(index).surface);
            self.spares.truncate(MOST_SPARES);
        }
        self.tiles.push(tile);
    }

    /// Returns the parts of the screen that it has drawn as by day. In a `dusk`, chunks on which
    /// nothing stirs come from darkened copies: without a GPU, darkening the whole screen costs
    /// more than drawing it.
    pub fn draw(&mut self, screen: &Surface, lens: Lens, dusk: Option<Dusk>) -> Painted<Vec<Area>> {
        let mut stirred: Vec<Vec2> = Vec::new();
        for area in dusk.iter().flat_map(|dusk| &dusk.stirred) {
            for place in places(self.span(area.grown(2.0))) {
                if !stirred.contains(&place) {
                    stirred.push(place);
                }
            }
        }
        let (tint, mut allowed, mut bright) = (dusk.map(|it| it.tint), MOST_DARKENED, Vec::new());
        // Stretching is brief, and without a GPU smoothing it would halve the frame rate.
        screen.smooth(false);
        for index in 0..self.tiles.len() {
            let to = self.on_screen(self.tiles[index].place, lens);
            let tile = &mut self.tiles[index];
            tile.darkened.take_if(|(old, _)| Some(*old) != tint);
            let Some(shown) = to.overlap(screen.area()) else { continue };
            let still = !stirred.contains(&tile.place);
            if let Some(tint) = tint.filter(|_| still && tile.darkened.is_none() && allowed > 0) {
                tile.darkened = Some((tint, darkened(&tile.surface, tint)?));
                allowed -= 1;
            }
            let dark = tile.darkened.as_ref().filter(|_| still).map(|(_, surface)| surface);
            screen.copy(dark.unwrap_or(&tile.surface), tile.surface.area(), to)?;
            bright.extend(dark.is_none().then_some(shown));
        }
        screen.smooth(true);
        Ok(bright)
    }
}

/// The corners of a span's chunks, row by row.
pub fn places(span: Area) -> impl Iterator<Item = Vec2> {
    let (min, max) = (span.min.as_ivec2(), span.max.as_ivec2());
    (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| Vec2::new(x as f32, y as f32)))
}

fn unit(corner: Vec2) -> Area {
    Area { min: corner, max: corner + 1.0 }
}

fn copy_of(source: &Surface, spare: Option<Surface>) -> Painted<Surface> {
    let surface = spare.map_or_else(|| Surface::opaque(source.size()), Ok)?;
    surface.copy(source, source.area(), source.area())?;
    Ok(surface)
}

fn darkened(source: &Surface, tint: Colour) -> Painted<Surface> {
    let surface = copy_of(source, None)?;
    surface.fill_with(tint);
    surface.multiply(&mut || {
        surface.fill_area(surface.area());
        Ok(())
    })?;
    Ok(surface)
}
