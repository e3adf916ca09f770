//! Everything that one picture depends on.

use std::f32::consts::TAU;

use hexfolk_village::{BuildingSight, Cell, Figure, Scene, Subject, Vec2};

use crate::hex::Block;
use crate::land::Land;
use crate::{Camera, Climate, Detail, Sketch, Tint, ambient, folk, props, stage, works};

/// Above this speed, strides and bubbles would only flicker.
const FASTEST_ANIMATED: f32 = 4.0;

/// One moment of a village as one visitor sees it. Equal frames give equal pictures.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// The village.
    pub scene: Scene<'a>,
    /// The view of it.
    pub camera: &'a Camera,
    /// The look of the land: that of the chunks on screen, which follow the scene's a little late.
    pub climate: Climate,
    /// What is ringed and tagged.
    pub selected: Option<Subject>,
    /// The person whom the caption is about, who gets a name tag.
    pub captioned: Option<u32>,
    /// The hex under the placing tool.
    pub cursor: Option<Cell>,
    /// What colours the land, if anything does.
    pub tint: Option<&'a Tint>,
    /// The hexes under the brush, or of its stroke so far.
    pub brush: &'a [u32],
    /// Whether the unexplored is shaded, or hidden from someone who is alone in a fog.
    pub fog: bool,
    /// Whether a mind's belief is shown beside the truth.
    pub belief: bool,
    /// How much of the next tick has passed, from 0 to 1, so that walkers glide.
    pub between: f32,
    /// Times real time; 0 while paused.
    pub speed: f32,
    /// How long it has been playing, at any speed. This drives smoke, waves and fire.
    pub seconds: f64,
    /// The wall clock in seconds, which paces repainting and the lifting of fog.
    pub clock: f64,
    /// Whether smoke, waves and fire stand still.
    pub reduced_motion: bool,
}

impl<'a> Frame<'a> {
    /// A picture with nothing selected and nothing stirring.
    pub fn still(scene: Scene<'a>, camera: &'a Camera) -> Self {
        Frame {
            scene,
            camera,
            climate: Climate::of(scene),
            selected: None,
            captioned: None,
            cursor: None,
            tint: None,
            brush: &[],
            fog: true,
            belief: false,
            between: 0.0,
            speed: 1.0,
            seconds: 0.0,
            clock: 0.0,
            reduced_motion: true,
        }
    }

    /// What moves, in stage units: waves, gauges, goods, people, fires, sails and smoke.
    pub fn life(&self) -> Sketch {
        let (mut sketch, land) = (Sketch::default(), self.land());
        let (buildings, near) = (self.buildings(&land), self.camera.detail() >= Detail::Village);
        works::groundworks(&mut sketch, self);
        if near {
            ambient::waves(&mut sketch, self, &land);
            buildings.iter().for_each(|building| props::gauge(&mut sketch, &land, building));
        }
        folk::gather(&mut sketch, self, &land, &buildings);
        if near {
            ambient::smoke(&mut sketch, self, &land, &buildings);
        }
        sketch
    }

    /// Whether time passes too fast for small motions to be followed.
    pub fn hurried(&self) -> bool {
        self.speed > FASTEST_ANIMATED
    }

    /// Goes from 0 to 1 every `period` seconds of play.
    pub(crate) fn cycle(&self, period: f32, offset: f32) -> f32 {
        let seconds = if self.reduced_motion { 0.0 } else { self.seconds };
        (seconds / f64::from(period) + f64::from(offset)).fract() as f32
    }

    /// Swings between -1 and 1 every `period` seconds of play.
    pub(crate) fn sway(&self, period: f32, offset: f32) -> f32 {
        libm::sinf(self.cycle(period, offset) * TAU)
    }

    pub(crate) fn land(&self) -> Land<'a> {
        Land::new(self.scene, self.climate)
    }

    /// The hexes on screen, and those close enough to reach onto it.
    pub(crate) fn block(&self) -> Block {
        Block::over(self.camera.stage()).grown(2)
    }

    pub(crate) fn buildings(&self, land: &Land<'a>) -> Vec<BuildingSight<'a>> {
        self.block().hexes().filter_map(|hex| land.building(hex)).collect()
    }

    /// The people on or near the screen, indoors or out.
    pub(crate) fn people(&self) -> std::vec::IntoIter<Figure<'a>> {
        stage::people_in(self.scene, self.camera.stage().grown(60.0)).into_iter()
    }

    /// Where a person stands on the stage, part of the way through her next step.
    pub(crate) fn feet(&self, person: &Figure) -> Vec2 {
        // The camera follows whole ticks, so whoever it follows must too, or she would tremble.
        let followed = self.camera.following() == Some(Subject::Person(person.id()));
        let stride = if followed { 0.0 } else { person.pace() * self.between };
        stage::from_map(person.at().move_towards(person.heading(), stride))
    }
}
