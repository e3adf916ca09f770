//! The cache of painted chunks, and the budget for painting them.

use hexfolk_view::{Area, Chunk, Climate, Detail, Fingerprint, Frame, Overview};
use hexfolk_village::Vec2;

use super::atlas::Atlas;
use super::surface::Surface;
use super::{Lens, Painted, pen};

/// The side of a chunk in device pixels. Small chunks make small pauses.
const SIDE: f32 = 256.0;
/// How many missing chunks one frame may paint, for each million pixels of screen.
const CHUNKS_PER_MEGAPIXEL: f32 = 1.5;
/// How many frames the zoom must rest before chunks are painted for it.
const SETTLING_FRAMES: u8 = 4;
/// How far chunks are stretched before new ones are started in the middle of a zoom.
const MOST_STRETCH: f32 = 2.0;
/// The least time between repaints, in seconds, when some chunk has always changed: at speed, or
/// from afar.
const RESTLESS_PAUSE: f64 = 0.06;
/// How long one season takes to fade into the next, in seconds.
const FADE: f64 = 0.5;
/// Screen pixels to one of the backdrop.
const BACKDROP_GRAIN: f32 = 3.0;

/// Chunks are painted at exactly the scale on screen, so at rest they are sharp at any zoom and
/// pixel ratio. Until they are ready, the last zoom's chunks stand in, and behind those flat
/// colours.
pub struct Terrain {
    layer: Layer,
    previous: Option<Layer>,
    /// The next season's chunks, and when they began to show. Until they cover the screen they are
    /// hidden, so that it is never a patchwork.
    coming: Option<(Layer, f64)>,
    /// The seed's key and the map's size: if these change, nothing painted is any use.
    world: Option<[u32; 3]>,
    /// The latest scale, and for how many frames it has held.
    zoom: (f32, u8),
    repainted_at: f64,
    flat: Overview,
    backdrop: Surface,
    /// Where chunks are painted, which needs transparency; they are kept without it.
    easel: Surface,
}

/// The chunks of one scale on and around the screen, those painted longest ago first.
struct Layer {
    atlas: Atlas,
    detail: Detail,
    /// That of the frame in which its first chunk was painted.
    climate: Option<Climate>,
    tiles: Vec<Tile>,
}

struct Tile {
    /// Its corner, in chunks.
    place: Vec2,
    fingerprint: Fingerprint,
    surface: Surface,
}

impl Terrain {
    pub fn new() -> Painted<Terrain> {
        Ok(Terrain {
            layer: Layer::new(1.0, Detail::Village),
            previous: None,
            coming: None,
            world: None,
            zoom: (0.0, 0),
            repainted_at: 0.0,
            flat: Overview::default(),
            backdrop: Surface::new(Vec2::ONE)?,
            easel: Surface::new(Vec2::splat(SIDE))?,
        })
    }

    /// The sprites that match the chunks.
    pub fn atlas(&mut self) -> &mut Atlas {
        &mut self.layer.atlas
    }

    /// That of the chunks on screen.
    pub fn climate(&self) -> Option<Climate> {
        self.layer.climate
    }

    /// Covers the screen, and returns true if there is more to paint.
    pub fn draw(&mut self, screen: &Surface, frame: &Frame, lens: Lens) -> Painted<bool> {
        let grid = frame.scene.grid();
        let world = Some([frame.scene.key(), grid.width, grid.height]);
        let view = frame.camera.stage();
        let mut budget =
            (screen.size().element_product() / 1e6 * CHUNKS_PER_MEGAPIXEL).ceil() as usize;
        if world != self.world {
            // A first frame is worth waiting for.
            (self.world, self.previous, self.coming, budget) = (world, None, None, usize::MAX);
            self.layer = Layer::new(lens.scale, frame.camera.detail());
        }
        self.follow_zoom(frame, lens.scale);
        if self.layer.atlas.scale != lens.scale {
            // These chunks will soon be replaced.
            budget = 1;
        }

        let layer = &mut self.layer;
        layer.forget_beyond(view);
        let mut missing = layer.missing(layer.span(view));
        let mut unfinished = !missing.is_empty() || layer.atlas.scale != lens.scale;
        for place in missing.drain(missing.len().saturating_sub(budget)..).rev() {
            layer.paint(frame, place, &self.easel, None)?;
        }
        let mut fade = 0.0;
        if !unfinished {
            self.previous = None;
            fade = self.turn_season(frame)?;
            unfinished = self.coming.is_some() || self.improve(frame)?;
        }

        // Clearing tells the browser that it need not keep the last frame.
        screen.clear();
        if !missing.is_empty() {
            let gaps: Vec<_> = missing.iter().map(|&at| self.layer.on_screen(at, lens)).collect();
            self.stand_in(screen, frame, lens, &gaps)?;
        }
        self.layer.draw(screen, lens)?;
        if let Some((coming, _)) = self.coming.as_ref().filter(|_| fade > 0.0) {
            screen.context.set_global_alpha(fade);
            coming.draw(screen, lens)?;
            screen.context.set_global_alpha(1.0);
        }
        Ok(unfinished)
    }

