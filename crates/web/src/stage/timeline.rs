//! Moving through time, and acting in it.

use std::iter::once;

use hexfolk_engine::{Command, Fault, LAST_STEP, Scale, Sent};
use hexfolk_terms::Stopped;
use wasm_bindgen::JsError;

use super::Stage;
use crate::host::Notice;
use crate::narrator::Narrator;
use crate::playback::Seek;
use crate::{clock, founding};

/// Reading the clock costs about as much as a small village's step, so steps are taken in batches
/// that grow until one lasts this many milliseconds.
const BATCH_MS: f64 = 0.5;

/// Milliseconds that a frame spends on the hash of a link that has been reached.
const CHECKING: f64 = 4.0;

impl Stage {
    pub fn set_playing(&mut self, playing: bool) {
        if self.playback.playing != playing {
            self.playback.playing = playing;
            self.host.tell(if playing { Notice::Play } else { Notice::Pause });
        }
    }

    /// Replaces any seek under way.
    pub fn seek(&mut self, to: u32) -> Result<(), JsError> {
        let now = clock::now();
        self.run.head_for(to)?;
        self.playback.jumping += clock::now() - now;
        let began = self.playback.seek.map_or(now, |seek| seek.began);
        self.playback.seek = Some(Seek { from: self.run.step(), to, began, blind: false });
        if self.run.step() < to {
            self.host.tell(Notice::Seeking);
        }
        self.settle();
        Ok(())
    }

    /// Ends a seek wherever it has got to.
    pub fn end_seek(&mut self) {
        if self.playback.seek.take().is_some() {
            self.warn();
            (self.linked_lens, self.selected_ahead) = (None, false);
            if let Some(formula) = self.linked_overlay.take()
                && let Err(fault) = self.set_overlay(Some(&formula))
            {
                let message = fault.within("the link's `overlay`").to_string();
                self.host.tell(Notice::Warning { message });
            }
            self.host.tell(Notice::Seeked { step: self.run.step() });
            self.pulse.urgent = true;
        }
    }

    pub fn send(&mut self, command: Command) -> Result<(), Fault> {
        self.run.send(command).map(|sent| self.follow_up(sent))
    }

    pub fn redo(&mut self) -> Result<(), Fault> {
        self.run.redo().map(|sent| self.follow_up(sent))
    }

    /// Takes back the latest command, and pauses at its step.
    pub fn undo(&mut self) -> Result<(), JsError> {
        let horizon = self.run.horizon();
        let step = self.run.undo().ok_or_else(|| JsError::new("there is nothing to undo"))?;
        self.narrator = Narrator::default();
        self.set_playing(false);
        if step < horizon {
            self.host.tell(Notice::Branched);
        }
        self.seek(step)
    }

    fn follow_up(&mut self, sent: Sent) {
        self.end_seek();
        match sent {
            Sent::Applied => {}
            Sent::Branched => {
                self.narrator = Narrator::default();
                self.host.tell(Notice::Branched);
            }
            Sent::Restarted => {
                self.select(None);
                self.look_afresh();
                self.host.tell(Notice::Restarted);
            }
        }
        self.settle();
    }

    /// Goes over to a branch. If it was the one beside this, this is then beside it.
    pub fn switch_to(&mut self, id: u32) -> Result<(), JsError> {
        if self.twin.as_ref().is_some_and(|twin| twin.run.branch() == id) {
            return self.trade_places();
        }
        let before = self.land();
        let step = self.run.switch_to(id)?;
        self.narrator = Narrator::default();
        if self.land() != before {
            self.select(None);
            self.look_afresh();
        }
        self.seek(step.max(self.run.first_step()))
    }

    /// The camera and the selection stay, to watch the same place again.
    pub fn run_again(&mut self) -> Result<(), JsError> {
        self.run.run_again()?;
        self.narrator = Narrator::default();
        let visiting = self.run.visiting().is_some();
        self.host.tell(if visiting { Notice::Branched } else { Notice::Restarted });
        self.set_playing(true);
        self.seek(self.run.step())
    }

    /// The size of the map or the globe.
    fn land(&self) -> [u32; 2] {
        match self.run.scale() {
            Scale::Village(village) => {
                [village.scene().grid().width, village.scene().grid().height]
            }
            Scale::World(world) => [0, world.atlas().globe().resolution()],
        }
    }

