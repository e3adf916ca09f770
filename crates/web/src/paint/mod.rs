//! Paints what `hexfolk_view` describes with Canvas 2D, and keeps what is worth keeping.

mod atlas;
mod bin;
mod cloud;
mod globe;
mod label;
mod layer;
mod night;
mod pen;
mod plate;
mod ration;
mod surface;
mod terrain;

use hexfolk_view::{Detail, Frame, GlobePicture, Naming, Overview, Stamp};
use hexfolk_village::{Looks, Vec2};
use wasm_bindgen::JsValue;
use web_sys::HtmlCanvasElement;

use self::atlas::Atlas;
use self::bin::Bin;
use self::cloud::Cloud;
use self::night::Night;
pub use self::plate::Plate;
use self::surface::Surface;
use self::terrain::Terrain;

/// The overview is drawn in coarser pixels on screens that have more than this many.
const MOST_OVERVIEW_PIXELS: f32 = 3.2e6;
/// The same where it stands in for a world's first chunks.
const MOST_ROUGH_PIXELS: f32 = 250e3;

type Painted<T = ()> = Result<T, JsValue>;

/// Draws frames on one canvas. All that it holds is cache, bounded by the size of that canvas.
pub struct Painter {
    screen: Surface,
    pixel_ratio: f32,
    terrain: Terrain,
    cloud: Cloud,
    night: Night,
    overview: Overview,
    /// A village's tint, and the canvas that holds it.
    wash: Option<(Overview, Surface)>,
    globe: Option<GlobePicture>,
    /// Holds the overview's or the globe's pixels while they are enlarged.
    enlarger: Surface,
    /// Sprites at the size of the controls, whatever the zoom.
    icons: Atlas,
    pub naming: Naming,
    rough: bool,
    /// Last, so that it is dropped after the surfaces.
    pub bin: Bin,
}

impl Painter {
    /// Takes over a canvas's pixels; its size on the page stays the caller's affair.
    pub fn new(canvas: HtmlCanvasElement) -> Painted<Painter> {
        Ok(Painter {
            screen: Surface::on(canvas)?,
            pixel_ratio: 1.0,
            terrain: Terrain::new()?,
            cloud: Cloud::new()?,
            night: Night::new()?,
            overview: Overview::default(),
            wash: None,
            globe: None,
            enlarger: Surface::new(Vec2::ONE)?,
            icons: Atlas::new(1.0),
            naming: Naming::default(),
            rough: true,
            bin: Bin,
        })
    }

    /// Gives the canvas one pixel for each of the device's. `size` is in CSS pixels.
    pub fn resize(&mut self, size: Vec2, pixel_ratio: f32) {
        self.screen.resize((size * pixel_ratio).round());
        if pixel_ratio != self.pixel_ratio {
            (self.pixel_ratio, self.icons) = (pixel_ratio, Atlas::new(pixel_ratio));
        }
    }

    /// Whether the picture is yet to be drawn, or only stands in for one that is on its way.
    pub fn is_rough(&self) -> bool {
        self.rough
    }

    /// Drops the ground, which the next frame must not show.
    pub fn forget(&mut self) {
        self.terrain.forget();
    }

    /// Returns true while work was put off, so that another frame would look better. How much is
    /// put off depends on how long ago the frame `began`.
    pub fn draw(&mut self, frame: &Frame, began: f64) -> Painted<bool> {
        self.globe = None;
        let climate = if frame.racing() { frame.climate.steadied() } else { frame.climate };
        let frame = &Frame { climate, ..*frame };
        let (near, lens) =
            (frame.camera.detail() != Detail::Overview, Lens::of(frame, self.pixel_ratio));
        let painting = near && self.terrain.update(frame, lens, self.screen.size(), began)?;
        self.rough = near && self.terrain.is_hidden();
        if self.rough {
            self.draw_overview(frame, MOST_ROUGH_PIXELS)?;
            return Ok(true);
        }
        let fading = self.night.fade(frame.racing());
        let unfinished = match near {
            true => self.draw_land(frame, lens)?,
            false => self.draw_overview(frame, MOST_OVERVIEW_PIXELS)?,
        };
        let css = Lens { scale: self.pixel_ratio, offset: Vec2::ZERO };
        pen::draw(&self.screen, &frame.names(&self.naming), &mut self.icons, css)?;
        pen::draw(&self.screen, &frame.overlay(), &mut self.icons, css)?;
        Ok(painting || unfinished || fading)
    }

