//! Moving through time, and acting in it.

use hexfolk_engine::{Command, Fault, LAST_STEP, Sent};
use wasm_bindgen::JsError;

use super::Stage;
use crate::clock;
use crate::host::Notice;
use crate::narrator::Narrator;
use crate::playback::Seek;

/// Reading the clock costs about as much as a small village's step, so steps are taken in batches
/// that grow until one lasts this many milliseconds.
const BATCH_MS: f64 = 0.5;

impl Stage {
    pub fn set_playing(&mut self, playing: bool) {
        if self.playback.playing != playing {
            self.playback.playing = playing;
            self.host.tell(if playing { Notice::Play } else { Notice::Pause });
        }
    }

    /// Replaces any seek under way.
    pub fn seek(&mut self, to: u32) -> Result<(), JsError> {
        self.run.head_for(to)?;
        let began = self.playback.seek.map_or_else(clock::now, |seek| seek.began);
        self.playback.seek = Some(Seek { from: self.run.step(), to, began });
        if self.run.step() < to {
            self.host.tell(Notice::Seeking);
        }
        self.settle();
        Ok(())
    }

    /// Ends a seek wherever it has got to.
    pub fn end_seek(&mut self) {
        if self.playback.seek.take().is_some() {
            self.host.tell(Notice::Seeked { step: self.run.step() });
            self.pulse.urgent = true;
        }
    }

    pub fn send(&mut self, command: Command) -> Result<(), Fault> {
        let sent = self.run.send(command)?;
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
        Ok(())
    }

    pub fn return_to_old_future(&mut self) -> Result<(), JsError> {
        let land = |stage: &Self| {
            let scene = stage.run.village().scene();
            (scene.key(), scene.grid().width, scene.grid().height)
        };
        let before = land(self);
        let step = self.run.return_to_old_future();
        let step = step.ok_or_else(|| JsError::new("there is no old future to return to"))?;
        self.narrator = Narrator::default();
        self.seek(step)?;
        if land(self) != before {
            self.select(None);
            self.look_afresh();
        }
        Ok(())
    }

    /// Takes the steps that `seconds` call for, or as many as the budget allows, and counts them.
    pub(super) fn take_steps(&mut self, seconds: f64) -> u32 {
        let step = self.run.step();
        let due = self.playback.due(step, seconds).min(LAST_STEP - step);
        let mut now = clock::now();
        let deadline = now + self.playback.budget();
        let (mut taken, mut batch) = (0, 1);
        while taken < due && now < deadline {
            batch = batch.min(due - taken);
            match &mut self.meter {
                Some(meter) => meter.time_step(&mut self.run),
                None => self.run.advance(),
            }
            for _ in 1..batch {
                self.run.advance();
            }
            taken += batch;
            let began = std::mem::replace(&mut now, clock::now());
            batch = if now - began < BATCH_MS { batch * 2 } else { batch.div_ceil(2) };
        }
        self.settle();
        taken
    }

    /// Passes on whatever reaching this step has brought.
    fn settle(&mut self) {
        for message in self.run.take_warnings() {
            self.host.tell(Notice::Warning { message });
        }
        let step = self.run.step();
        if self.playback.seek.is_some_and(|seek| seek.to == step) {
            self.end_seek();
        }
        if step == LAST_STEP && self.playback.playing {
            self.set_playing(false);
            let message = format!("A run ends at step {LAST_STEP}, and this one has got there.");
            self.host.tell(Notice::Stopped { message });
            self.pulse.urgent = true;
        }
    }
}
