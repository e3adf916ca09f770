//! Where the visitor is looking. Screen points and sizes are in CSS pixels.

use hexfolk_village::{Cell, Scene, Subject, Vec2};

use crate::Frame;
use crate::pursuit::Pursuit;
use crate::stage::{self, Area, Detail, HEX_WIDTH};

/// The widest a hex can be on screen.
pub(crate) const CLOSEST: f32 = 220.0;

/// A window on the map. Its middle always lies over the map, and it zooms out until the whole map
/// fits.
#[derive(Clone, Debug)]
pub struct Camera {
    /// The point of the stage in the middle of the screen.
    centre: Vec2,
    hex_width: f32,
    size: Vec2,
    /// How much panels cover on the right and at the bottom.
    inset: Vec2,
    /// The size of the map on the stage.
    extent: Vec2,
    pursuit: Pursuit,
}

impl Camera {
    /// Over the first settlement, close enough to see faces. Someone who lives alone is followed,
    /// from closer still.
    pub fn opening(scene: Scene, size: Vec2) -> Camera {
        let (extent, size) = (extent(scene), size.max(Vec2::ONE));
        let plaza = scene.settlements().next().map(|first| scene.grid().centre(first.plaza));
        let mut camera = Camera {
            centre: plaza.map_or(extent / 2.0, |plaza| stage::from_map(plaza) - Vec2::Y * 16.0),
            hex_width: (size.x / 12.0).min(size.y / 12.0).clamp(52.0, 66.0).round(),
            size,
            inset: Vec2::ZERO,
            extent,
            pursuit: Pursuit::default(),
        };
        if let Some(hermit) = Frame::hermit(scene) {
            camera.settle(stage::from_map(hermit.at()), (1.35 * camera.hex_width).round());
            camera.follow(Some(Subject::Person(hermit.id())));
        }
        camera
    }

    /// Keeps the middle of the screen where it is.
    pub fn resize(&mut self, size: Vec2) {
        self.size = size.max(Vec2::ONE);
    }

    /// Says how much panels cover, so that flying and following centre on what is left.
    pub fn set_inset(&mut self, right: f32, bottom: f32) {
        let inset = Vec2::new(right, bottom);
        if inset != self.inset {
            self.pursuit.take_off();
        }
        self.inset = inset;
    }

    /// Drags the map by a distance on screen. This ends any flight or following.
    pub fn pan(&mut self, by: Vec2) {
        if by != Vec2::ZERO {
            self.pursuit.end();
            self.settle(self.centre - by / self.scale(), self.hex_width);
        }
    }

    /// Magnifies, keeping a screen point still; while following, the subject stays still instead.
    pub fn zoom(&mut self, factor: f32, about: Vec2) {
        let about = if self.following().is_some() { self.focus() } else { about };
        let (anchor, hex_width) = (self.to_stage(about), self.allowed(self.hex_width * factor));
        self.settle(anchor - (about - self.size / 2.0) * HEX_WIDTH / hex_width, hex_width);
    }

    /// Glides to a point of the map.
    pub fn fly_to(&mut self, point: Vec2) {
        self.pursuit.fly_to(point);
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
    pub fn update(&mut self, scene: Scene, seconds: f32, reduced_motion: bool) -> bool {
        let before = self.pose();
        self.extent = extent(scene);
        let locate = |subject| scene.position(subject);
        let mut centre = self.centre;
        if let Some((target, left)) = self.pursuit.advance(seconds, reduced_motion, &locate) {
            let aim = stage::from_map(target) + (self.size / 2.0 - self.focus()) / self.scale();
            centre = aim.lerp(centre, left);
        }
        self.settle(centre, self.hex_width);
        self.pose() != before
    }

    /// Where a point of the map is on screen.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        self.project(stage::from_map(point))
    }

    /// The point of the map under a screen point.
    pub fn to_map(&self, screen: Vec2) -> Vec2 {
        stage::to_map(self.to_stage(screen))
    }

    /// Whether a point of the map is on screen and not under a panel.
    pub fn sees(&self, point: Vec2) -> bool {
        Area { min: Vec2::ZERO, max: self.size - self.inset }.contains(self.to_screen(point))
    }

    /// The map point in the middle of the screen, and the width of a hex.
    pub fn pose(&self) -> [f32; 3] {
        stage::to_map(self.centre).extend(self.hex_width).into()
    }

    /// Cuts to the nearest allowed pose. Poses come from links, so nonsense is ignored.
    pub fn set_pose(&mut self, [x, y, hex_width]: [f32; 3]) {
        self.pursuit.end();
        self.settle(stage::from_map(Vec2::new(x, y)), self.allowed(hex_width));
    }

    /// CSS pixels to a stage unit.
    pub fn scale(&self) -> f32 {
        self.hex_width / HEX_WIDTH
    }

    /// The part of the stage that is on screen.
    pub fn stage(&self) -> Area {
        Area { min: self.to_stage(Vec2::ZERO), max: self.to_stage(self.size) }
    }

    /// How much is drawn at this zoom.
    pub fn detail(&self) -> Detail {
        Detail::at(self.hex_width)
    }

    pub(crate) fn project(&self, point: Vec2) -> Vec2 {
        (point - self.centre) * self.scale() + self.size / 2.0
    }

    pub(crate) fn to_stage(&self, screen: Vec2) -> Vec2 {
        (screen - self.size / 2.0) / self.scale() + self.centre
    }

    fn focus(&self) -> Vec2 {
        focus(self.size, self.inset)
    }

    fn allowed(&self, hex_width: f32) -> f32 {
        let fitting = (self.size / self.extent).min_element() * HEX_WIDTH;
        hex_width.clamp((0.8 * fitting).min(10.0), CLOSEST)
    }

    fn settle(&mut self, centre: Vec2, hex_width: f32) {
        if centre.is_finite() && hex_width.is_finite() {
            self.hex_width = hex_width;
            // Zooming out draws the middle inward, so that the screen fills with map and not sea.
            let kept = (0.3 * self.size - self.inset) / self.scale() - 8.0 * HEX_WIDTH;
            let margin = kept.clamp(Vec2::ZERO, self.extent / 2.0);
            self.centre = centre.clamp(margin, self.extent - margin);
        }
    }
}

/// The middle of what panels leave of a screen.
pub(crate) fn focus(size: Vec2, inset: Vec2) -> Vec2 {
    (size - inset).max(size / 4.0) / 2.0
}

fn extent(scene: Scene) -> Vec2 {
    let grid = scene.grid();
    stage::from_map(grid.centre(Cell(grid.width * grid.height - 1))).max(Vec2::ONE)
}
