//! The world as a globe or a flat map.
//!
//! A [`GlobePicture`] holds the pixels: `rays` finds each one's hex, `ground` and `coats` colour
//! the hexes, and `sky` lights them. Names, voyages and the selection are a sketch on top.

mod camera;
mod coats;
mod ground;
mod marks;
mod names;
mod pace;
mod picture;
mod raster;
mod rays;
mod sky;
mod voyages;

use hexfolk_terms::{Instalment, Subject, Why};
use hexfolk_village::Vec2;
use hexfolk_world::Atlas;

pub use self::camera::GlobeCamera;
pub use self::picture::{GlobePicture, Pixels};
use crate::Tint;

/// One moment of a world as one visitor sees it.
#[derive(Clone, Copy)]
pub struct GlobeFrame<'a> {
    /// The world.
    pub atlas: Atlas<'a>,
    /// The view of it.
    pub camera: &'a GlobeCamera,
    /// A hex, a population or an identity.
    pub selected: Option<Subject>,
    /// What colours the hexes in place of terrain and territories.
    pub tint: Option<&'a Tint>,
    /// Whether territories, names and voyages show.
    pub peoples: bool,
    /// Deals the identities' colours, as in [`Atlas::peoples`].
    pub shuffle: u32,
    /// The hexes under the brush, or of its stroke so far.
    pub brush: &'a [u32],
    /// The selected population's last decision, whose candidates get arrows.
    pub why: Option<&'a Why>,
    /// The wall clock, by which voyages fade.
    pub seconds: f64,
    /// Whether voyages come and go without fading.
    pub reduced_motion: bool,
}

impl<'a> GlobeFrame<'a> {
    /// A picture with its peoples, nothing selected and nothing stirring.
    pub fn still(atlas: Atlas<'a>, camera: &'a GlobeCamera) -> Self {
        GlobeFrame {
            atlas,
            camera,
            selected: None,
            tint: None,
            peoples: true,
            shuffle: 0,
            brush: &[],
            why: None,
            seconds: 0.0,
            reduced_motion: true,
        }
    }

    fn on_screen(&self, cell: u32) -> Option<Vec2> {
        self.camera.to_screen(self.atlas.globe().centre(cell))
    }
}

/// The subject at a screen point: the identity whose name is there, else the population whose
/// counter is, else the hex's largest population, else the hex. Off the globe it is `None`.
#[inline(never)]
pub fn pick_on_globe(atlas: Atlas, camera: &GlobeCamera, screen: Vec2) -> Option<Subject> {
    Instalment::World.enter();
    let frame = GlobeFrame::still(atlas, camera);
    if let Some(name) = names::lay_out(&frame).iter().find(|name| name.area.contains(screen)) {
        return Some(Subject::Identity(name.people.id));
    }
    let cell = camera.cell_at(atlas, screen)?;
    let counted = marks::counters(&frame, cell)
        .into_iter()
        .find(|counter| counter.at.distance(screen) <= counter.radius + 2.0)
        .map(|counter| counter.settlers);
    let largest = || atlas.residents(cell).reduce(|a, b| if b.size > a.size { b } else { a });
    Some(counted.or_else(largest).map_or(Subject::Hex(cell), |them| Subject::Population(them.id)))
}
