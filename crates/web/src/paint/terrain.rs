//! Which chunks are painted next, and what shows until they are.

use std::mem::{replace, swap};

use hexfolk_view::{Area, Climate, Detail, Frame, Overview};
use hexfolk_village::Vec2;

use super::atlas::Atlas;
use super::layer::{Layer, Tile, places};
use super::night::Dusk;
use super::ration::Ration;
use super::surface::Surface;
use super::{Lens, Painted};

/// How many frames the zoom must rest before chunks are painted for it.
const SETTLING_FRAMES: u8 = 4;
/// How far chunks are stretched before new ones are started in the middle of a zoom.
const MOST_STRETCH: f32 = 2.0;
/// How many chunks a frame looks over for changes, unless all is at rest.
const MOST_CHECKS: usize = 8;
/// How long a repainted chunk waits for the others that have changed, or a world's first for the
/// rest, in seconds.
const LONGEST_HOLD: f64 = 0.6;
/// More ticks than this between two frames are a leap in time.
const LEAP: u32 = 200;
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
    round: Round,
    /// The seed's key and the map's size: if these change, nothing painted is any use.
    world: Option<[u32; 3]>,
    /// When that world's first chunk was painted, until they cover the screen.
    hidden: Option<f64>,
    /// The latest scale, and for how many frames it has held.
    zoom: (f32, u8),
    /// What the last frame saw.
    view: Option<Area>,
    tick: u32,
    ration: Ration,
    flat: Overview,
    backdrop: Surface,
}

/// One look over the chunks on screen. Those that have changed are laid together at its end, since
/// one by one they would show their edges.
#[derive(Default)]
struct Round {
    unchecked: Vec<Vec2>,
    repainted: Vec<Tile>,
    /// When the first of those was.
    since: f64,
    /// Whether time has leapt since one last found little, so that most chunks may be far behind.
    overdue: bool,
}