    /// Returns true while mist is lifting.
    fn draw_land(&mut self, frame: &Frame, lens: Lens) -> Painted<bool> {
        let frame = &Frame { climate: self.terrain.climate().unwrap_or(frame.climate), ..*frame };
        // Night would falsify the colours of a tint.
        let lighting = frame.lighting(self.night.depth).filter(|_| frame.tint.is_none());
        let life = frame.life();
        let dusk = self.night.dusk(lighting.as_ref().filter(|_| !frame.veiled()), &life);
        let bright = self.terrain.draw(&self.screen, frame, lens, dusk)?;
        self.draw_tint(frame)?;
        let atlas = self.terrain.atlas();
        pen::draw(&self.screen, &life, atlas, lens)?;
        let lifting = self.cloud.draw(&self.screen, frame, lens)?;
        if let Some(lighting) = lighting {
            self.night.fall(&self.screen, &lighting, lens, &bright)?;
            pen::draw(&self.screen, &lighting.shining, atlas, lens)?;
        }
        Ok(lifting)
    }

    /// Fits a sprite, or given someone's looks her portrait, into a small canvas.
    pub fn draw_sprite(canvas: &HtmlCanvasElement, name: &str, looks: Option<Looks>) -> Painted {
        let (stamp, crop) = Stamp::picture(name, looks.as_ref());
        let surface = Surface::on(canvas.clone())?;
        let scale = (surface.size() / crop.size()).min_element();
        surface.clear();
        atlas::paint(
            &surface,
            stamp,
            Lens { scale, offset: surface.size() / 2.0 - crop.centre() * scale },
        )
    }

    /// The size of a buffer of at most so many pixels that covers the screen.
    fn buffer(&self, most: f32) -> Vec2 {
        let full = self.screen.size();
        (full / (full.x * full.y / most).sqrt().ceil()).ceil()
    }

    fn draw_tint(&mut self, frame: &Frame) -> Painted {
        let (kept, size) = (self.wash.take(), self.buffer(MOST_OVERVIEW_PIXELS));
        if frame.tint.is_none() {
            return Ok(());
        }
        let (wash, surface) = self.wash.insert(match kept {
            Some(kept) => kept,
            None => (Overview::default(), Surface::new(size)?),
        });
        if let Some(pixels) = wash.wash(frame, [size.x as usize, size.y as usize]) {
            surface.put(pixels, size)?;
        }
        self.screen.enlarge(surface)
    }

    fn draw_overview(&mut self, frame: &Frame, most_pixels: f32) -> Painted<bool> {
        let size = self.buffer(most_pixels);
        let pixels =
            self.overview.with_people(frame, [size.x as usize, size.y as usize], self.night.depth);
        if size == self.screen.size() {
            self.screen.put(pixels, size)?;
        } else {
            self.screen.clear();
            self.enlarger.put(pixels, size)?;
            self.screen.enlarge(&self.enlarger)?;
        }
        Ok(self.overview.behind(frame, self.night.depth))
    }
}

/// Takes points of a sketch to pixels of a canvas.
#[derive(Clone, Copy)]
struct Lens {
    scale: f32,
    offset: Vec2,
}

impl Lens {
    /// The offset is whole pixels, so that chunks and sprites are copied and never resampled.
    fn of(frame: &Frame, pixel_ratio: f32) -> Lens {
        let scale = frame.camera.scale() * pixel_ratio;
        Lens { scale, offset: (-frame.camera.stage().min * scale).round() }
    }

    fn place(self, point: Vec2) -> Vec2 {
        point * self.scale + self.offset
    }
}
