//! Where the visitor is looking on the globe. Screen points and sizes are in CSS pixels.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Mat3, Vec2, Vec3};
use hexfolk_terms::{Instalment, Subject};
use hexfolk_world::{Atlas, Globe, Point};

use crate::camera::{CLOSEST, focus};
use crate::pursuit::{Flight, Pursuit};
use crate::stage::Area;

/// A view from far away with north up, or of the equirectangular map. The same place is in the
/// middle of both.
#[derive(Clone, Debug)]
pub struct GlobeCamera {
    lens: Lens,
    size: Vec2,
    /// How much panels cover on the right and at the bottom.
    inset: Vec2,
    /// Radians between neighbouring hexes.
    spacing: f32,
    pursuit: Pursuit,
    /// The globe's slide into the room that panels leave.
    slide: Flight,
}

/// Takes directions to pixels and back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lens {
    /// The longitude and latitude that it faces, in radians.
    pub facing: Vec2,
    /// The pixel at which that place is.
    pub middle: Vec2,
    /// Pixels to a radian there, which is also the globe's radius.
    pub scale: f32,
    pub flat: bool,
    /// Columns: the directions of the screen's right, of its bottom, and of the viewer.
    pub axes: Mat3,
}

impl Lens {
    /// For pixels of which `density` fit across a CSS pixel.
    pub fn denser(self, density: f32) -> Lens {
        Lens { middle: self.middle * density, scale: self.scale * density, ..self }
    }

    /// The longitude and latitude of a pixel of the flat map, neither wrapped nor bounded.
    pub fn place(self, pixel: Vec2) -> Vec2 {
        self.facing + (pixel - self.middle) * Vec2::new(1.0, -1.0) / self.scale
    }

    fn direction(self, pixel: Vec2) -> Option<Vec3> {
        if self.flat {
            let place = self.place(pixel);
            return (place.y.abs() <= FRAC_PI_2).then(|| axes(place).z_axis);
        }
        let across = (pixel - self.middle) / self.scale;
        let depth = 1.0 - across.length_squared();
        (depth >= 0.0).then(|| self.axes * across.extend(depth.sqrt()))
    }
}

fn axes(place: Vec2) -> Mat3 {
    let ((east, near), (north, level)) = (libm::sincosf(place.x), libm::sincosf(place.y));
    Mat3::from_cols(
        Vec3::new(-east, near, 0.0),
        Vec3::new(north * near, north * east, -level),
        Vec3::new(level * near, level * east, north),
    )
}

fn place_of(point: Point) -> Vec2 {
    let [latitude, longitude] = Globe::degrees(point).map(|degrees| degrees.to_radians() as f32);
    Vec2::new(longitude, latitude)
}

/// The same longitude within half a turn of 0.
fn wrapped(place: Vec2) -> Vec2 {
    Vec2::new(place.x - TAU * (place.x / TAU).round(), place.y)
}

impl GlobeCamera {
    /// The whole globe, with the first people in view.
    #[inline(never)]
    pub fn opening(atlas: Atlas, size: Vec2) -> GlobeCamera {
        Instalment::World.enter();
        let first = atlas.peoples(0).next().map(|people| atlas.globe().centre(people.capital));
        // A little to their north, where most land is.
        let facing = first.map_or(Vec2::ZERO, place_of) + Vec2::Y * 0.25;
        let size = size.max(Vec2::ONE);
        let mut camera = GlobeCamera {
            lens: Lens { facing, middle: size / 2.0, scale: 1.0, flat: false, axes: Mat3::ZERO },
            size,
            inset: Vec2::ZERO,
            spacing: spacing(atlas),
            pursuit: Pursuit::default(),
            slide: Flight::default(),
        };
        camera.settle(facing, camera.fitting());
        camera
    }

    /// A world that just fitted still does; any other zoom, such as a link's, is kept.
    pub fn resize(&mut self, size: Vec2) {
        let fitted = self.lens.scale == self.fitting();
        self.size = size.max(Vec2::ONE);
        self.lens.middle = focus(self.size, self.inset);
        self.settle(self.lens.facing, if fitted { self.fitting() } else { self.lens.scale });
    }

    /// Says how much panels cover, so that the globe slides into what is left.
    pub fn set_inset(&mut self, right: f32, bottom: f32) {
        if Vec2::new(right, bottom) != self.inset {
            (self.inset, self.slide) = (Vec2::new(right, bottom), Flight::START);
        }
    }

    /// Drags the surface by a distance on screen. This ends any flight or following.
    pub fn pan(&mut self, by: Vec2) {
        if by != Vec2::ZERO {
            self.pursuit.end();
            self.drag(by);
        }
    }

    /// Magnifies, keeping a screen point still; while following, the subject stays still instead.
    pub fn zoom(&mut self, factor: f32, about: Vec2) {
        let anchor = self.lens.direction(about).filter(|_| self.following().is_none());
        self.settle(self.lens.facing, self.lens.scale * factor);
        let Some(anchor) = anchor else { return };
        // North stays up, so no single turn brings the point back: each drag closes most of the gap.
        let miss = |camera: &Self| camera.to_screen(anchor.into()).map(|at| about - at);
        for _ in 0..12 {
            let (Some(before), lens) = (miss(self), self.lens) else { return };
            self.drag(before);
            if miss(self).is_none_or(|after| after.length() >= before.length()) {
                self.lens = lens;
                return;
            }
        }
    }

