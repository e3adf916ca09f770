//! The camera of either scale, behind the verbs that the stage needs. Places are in CSS px.

use hexfolk_engine::Scale;
use hexfolk_terms::Subject;
use hexfolk_view::{Camera, GlobeCamera};
use hexfolk_village::Vec2;

/// Always of the same scale as the run that it looks at.
pub enum Lens {
    Map(Camera),
    Globe(GlobeCamera),
}

macro_rules! either {
    ($lens:expr, $camera:ident => $body:expr) => {
        match $lens {
            Lens::Map($camera) => $body,
            Lens::Globe($camera) => $body,
        }
    };
}

/// Gives each camera what its scale shows.
macro_rules! paired {
    ($lens:expr, $scale:expr, $camera:ident, $scene:ident => $map:expr, $atlas:ident => $globe:expr) => {
        match ($lens, $scale) {
            (Lens::Map($camera), Scale::Village(village)) => {
                let $scene = village.scene();
                $map
            }
            (Lens::Globe($camera), Scale::World(world)) => {
                let $atlas = world.atlas();
                $globe
            }
            _ => unreachable!("a new run gets a new lens"),
        }
    };
}
pub(crate) use paired;

impl Lens {
    pub fn opening(scale: &Scale, size: Vec2) -> Self {
        match scale {
            Scale::Village(village) => Self::Map(Camera::opening(village.scene(), size)),
            Scale::World(world) => Self::Globe(GlobeCamera::opening(world.atlas(), size)),
        }
    }

    pub fn resize(&mut self, size: Vec2) {
        either!(self, camera => camera.resize(size));
    }

    pub fn set_inset(&mut self, inset: Vec2) {
        either!(self, camera => camera.set_inset(inset.x, inset.y));
    }

    pub fn pan(&mut self, by: Vec2) {
        either!(self, camera => camera.pan(by));
    }

    pub fn zoom(&mut self, factor: f32, about: Vec2) {
        either!(self, camera => camera.zoom(factor, about));
    }

    pub fn follow(&mut self, subject: Option<Subject>) {
        either!(self, camera => camera.follow(subject));
    }

    pub fn following(&self) -> bool {
        either!(self, camera => camera.following().is_some())
    }

    pub fn pose(&self) -> [f32; 3] {
        either!(self, camera => camera.pose())
    }

    pub fn set_pose(&mut self, pose: [f32; 3]) {
        either!(self, camera => camera.set_pose(pose));
    }

    pub fn is_flat(&self) -> bool {
        matches!(self, Self::Globe(camera) if camera.is_flat())
    }

    /// A village has only the one projection.
    pub fn set_flat(&mut self, flat: bool) {
        if let Self::Globe(camera) = self {
            camera.set_flat(flat);
        }
    }

    /// Says whether the camera moved.
    pub fn update(&mut self, scale: &Scale, seconds: f32, reduced_motion: bool) -> bool {
        paired!(self, scale, camera,
            scene => camera.update(scene, seconds, reduced_motion),
            atlas => camera.update(atlas, seconds, reduced_motion))
    }

    pub fn pick(&self, scale: &Scale, at: Vec2, touch: bool) -> Option<Subject> {
        paired!(self, scale, camera,
            scene => hexfolk_view::pick(scene, camera, at, touch),
            atlas => hexfolk_view::pick_on_globe(atlas, camera, at))
    }

    pub fn cell_at(&self, scale: &Scale, at: Vec2) -> Option<u32> {
        paired!(self, scale, camera,
            scene => scene.grid().cell_at(camera.to_map(at)).map(|cell| cell.0),
            atlas => camera.cell_at(atlas, at))
    }

    /// Where a subject is on screen, unless it is gone or behind the globe.
    pub fn place_of(&self, scale: &Scale, subject: Subject) -> Option<Vec2> {
        paired!(self, scale, camera,
            scene => Some(camera.to_screen(scene.position(subject)?)),
            atlas => camera.to_screen(atlas.globe().centre(atlas.position(subject)?)))
    }

    pub fn fly_to(&mut self, scale: &Scale, subject: Subject) {
        paired!(self, scale, camera,
            scene => scene.position(subject).into_iter().for_each(|point| camera.fly_to(point)),
            atlas => atlas.position(subject).into_iter().for_each(|cell| camera.fly_to(atlas, cell)));
    }
}
