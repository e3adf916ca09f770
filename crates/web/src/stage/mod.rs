//! One run and the way it is being looked at. Nothing here but a command can change the run's
//! outcome.

mod figure;
mod frame;
mod input;
mod shot;
mod still;
mod timeline;
mod twin;
mod visit;

use hexfolk_engine::{Backfill, Call, Dial, Fault, Link, Run, View};
use hexfolk_village::{Subject, Vec2, Why};
use wasm_bindgen::JsError;

pub use self::frame::Need;
use self::input::Brushing;
pub use self::input::Cursor;
use self::twin::Twin;
use self::visit::Outlook;
use crate::gesture::Gesture;
use crate::host::{Host, Notice};
use crate::lens::Lens;
use crate::meter::Meter;
use crate::narrator::Narrator;
use crate::opening::Opened;
use crate::overlay::Overlay;
use crate::paint::Painter;
use crate::playback::Playback;
use crate::tool::Tool;

/// What a shared camera is taken to have seen, if the element has never had a size.
const UNSEEN_SIZE: Vec2 = Vec2::new(960.0, 540.0);

pub struct Stage {
    pub host: Host,
    pub run: Run,
    pub twin: Option<Twin>,
    /// The step that the run was opened on.
    pub opened_on: u32,
    /// The formulas of the visitor's own charts.
    pub charts: Vec<String>,
    pub backfill: Backfill,
    /// The element's own, which outlast a run, and the link's.
    pub dials: Option<Vec<Dial>>,
    linked_dials: Vec<Dial>,
    pub playback: Playback,
    pub lens: Lens,
    pub overlay: Option<Overlay>,
    pub narrator: Narrator,
    pub meter: Option<Meter>,
    pub selected: Option<Subject>,
    pub tool: Tool,
    pub fog: bool,
    /// Whether the globe shows identities, and how their colours are dealt.
    pub peoples: bool,
    pub shuffle: u32,
    pub reduced_motion: bool,
    /// On screen, in a tab that is showing.
    pub visible: bool,
    /// Whether anything on the page would show the narrator's words.
    pub narrating: bool,
    /// The opening caption ends when the visitor first touches the map.
    taken_over: bool,
    /// A link's overlay waits for the link's step, since a command on the way may add its property.
    linked_overlay: Option<String>,
    /// A link's camera is set again once the size is known, since its limits depend on that.
    linked_pose: Option<[f32; 3]>,
    /// A link's camera and projection wait for the last change of scale on the way to its step.
    linked_lens: Option<(Option<[f32; 3]>, bool)>,
    /// The visit that the lens was made for, and how the globe was being looked at before it.
    visiting: Option<Call>,
    outlook: Option<Outlook>,
    /// Whether the selection was made for the end of the seek under way.
    selected_ahead: bool,
    painter: Painter,
    gesture: Gesture,
    brushing: Option<Brushing>,
    /// The hexes that the tool in hand would touch.
    aim: Vec<u32>,
    size: Option<Vec2>,
    pixel_ratio: f32,
    /// What panels cover on the right, less what they cover on the `left`; and below.
    inset: Vec2,
    left: f32,
    /// Whether a link or the visitor has placed the camera.
    posed: bool,
    /// Whether to bring the selection into the open once the picture is next drawn.
    reveal: bool,
    pulse: frame::Pulse,
}

impl Stage {
    pub fn new(host: Host, painter: Painter, opened: Opened) -> Result<Self, JsError> {
        let Opened { run, step, view, play } = opened;
        let mut stage = Self {
            host,
            playback: Playback::default(),
            lens: Lens::opening(run.scale(), UNSEEN_SIZE),
            overlay: None,
            run,
            twin: None,
            opened_on: 0,
            charts: Vec::new(),
            backfill: Backfill::default(),
            dials: None,
            linked_dials: Vec::new(),
            narrator: Narrator::default(),
            meter: None,
            selected: None,
            tool: Tool::Inspect,
            fog: true,
            peoples: true,
            shuffle: 0,
            reduced_motion: false,
            visible: false,
            narrating: false,
            taken_over: false,
            linked_overlay: None,
            linked_pose: None,
            linked_lens: None,
            visiting: None,
            outlook: None,
            selected_ahead: false,
            painter,
            gesture: Gesture::default(),
            brushing: None,
            aim: Vec::new(),
            size: None,
            pixel_ratio: 1.0,
            inset: Vec2::ZERO,
            left: 0.0,
            posed: false,
            reveal: false,
            pulse: frame::Pulse::default(),
        };
        stage.begin(step, view, play)?;
        Ok(stage)
    }

    /// Replaces the run.
    pub fn open(&mut self, Opened { run, step, view, play }: Opened) -> Result<(), JsError> {
        // Another scenario can have the same seed and size, which is all that the painter goes by.
        if run.scenario() != self.run.scenario() {
            self.painter.forget();
        }
        (self.run, self.twin) = (run, None);
        self.begin(step, view, play)
    }