    /// Glides to a hex.
    #[inline(never)]
    pub fn fly_to(&mut self, atlas: Atlas, cell: u32) {
        Instalment::World.enter();
        if let Some(cell) = atlas.position(Subject::Hex(cell)) {
            self.pursuit.fly_to(place_of(atlas.globe().centre(cell)));
        }
    }

    /// Glides to a subject and stays on it, or with `None` lets go.
    pub fn follow(&mut self, subject: Option<Subject>) {
        self.pursuit.follow(subject);
    }

    /// Whom it stays on.
    pub fn following(&self) -> Option<Subject> {
        self.pursuit.following()
    }

    /// Lets `seconds` pass and says whether it moved. With reduced motion, flights are cuts.
    #[inline(never)]
    pub fn update(&mut self, atlas: Atlas, seconds: f32, reduced_motion: bool) -> bool {
        Instalment::World.enter();
        let before = self.lens;
        self.spacing = spacing(atlas);
        let left = self.slide.advance(seconds, reduced_motion);
        self.lens.middle = focus(self.size, self.inset).lerp(before.middle, left);
        let locate = |subject| Some(place_of(atlas.globe().centre(atlas.position(subject)?)));
        let mut facing = before.facing;
        if let Some((target, left)) = self.pursuit.advance(seconds, reduced_motion, &locate) {
            facing = target + wrapped(facing - target) * left;
        }
        self.settle(facing, before.scale);
        self.lens != before
    }

    /// Changes between the globe and the flat map, so that all of one becomes all of the other.
    pub fn set_flat(&mut self, flat: bool) {
        if flat != self.lens.flat {
            let zoom = self.lens.scale / self.fitting();
            self.lens.flat = flat;
            self.settle(self.lens.facing, zoom * self.fitting());
        }
    }

    /// Whether it shows the flat map.
    pub fn is_flat(&self) -> bool {
        self.lens.flat
    }

    /// The hex that is drawn at a screen point.
    #[inline(never)]
    pub fn cell_at(&self, atlas: Atlas, screen: Vec2) -> Option<u32> {
        Instalment::World.enter();
        Some(atlas.globe().nearest(self.lens.direction(screen)?.into(), 0))
    }

    /// Where a direction is on screen, unless it is behind the globe.
    pub fn to_screen(&self, point: Point) -> Option<Vec2> {
        let Lens { facing, middle, scale, flat, axes } = self.lens;
        if flat {
            return Some(middle + wrapped(place_of(point) - facing) * Vec2::new(scale, -scale));
        }
        let seen = axes.transpose() * Vec3::from(point);
        (seen.z > 0.0).then(|| middle + seen.truncate() * scale)
    }

    /// Whether a direction is on screen, not under a panel and not close to the horizon.
    pub fn sees(&self, point: Point) -> bool {
        let open = Area { min: Vec2::ZERO, max: self.size - self.inset };
        (self.lens.flat || self.lens.axes.z_axis.dot(point.into()) > 0.25)
            && self.to_screen(point).is_some_and(|at| open.contains(at))
    }

    /// The longitude and latitude that it faces, in degrees, and CSS pixels to a radian.
    pub fn pose(&self) -> [f32; 3] {
        [self.lens.facing.x.to_degrees(), self.lens.facing.y.to_degrees(), self.lens.scale]
    }

    /// Cuts to the nearest allowed pose. Poses come from links, so nonsense is ignored.
    pub fn set_pose(&mut self, [longitude, latitude, scale]: [f32; 3]) {
        self.pursuit.end();
        self.settle(Vec2::new((longitude % 360.0).to_radians(), latitude.to_radians()), scale);
    }

    /// How wide a hex is in the middle of the screen.
    pub fn hex_width(&self) -> f32 {
        self.spacing * self.lens.scale
    }

    pub(super) fn lens(&self) -> Lens {
        self.lens
    }

    pub(super) fn screen(&self) -> Area {
        Area { min: Vec2::ZERO, max: self.size }
    }

    fn drag(&mut self, by: Vec2) {
        let Lens { facing, scale, flat, .. } = self.lens;
        // Parallels shorten toward the poles.
        let parallel = if flat { 1.0 } else { libm::cosf(facing.y).max(0.25) };
        self.settle(facing + Vec2::new(-by.x / parallel, by.y) / scale, scale);
    }

    /// The scale that shows the whole world.
    fn fitting(&self) -> f32 {
        if self.lens.flat { self.size.x / TAU } else { 0.46 * self.size.min_element() }
    }

    fn settle(&mut self, facing: Vec2, scale: f32) {
        if !(facing.is_finite() && scale.is_finite()) {
            return;
        }
        // The flat map is never narrower than the screen, so no place shows twice.
        let least = self.fitting() * if self.lens.flat { 1.0 } else { 0.5 };
        let scale = scale.min(CLOSEST / self.spacing).max(least);
        let margin = if self.lens.flat { self.lens.middle.y / scale } else { 0.0 };
        let furthest = (FRAC_PI_2 - margin).max(0.0);
        let facing = wrapped(Vec2::new(facing.x, facing.y.clamp(-furthest, furthest)));
        self.lens = Lens { facing, scale, axes: axes(facing), ..self.lens };
    }
}

fn spacing(atlas: Atlas) -> f32 {
    (4.0 * PI / (0.75_f32.sqrt() * atlas.globe().count() as f32)).sqrt()
}
