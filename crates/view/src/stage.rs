//! The stage: the map as it is drawn, in the units of the sprite sheet and squashed in height so
//! that the ground seems tilted.

use hexfolk_village::{Figure, Scene, Vec2};

/// The width of a hex on the stage. At this zoom one stage unit is one CSS pixel.
pub const HEX_WIDTH: f32 = 65.82;
/// How much shorter the ground is drawn than it is.
pub(crate) const SQUASH: f32 = 0.8;
/// The distance between rows of hexes on the stage.
pub(crate) const ROW_HEIGHT: f32 = HEX_WIDTH * SQUASH * 0.866_025_4;

const STRETCH: Vec2 = Vec2::new(HEX_WIDTH, HEX_WIDTH * SQUASH);

pub(crate) fn from_map(point: Vec2) -> Vec2 {
    point * STRETCH
}

pub(crate) fn to_map(point: Vec2) -> Vec2 {
    point / STRETCH
}

/// The people who stand in an area of the stage, indoors or out.
pub(crate) fn people_in(scene: Scene<'_>, area: Area) -> Vec<Figure<'_>> {
    scene.people_within(to_map(area.min), to_map(area.max))
}

/// The radii of a circle that lies on the ground.
pub(crate) fn flat(radius: f32) -> Vec2 {
    Vec2::new(radius, radius * SQUASH)
}

/// Eases from 0 at `low` to 1 at `high`.
pub(crate) fn smoothstep(low: f32, high: f32, x: f32) -> f32 {
    let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// How much is drawn, which depends on the width of a hex on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Under 16 px: flat colours and dots, written straight into pixels.
    Overview,
    /// Under 40 px: coasts, paths, buildings, one tree a hex, and people as dots.
    Map,
    /// Up to 100 px: every sprite.
    Village,
    /// Closer: names and need rings too.
    Portrait,
}

impl Detail {
    pub(crate) fn at(hex_width: f32) -> Detail {
        match hex_width {
            ..16.0 => Detail::Overview,
            ..40.0 => Detail::Map,
            ..=100.0 => Detail::Village,
            _ => Detail::Portrait,
        }
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Area {
    /// The width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    pub fn centre(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// The smallest area that holds both.
    pub fn union(self, other: Area) -> Area {
        Area { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What the two share, if anything.
    pub fn overlap(self, other: Area) -> Option<Area> {
        let shared = Area { min: self.min.max(other.min), max: self.max.min(other.max) };
        shared.min.cmplt(shared.max).all().then_some(shared)
    }

    /// Scaled about the origin, then moved.
    pub fn placed(self, scale: f32, offset: Vec2) -> Area {
        Area { min: self.min * scale + offset, max: self.max * scale + offset }
    }

    /// Widened to whole numbers.
    pub fn whole(self) -> Area {
        Area { min: self.min.floor(), max: self.max.ceil() }
    }

    /// Widened on every side.
    pub fn grown(self, by: f32) -> Area {
        Area { min: self.min - by, max: self.max + by }
    }

    /// Whether a point is inside or on the edge.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }
}