impl Terrain {
    pub fn new() -> Painted<Terrain> {
        Ok(Terrain {
            layer: Layer::new(1.0, Detail::Village)?,
            previous: None,
            coming: None,
            round: Round::default(),
            world: None,
            hidden: None,
            zoom: (0.0, 0),
            view: None,
            tick: 0,
            ration: Ration::default(),
            flat: Overview::default(),
            backdrop: Surface::new(Vec2::ONE)?,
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

    /// Whether too little of a new world is painted for any of it to be drawn.
    pub fn is_hidden(&self) -> bool {
        self.hidden.is_some()
    }

    /// Takes the next frame for one of another world.
    pub fn forget(&mut self) {
        self.world = None;
    }

    /// Paints what a frame that `began` then has time for, and returns true if there may be more.
    pub fn update(&mut self, frame: &Frame, lens: Lens, screen: Vec2, began: f64) -> Painted<bool> {
        let (grid, view) = (frame.scene.grid(), frame.camera.stage());
        let world = Some([frame.scene.key(), grid.width, grid.height]);
        if replace(&mut self.world, world) != world {
            self.replace_layer(Layer::new(lens.scale, frame.camera.detail())?);
            (self.previous, self.view, self.hidden) = (None, None, Some(frame.clock));
            // This frame has the stand-in to paint.
            return Ok(true);
        }
        self.follow_zoom(frame, lens.scale)?;
        self.layer.forget_beyond(view);
        let mut missing = self.layer.missing(self.layer.span(view));
        // The frame that first shows them has the people's sprites to paint, and so no chunks.
        let due = |since: &mut f64| missing.is_empty() || frame.clock - *since > LONGEST_HOLD;
        if self.hidden.take_if(due).is_some() {
            return Ok(true);
        }
        let steady = self.view.replace(view).is_some_and(|last| last == view || self.is_hidden());
        let at_rest = steady && frame.speed == 0.0;
        let tick = frame.scene.tick();
        let leapt = replace(&mut self.tick, tick).abs_diff(tick) > LEAP;
        self.round.overdue |= leapt;
        let behind = self.round.overdue && !frame.racing() || !missing.is_empty();
        // The frame of a leap has much else to do, and in a scrub the next would undo its work.
        let hasty = (at_rest || steady && behind) && !(leapt && missing.is_empty());
        self.ration.renew(began, screen.element_product(), frame.speed, hasty);
        while let Some(place) = missing.pop_if(|_| self.ration.allows(true)) {
            fill(&mut self.layer, &mut self.ration, frame, place)?;
        }
        if !missing.is_empty() || self.layer.atlas.scale != lens.scale {
            return Ok(true);
        }
        self.previous = None;
        Ok(self.turn_season(frame)? || self.refresh(frame, at_rest)? | self.look_ahead(frame)?)
    }

    /// Covers the screen, and returns the parts of it that are as by day.
    pub fn draw(
        &mut self,
        screen: &Surface,
        frame: &Frame,
        lens: Lens,
        dusk: Option<Dusk>,
    ) -> Painted<Vec<Area>> {
        // Clearing tells the browser that it need not keep the last frame.
        screen.clear();
        let missing = self.layer.missing(self.layer.span(frame.camera.stage()));
        let gaps = Vec::from_iter(missing.iter().map(|&at| self.layer.on_screen(at, lens)));
        if !gaps.is_empty() {
            self.stand_in(screen, frame, lens, &gaps)?;
        }
        let fade = self.coming.as_ref().map_or(0.0, |(_, began)| (frame.clock - began) / FADE);
        let mut bright = self.layer.draw(screen, lens, dusk.filter(|_| fade <= 0.0))?;
        if let Some((coming, _)) = self.coming.as_mut().filter(|_| fade > 0.0) {
            screen.context.set_global_alpha(fade);
            coming.draw(screen, lens, None)?;
            screen.context.set_global_alpha(1.0);
        }
        bright.extend(gaps.iter().filter_map(|gap| gap.overlap(screen.area())));
        Ok(bright)
    }

    /// Gives back the old one.
    fn replace_layer(&mut self, layer: Layer) -> Layer {
        (self.coming, self.round) = (None, Round::default());
        replace(&mut self.layer, layer)
    }

    fn follow_zoom(&mut self, frame: &Frame, scale: f32) -> Painted {
        let held = if scale == self.zoom.0 { self.zoom.1.saturating_add(1) } else { 0 };
        self.zoom = (scale, held);
        let stretch = scale / self.layer.atlas.scale;
        let strained = stretch.max(1.0 / stretch) > MOST_STRETCH;
        if stretch != 1.0 && (strained || held >= SETTLING_FRAMES) {
            let old = self.replace_layer(Layer::new(scale, frame.camera.detail())?);
            let view = frame.camera.stage();
            if self.previous.as_ref().is_none_or(|older| old.cover(view) >= older.cover(view)) {
                self.previous = Some(old);
            }
        }
        Ok(())
    }

    /// Works on the next season's chunks, if it is due. Returns true until they have faded in.
    fn turn_season(&mut self, frame: &Frame) -> Painted<bool> {
        let (layer, view) = (&self.layer, frame.camera.stage());
        let (mut coming, mut began) = match self.coming.take() {
            Some(coming) => coming,
            None if layer.climate == Some(frame.climate) => return Ok(false),
            None => (Layer::new(layer.atlas.scale, layer.detail)?, f64::INFINITY),
        };
        coming.forget_beyond(view);
        let mut missing = coming.missing(coming.span(view));
        // Most sprites are the same in every season, so the atlas is lent, and at last handed on.
        swap(&mut coming.atlas, &mut self.layer.atlas);
        while let Some(place) = missing.pop_if(|_| self.ration.allows(false)) {
            fill(&mut coming, &mut self.ration, frame, place)?;
        }
        if missing.is_empty() {
            began = began.min(frame.clock);
        }
        let shown = frame.clock - began;
        if missing.is_empty() && (shown >= FADE || frame.reduced_motion) {
            self.replace_layer(coming);
        } else {
            swap(&mut coming.atlas, &mut self.layer.atlas);
            self.coming = Some((coming, began));
        }
        Ok(true)
    }

    /// Carries on the round. Returns false only if all of one has just found nothing changed.
    fn refresh(&mut self, frame: &Frame, at_rest: bool) -> Painted<bool> {
        let (layer, round) = (&mut self.layer, &mut self.round);
        let mut clean = round.unchecked.is_empty();
        if clean {
            round.unchecked.extend(places(layer.span(frame.camera.stage())));
        }
        for _ in 0..if at_rest { usize::MAX } else { MOST_CHECKS } {
            let Some(&place) = round.unchecked.last() else { break };
            if layer.is_stale(frame, place) {
                clean = false;
                if !self.ration.allows(false) {
                    break;
                }
                if round.repainted.is_empty() {
                    round.since = frame.clock;
                }
                round.repainted.push(self.ration.spend(|| layer.paint(frame, place))?);
            }
            round.unchecked.pop();
        }
        if round.unchecked.is_empty() && round.repainted.len() < MOST_CHECKS {
            round.overdue = false;
        }
        if round.unchecked.is_empty() || frame.clock - round.since > LONGEST_HOLD {
            round.repainted.drain(..).for_each(|tile| layer.lay(tile));
        }
        Ok(!clean || !round.unchecked.is_empty())
    }

    /// Paints a chunk just off screen, ready for a pan. Returns true if any was lacking.
    fn look_ahead(&mut self, frame: &Frame) -> Painted<bool> {
        let next = self.layer.missing(self.layer.span(frame.camera.stage()).grown(1.0)).pop();
        if let Some(place) = next.filter(|_| self.ration.allows(false)) {
            fill(&mut self.layer, &mut self.ration, frame, place)?;
        }
        Ok(next.is_some())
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
            self.previous.as_mut().map_or(Ok(()), |old| old.draw(screen, lens, None).map(drop))
        })
    }
}

/// Paints a missing chunk and shows it at once.
fn fill(layer: &mut Layer, ration: &mut Ration, frame: &Frame, place: Vec2) -> Painted {
    ration.spend(|| layer.paint(frame, place)).map(|tile| layer.lay(tile))
}
