//! The stage as a figure in an article: it plays one stretch, and the text can steer it.

use hexfolk_engine::{Command, Link, Setting};
use hexfolk_terms::Subject;
use hexfolk_view::Naming;
use wasm_bindgen::JsError;

use super::Stage;
use crate::host::Notice;

impl Stage {
    /// The steps from the opening to the element's `until`, if this run has any between them.
    pub fn span(&self) -> Option<[u32; 2]> {
        self.playback.until.map(|until| [self.opened_on, until]).filter(|[from, to]| from < to)
    }

    /// Playing on from the span's end starts it again. Gives how many steps may now be taken.
    pub(super) fn steps_left_in_span(&mut self) -> u32 {
        let playing = self.playback.playing && self.playback.seek.is_none();
        match self.span().filter(|_| playing) {
            Some([from, to]) if self.run.step() == to => {
                // The opening step has been sought before, so it cannot be refused.
                _ = self.seek(from);
                0
            }
            Some([_, to]) if self.run.step() < to => to - self.run.step(),
            _ => u32::MAX,
        }
    }

    /// Pauses if playing has just reached the end of a span that does not loop.
    pub(super) fn rest_after_span(&mut self) {
        let step = self.run.step();
        if self.span().is_some_and(|[_, to]| to == step) && !self.playback.looping {
            self.set_playing(false);
            let (name, message) = (Some("until".to_owned()), String::new());
            self.host.tell(Notice::Stopped { name, step, subject: None, message });
            self.pulse.urgent = true;
        }
    }

    /// Tags on the map those who are shown beside the selection.
    pub fn name(&mut self, company: &[Subject]) {
        let person = |it: &Subject| if let Subject::Person(id) = it { Some(*id) } else { None };
        self.painter.naming = Naming::These(company.iter().filter_map(person).collect());
    }

    /// Does at this step what the parts of a link say, and leaves alone what they do not name.
    pub fn steer(&mut self, Link { settings, view, play, .. }: Link) -> Result<(), JsError> {
        for Setting { path, value } in settings {
            // A second click on the same words should not start another branch.
            if self.run.setting(&path) != Some(&value) {
                self.send(Command::Set { path, value })?;
            }
        }
        if let Some(formula) = view.overlay {
            self.set_overlay(Some(formula.as_str()).filter(|text| !text.is_empty()))?;
        }
        if view.select.is_some() {
            self.select(view.select);
        }
        if let Some(pose) = view.camera {
            self.lens.set_pose(pose);
            (self.posed, self.reveal) = (true, false);
        }
        self.set_playing(play || self.playback.playing);
        Ok(())
    }
}