    /// Brings any second branch to this one's step, if there is time. Until it is there, this one waits.
    fn wait_for_twin(&mut self, deadline: f64) -> bool {
        let Some(twin) = self.twin.as_mut().filter(|twin| twin.lags(self.run.step())) else {
            return true;
        };
        self.pulse.world_changed = true;
        twin.catch_up(self.run.step(), deadline)
    }

    /// Works on any long step that comes next in either branch, and says whether none is left.
    fn foresee(&mut self, deadline: f64) -> bool {
        let twin = self.twin.as_mut().map(|twin| &mut twin.run);
        once(&mut self.run).chain(twin).all(|run| run.foresee(&mut || clock::now() < deadline))
    }

    /// Takes the steps that `seconds` call for, or as many as fit in `budget` milliseconds, and
    /// counts them.
    pub(super) fn take_steps(&mut self, seconds: f64, budget: f64) -> u32 {
        // A village that is being founded for a visit is of this very turn.
        if founding::under_way() && self.run.scale().world().is_some() {
            return 0;
        }
        let left = self.steps_left_in_span();
        let step = self.run.step();
        let normal = seconds * f64::from(self.run.scale().steps_per_second());
        let due = self.playback.due(step, normal).min(LAST_STEP - step).min(left);
        let mut now = clock::now();
        let deadline = now + budget - std::mem::take(&mut self.playback.jumping).min(budget / 2.0);
        let (mut batch, mut cost) = (1, 0.0);
        let ready = self.wait_for_twin(deadline) && due > 0 && self.foresee(deadline);
        // A batch is begun only if most of it should fit.
        while ready && self.run.step() < step + due && now + cost / 2.0 < deadline {
            let stopped = self.take_batch(batch.min(step + due - self.run.step()));
            self.follow_scale();
            self.wait_for_twin(f64::INFINITY);
            if let Some(stopped) = stopped {
                self.halt(stopped);
                break;
            }
            let began = std::mem::replace(&mut now, clock::now());
            cost = now - began;
            batch = if cost < BATCH_MS { batch * 2 } else { batch.div_ceil(2) };
        }
        if due > 0 || self.playback.seek.is_some() {
            self.settle();
        }
        if due > 0 && due == left {
            self.rest_after_span();
        }
        self.run.step() - step
    }

    /// Ends early at a stop point, which a seek passes by. Only the first step is timed.
    fn take_batch(&mut self, steps: u32) -> Option<Stopped> {
        let (run, seeking) = (&mut self.run, self.playback.seek.is_some());
        let mut step = |lap: &mut dyn FnMut(usize)| {
            if seeking {
                run.advance_timed(lap);
                return None;
            }
            run.play(lap)
        };
        (0..steps).find_map(|index| match &mut self.meter {
            Some(meter) if index == 0 => meter.time(&mut step),
            _ => step(&mut |_| {}),
        })
    }

    fn halt(&mut self, Stopped { name, step, subject, message }: Stopped) {
        self.set_playing(false);
        self.select(subject.or(self.selected));
        self.host.tell(Notice::Stopped { name: Some(name), step, subject, message });
        self.pulse.urgent = true;
    }

    fn warn(&mut self) {
        for message in self.run.take_warnings() {
            self.host.tell(Notice::Warning { message });
        }
    }

    /// Passes on whatever reaching this step has brought.
    fn settle(&mut self) {
        self.follow_scale();
        self.take_linked_lens();
        self.pulse.world_changed = true;
        // A seek to a link's step lasts until its hash has been checked.
        if self.playback.seek.is_some() && !self.run.check_stamp(&mut clock::within(CHECKING)) {
            return;
        }
        self.warn();
        let step = self.run.step();
        if self.playback.seek.is_some_and(|seek| seek.to == step) {
            self.end_seek();
        }
        if step == LAST_STEP && self.playback.playing {
            self.set_playing(false);
            let message = format!("A run ends at step {LAST_STEP}, and this one has got there.");
            self.host.tell(Notice::Stopped { name: None, step, subject: None, message });
            self.pulse.urgent = true;
        }
    }
}