    fn begin(&mut self, step: u32, view: View, play: bool) -> Result<(), JsError> {
        (self.opened_on, self.charts, self.linked_dials) = (step, view.charts, view.dials);
        self.tool = Tool::Inspect;
        self.overlay = None;
        (self.linked_pose, self.linked_lens) = (None, Some((view.camera, view.flat)));
        self.outlook = None;
        self.linked_overlay = view.overlay;
        (self.peoples, self.shuffle) = (true, view.shuffle);
        self.look_afresh();
        self.select(view.select);
        self.selected_ahead = true;
        self.set_playing(play);
        // A globe would otherwise stand still for the whole time of its first turn.
        if self.run.scale().world().is_some() {
            self.playback.wind_up();
        }
        self.seek(step)
    }

    /// Takes a link's camera, once the run is at the scale that the link was made at.
    fn take_linked_lens(&mut self) {
        let Some((camera, flat)) = self.linked_lens.take_if(|_| !self.run.moves_by(self.opened_on))
        else {
            return;
        };
        self.lens.set_flat(flat);
        if let Some(pose) = camera {
            self.lens.set_pose(pose);
            (self.linked_pose, self.posed, self.reveal) = (camera, true, false);
        }
    }

    /// Forgets everything that pointed into the previous map.
    fn look_afresh(&mut self) {
        self.visiting = self.run.visiting();
        self.narrator = Narrator::default();
        self.meter = self.meter.take().map(|_| Meter::new(self.run.scale().systems()));
        self.brushing = None;
        self.aim.clear();
        self.posed = false;
        self.aim_lens();
    }

    fn aim_lens(&mut self) {
        let flat = self.lens.is_flat();
        self.lens = Lens::opening(self.run.scale(), self.size.unwrap_or(UNSEEN_SIZE));
        self.lens.set_flat(flat);
        self.lens.set_inset(self.inset);
    }

    pub fn resize(&mut self, size: Vec2, pixel_ratio: f32) {
        self.painter.resize(size, pixel_ratio);
        self.pixel_ratio = pixel_ratio;
        self.twin.iter_mut().for_each(|twin| twin.resize(size, pixel_ratio));
        // Making room for a second branch may cut off the selection.
        self.reveal |= self.twin.is_some() && self.size != Some(size);
        let first = self.size.replace(size).is_none();
        if first && !self.posed {
            self.aim_lens();
        }
        self.lens.resize(size);
        if let Some(pose) = self.linked_pose.take().filter(|_| first) {
            self.lens.set_pose(pose);
        }
    }

    pub fn set_inset(&mut self, left: f32, far: Vec2) {
        // A panel opens a moment after the selection that it shows, and may cover it.
        let link_chose_view = self.posed && !self.taken_over;
        let grew = left > self.left || far.cmpgt(self.inset + Vec2::X * self.left).any();
        self.reveal |= grew && !link_chose_view;
        let inset = far - Vec2::X * left;
        (self.inset, self.left) = (inset, left);
        self.lens.set_inset(inset);
    }

    /// The middle of the part of the picture that no panel covers.
    fn middle(&self) -> Vec2 {
        (self.size.unwrap_or(UNSEEN_SIZE) - self.inset) / 2.0
    }

    pub fn select(&mut self, subject: Option<Subject>) {
        if self.selected != subject {
            self.selected = subject;
            self.lens.follow(None);
            self.host.tell(Notice::Select { subject });
        }
        self.reveal = subject.is_some();
        self.selected_ahead = self.playback.seek.is_some();
    }

    pub fn set_overlay(&mut self, formula: Option<&str>) -> Result<(), Fault> {
        self.overlay =
            formula.map(|formula| Overlay::new(self.run.scale(), formula)).transpose()?;
        self.pulse.world_changed |= self.twin.is_some();
        Ok(())
    }

    /// The narrator learns of a new selection a frame late, and must not speak of the old one.
    pub fn why(&self) -> Option<&Why> {
        let fits = |why: &&Why| match self.selected {
            Some(subject) => subject == why.subject,
            None => !self.taken_over,
        };
        self.narrator.why().filter(fits)
    }

    /// The dials that take the place of the scenario's, if any do.
    pub fn chosen_dials(&self) -> Option<&[Dial]> {
        self.dials.as_deref().or(Some(&self.linked_dials[..]).filter(|dials| !dials.is_empty()))
    }

    pub fn link(&self, play: bool) -> Link {
        self.run.link(self.view(), play)
    }

    pub fn view(&self) -> View {
        View {
            camera: Some(self.lens.pose()),
            select: self.selected,
            overlay: self.overlay.as_ref().map(|overlay| overlay.legend.name.clone()),
            flat: self.lens.is_flat(),
            shuffle: self.shuffle,
            charts: self.charts.clone(),
            dials: self.chosen_dials().unwrap_or_default().to_vec(),
        }
    }
}