    /// Paints a chunk of the next season, if one is due, and says how far that has faded in.
    fn turn_season(&mut self, frame: &Frame) -> Painted<f64> {
        let (layer, view) = (&mut self.layer, frame.camera.stage());
        if self.coming.is_none() && layer.climate == Some(frame.climate) {
            return Ok(0.0);
        }
        let (coming, began) = self
            .coming
            .get_or_insert_with(|| (Layer::new(layer.atlas.scale, layer.detail), f64::INFINITY));
        coming.forget_beyond(view);
        match coming.missing(coming.span(view)).pop() {
            Some(place) => coming.paint(frame, place, &self.easel, None)?,
            None => *began = began.min(frame.clock),
        }
        let shown = frame.clock - *began;
        if shown >= FADE || shown >= 0.0 && frame.reduced_motion {
            std::mem::swap(layer, coming);
            self.coming = None;
        }
        Ok((shown / FADE).max(0.0))
    }

    fn follow_zoom(&mut self, frame: &Frame, scale: f32) {
        let held = if scale == self.zoom.0 { self.zoom.1.saturating_add(1) } else { 0 };
        self.zoom = (scale, held);
        let stretch = scale / self.layer.atlas.scale;
        let strained = stretch.max(1.0 / stretch) > MOST_STRETCH;
        if stretch != 1.0 && (strained || held >= SETTLING_FRAMES) {
            let old = std::mem::replace(&mut self.layer, Layer::new(scale, frame.camera.detail()));
            self.coming = None;
            let view = frame.camera.stage();
            if self.previous.as_ref().is_none_or(|older| old.cover(view) >= older.cover(view)) {
                self.previous = Some(old);
            }
        }
    }

    /// With the screen covered, paints at most one chunk: one that has changed, or else one just
    /// off screen, ready for a pan. Returns true if there was one.
    fn improve(&mut self, frame: &Frame) -> Painted<bool> {
        let restless = frame.hurried() || self.layer.detail == Detail::Map;
        if restless && (0.0..RESTLESS_PAUSE).contains(&(frame.clock - self.repainted_at)) {
            return Ok(true);
        }
        let layer = &mut self.layer;
        let visible = layer.span(frame.camera.stage());
        let shown = |tile: &Tile| visible.contains(tile.place + 0.5);
        // A finished building outdates every chunk, but those that show it must not wait their turn.
        let near = |tile: &Tile| layer.chunk(frame, tile.place).fingerprint(frame.scene).near;
        let first = |stale: &dyn Fn(&Tile) -> bool| {
            layer.tiles.iter().position(|tile| shown(tile) && stale(tile))
        };
        let changed = first(&|tile| tile.fingerprint.near != near(tile))
            .or_else(|| first(&|tile| tile.fingerprint.far != frame.scene.land_stamp()));
        if let Some(index) = changed {
            let Tile { place, surface, .. } = layer.tiles.remove(index);
            layer.paint(frame, place, &self.easel, Some(surface))?;
        } else if let Some(place) = layer.missing(visible.grown(1.0)).pop() {
            layer.paint(frame, place, &self.easel, None)?;
        } else {
            return Ok(false);
        }
        self.repainted_at = frame.clock;
        Ok(true)
    }

