//! The rays and the sky of one view, which can be worked out a band of lines at a time.

use glam::Vec2;
use hexfolk_world::Globe;

use super::camera::Lens;
use super::rays::{self, Ray};
use super::sky;

#[derive(Default)]
pub(super) struct Raster {
    /// Each of these holds as many whole lines as have been worked out.
    pub rays: Vec<Ray>,
    pub sky: Vec<u32>,
    /// The sky is laid in them, and the ground is left to be shaded.
    pub pixels: Vec<[u8; 4]>,
    /// What the rays are cast through, at how many pixels and how many hexes.
    view: Option<(Lens, Vec2, usize)>,
    /// The hex that the last line began in.
    first: u32,
}

impl Raster {
    /// Works on up to `most` pixels of a view, and says whether any were lacking.
    pub fn cast(&mut self, globe: &Globe, lens: Lens, size: Vec2, density: f32, most: f32) -> bool {
        let view = Some((lens, size, globe.count()));
        let last = std::mem::replace(&mut self.view, view);
        let disc =
            |(lens, size, _): (Lens, Vec2, usize)| (lens.middle, lens.scale, lens.flat, size);
        if last.map(disc) != view.map(disc) || lens.flat && last != view {
            self.sky.clear();
            self.pixels.clear();
        }
        if last != view {
            self.rays.clear();
            self.first = 0;
        }
        if self.is_whole() {
            return false;
        }

        let (width, count) = (size.x as usize, size.x as usize * size.y as usize);
        let (traced, lit) = (self.rays.len(), self.sky.len());
        let end = count.min(traced + width * (most / size.x).ceil().min(size.y) as usize);
        if lit < end {
            self.sky.reserve_exact(count - lit);
            self.pixels.reserve_exact(count - lit);
            self.sky.resize(end, 0);
            let band = &mut self.sky[lit..];
            sky::light(&lens, density, size, lit / width, band);
            self.pixels.extend(band.iter().map(|light| (light | 0xff << 24).to_le_bytes()));
        }
        self.rays.reserve_exact(count - traced);
        self.rays.resize(end, Ray::default());
        let band = &mut self.rays[traced..];
        self.first = rays::cast(globe, &lens, width, traced / width, self.first, band);
        true
    }

    pub fn is_whole(&self) -> bool {
        self.view.is_some_and(|(_, size, _)| self.rays.len() == size.x as usize * size.y as usize)
    }
}
