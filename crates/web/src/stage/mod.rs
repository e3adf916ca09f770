//! One run and the way it is being looked at. Nothing here but a command can change the run's
//! outcome.

mod frame;
mod input;
mod timeline;

use hexfolk_engine::{Link, Run, View};
use hexfolk_view::Camera;
use hexfolk_village::{Cell, Subject, Vec2, Why};
use wasm_bindgen::JsError;

pub use self::frame::Need;
pub use self::input::{Cursor, Tool};
use crate::gesture::Gesture;
use crate::host::{Host, Notice};
use crate::meter::Meter;
use crate::narrator::Narrator;
use crate::paint::Painter;
use crate::playback::Playback;

/// What a shared camera is taken to have seen, if the element has never had a size.
const UNSEEN_SIZE: Vec2 = Vec2::new(960.0, 540.0);

pub struct Stage {
    pub host: Host,
    pub run: Run,
    pub playback: Playback,
    pub camera: Camera,
    pub narrator: Narrator,
    pub meter: Option<Meter>,
    pub selected: Option<Subject>,
    pub tool: Tool,
    pub fog: bool,
    pub reduced_motion: bool,
    /// On screen, in a tab that is showing.
    pub visible: bool,
    /// Whether anything on the page would show the narrator's words.
    pub narrating: bool,
    /// The opening caption ends when the visitor first touches the map.
    taken_over: bool,
    painter: Painter,
    gesture: Gesture,
    /// The hex that a placing tool points at.
    aim: Option<Cell>,
    size: Option<Vec2>,
    /// The width on the right and the height at the bottom that panels cover.
    inset: Vec2,
    /// Whether a link or the visitor has placed the camera.
    posed: bool,
    /// Whether to bring the selection into the open once the picture is next drawn.
    reveal: bool,
    pulse: frame::Pulse,
}

impl Stage {
    pub fn new(host: Host, painter: Painter, link: &Link, play: bool) -> Result<Self, JsError> {
        let run = Self::prepare(link)?;
        let mut stage = Self {
            host,
            playback: Playback::default(),
            camera: Camera::opening(run.village().scene(), UNSEEN_SIZE),
            run,
            narrator: Narrator::default(),
            meter: None,
            selected: None,
            tool: Tool::Inspect,
            fog: true,
            reduced_motion: false,
            visible: false,
            narrating: false,
            taken_over: false,
            painter,
            gesture: Gesture::default(),
            aim: None,
            size: None,
            inset: Vec2::ZERO,
            posed: false,
            reveal: false,
            pulse: frame::Pulse::default(),
        };
        stage.begin(link, play)?;
        Ok(stage)
    }

    /// Replaces the run. If the link is refused, nothing has changed.
    pub fn open(&mut self, link: &Link, play: bool) -> Result<(), JsError> {
        self.run = Self::prepare(link)?;
        self.begin(link, play)
    }

    fn prepare(link: &Link) -> Result<Run, JsError> {
        let mut run = Run::open(link)?;
        run.head_for(link.step.unwrap_or(0))?;
        Ok(run)
    }

    fn begin(&mut self, link: &Link, play: bool) -> Result<(), JsError> {
        self.tool = Tool::Inspect;
        self.look_afresh();
        if let Some(pose) = link.view.camera {
            self.camera.set_pose(pose);
            self.posed = true;
        }
        self.select(link.view.select);
        self.reveal &= !self.posed;
        self.set_playing(play);
        self.seek(link.step.unwrap_or(0))
    }

    /// Forgets everything that pointed into the previous map.
    fn look_afresh(&mut self) {
        self.narrator = Narrator::default();
        self.aim = None;
        self.posed = false;
        self.frame_the_village();
    }

    fn frame_the_village(&mut self) {
        self.camera = Camera::opening(self.run.village().scene(), self.size.unwrap_or(UNSEEN_SIZE));
        self.camera.set_inset(self.inset.x, self.inset.y);
    }

    pub fn resize(&mut self, size: Vec2, pixel_ratio: f32) {
        self.painter.resize(size, pixel_ratio);
        if self.size.replace(size).is_none() && !self.posed {
            self.frame_the_village();
        }
        self.camera.resize(size);
    }

    pub fn set_inset(&mut self, inset: Vec2) {
        // A panel opens a moment after the selection that it shows, and may cover it.
        let link_chose_view = self.posed && !self.taken_over;
        self.reveal |= inset.cmpgt(self.inset).any() && !link_chose_view;
        self.inset = inset;
        self.camera.set_inset(inset.x, inset.y);
    }

    /// The middle of the part of the picture that no panel covers.
    fn middle(&self) -> Vec2 {
        (self.size.unwrap_or(UNSEEN_SIZE) - self.inset) / 2.0
    }

    pub fn select(&mut self, subject: Option<Subject>) {
        if self.selected != subject {
            self.selected = subject;
            self.camera.follow(None);
            self.host.tell(Notice::Select { subject });
        }
        self.reveal = subject.is_some();
    }

    /// The narrator learns of a new selection a frame late, and must not speak of the old one.
    pub fn why(&self) -> Option<&Why> {
        let fits = |why: &&Why| match self.selected {
            Some(subject) => subject == Subject::Person(why.person),
            None => !self.taken_over,
        };
        self.narrator.why().filter(fits)
    }

    pub fn link(&self, play: bool) -> Link {
        self.run.link(View { camera: Some(self.camera.pose()), select: self.selected }, play)
    }
}