    fn stand_in(&mut self, screen: &Surface, frame: &Frame, lens: Lens, gaps: &[Area]) -> Painted {
        let view = frame.camera.stage();
        let bare = self.previous.as_ref().is_none_or(|old| !old.missing(old.span(view)).is_empty());
        if bare {
            let size = (screen.size() / BACKDROP_GRAIN).ceil();
            self.backdrop.put(self.flat.ground(frame, [size.x as usize, size.y as usize]), size)?;
        }
        screen.within(gaps, &mut || {
            if bare {
                screen.enlarge(&self.backdrop)?;
            }
            self.previous.as_ref().map_or(Ok(()), |old| old.draw(screen, lens))
        })
    }
}

impl Layer {
    fn new(scale: f32, detail: Detail) -> Layer {
        Layer { atlas: Atlas::new(scale), detail, climate: None, tiles: Vec::new() }
    }

    /// Drops the chunks that are more than two from a view.
    fn forget_beyond(&mut self, view: Area) {
        let nearby = self.span(view).grown(2.0);
        self.tiles.retain(|tile| nearby.contains(tile.place + 0.5));
    }

    /// The chunks under an area of the stage.
    fn span(&self, view: Area) -> Area {
        view.placed(self.atlas.scale, Vec2::ZERO).grown(2.0).placed(1.0 / SIDE, Vec2::ZERO).whole()
    }

    fn chunk(&self, frame: &Frame, place: Vec2) -> Chunk {
        let area = unit(place).placed(SIDE / self.atlas.scale, Vec2::ZERO);
        let climate = self.climate.unwrap_or(frame.climate);
        Chunk { area, detail: self.detail, fog: frame.shaded(), climate }
    }

    /// How much of a view is painted, in square stage units.
    fn cover(&self, view: Area) -> f32 {
        let side = SIDE / self.atlas.scale;
        let areas = self.tiles.iter().map(|tile| unit(tile.place).placed(side, Vec2::ZERO));
        areas.filter_map(|area| area.overlap(view)).map(|part| part.size().element_product()).sum()
    }

    /// The unpainted chunks of a span, those nearest its middle last.
    fn missing(&self, span: Area) -> Vec<Vec2> {
        let remoteness = |place: Vec2| (place + 0.5).distance_squared(span.centre());
        let mut missing: Vec<Vec2> = Vec::new();
        for y in span.min.y as i32..span.max.y as i32 {
            for x in span.min.x as i32..span.max.x as i32 {
                let place = Vec2::new(x as f32, y as f32);
                if self.tiles.iter().all(|tile| tile.place != place) {
                    let rank = missing.partition_point(|&p| remoteness(p) > remoteness(place));
                    missing.insert(rank, place);
                }
            }
        }
        missing
    }

    fn paint(
        &mut self,
        frame: &Frame,
        place: Vec2,
        easel: &Surface,
        old: Option<Surface>,
    ) -> Painted {
        let chunk = self.chunk(frame, place);
        self.climate = Some(chunk.climate);
        let lens = Lens { scale: self.atlas.scale, offset: -place * SIDE };
        easel.clear();
        pen::draw(easel, &chunk.sketch(frame.scene), &mut self.atlas, lens)?;
        let surface = old.map_or_else(|| Surface::opaque(easel.size()), Ok)?;
        surface.copy(easel, easel.area(), easel.area())?;
        self.tiles.push(Tile { place, fingerprint: chunk.fingerprint(frame.scene), surface });
        Ok(())
    }

    /// Rounded, so that stretched chunks meet without hairlines.
    fn on_screen(&self, place: Vec2, lens: Lens) -> Area {
        let area = unit(place).placed(SIDE * (lens.scale / self.atlas.scale), lens.offset);
        Area { min: area.min.round(), max: area.max.round() }
    }

    /// Stretching is brief, and without a GPU smoothing it would halve the frame rate.
    fn draw(&self, screen: &Surface, lens: Lens) -> Painted {
        screen.smooth(false);
        for tile in &self.tiles {
            let to = self.on_screen(tile.place, lens);
            if to.overlap(screen.area()).is_some() {
                screen.copy(&tile.surface, tile.surface.area(), to)?;
            }
        }
        screen.smooth(true);
        Ok(())
    }
}

fn unit(corner: Vec2) -> Area {
    Area { min: corner, max: corner + 1.0 }
}
