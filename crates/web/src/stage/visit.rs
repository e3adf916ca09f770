//! Following a run into a visit and out again, whether by a command or on the way through one.

use hexfolk_engine::Call;
use hexfolk_terms::{Instalment, Subject};
use hexfolk_world::Point;

use super::Stage;
use crate::host::Notice;
use crate::lens::Lens;
use crate::tool::Tool;

/// How the globe was being looked at, to be gone back to.
pub struct Outlook {
    pose: [f32; 3],
    flat: bool,
    peoples: bool,
    overlay: Option<String>,
}

impl Stage {
    /// Must come between any step or command and the next use of the lens or the meter.
    pub(super) fn follow_scale(&mut self) {
        if self.visiting != self.run.visiting() {
            self.change_scale();
        }
    }

    #[inline(never)]
    fn change_scale(&mut self) {
        Instalment::World.enter();
        let (left, seeking) = (self.visiting, self.playback.seek.is_some());
        let overlay = self.overlay.take().map(|overlay| overlay.legend.name);
        let dive = self.run.hosts().and_then(|hosts| self.on_screen(hosts.centre));
        if left.is_none() {
            let (pose, flat) = (self.lens.pose(), self.lens.is_flat());
            let outlook = Outlook { pose, flat, peoples: self.peoples, overlay };
            // A link that is on its way through has not looked at the globe yet.
            self.outlook = self.linked_lens.is_none().then_some(outlook);
        }
        (self.tool, self.peoples, self.taken_over) = (Tool::Inspect, true, false);
        self.look_afresh();
        let returned = left.filter(|_| self.visiting.is_none());
        let climb = returned.and_then(|call| self.look_back_at(call));
        if !self.selected_ahead {
            let subject = returned.map(|call| {
                let survivors = Subject::Population(call.population);
                self.run.hosts_for(survivors).map_or(Subject::Hex(call.cell), |_| survivors)
            });
            self.select(subject);
            self.selected_ahead = false;
        }
        let mut entries = self.run.chronicle().iter().rev();
        let outcome = entries.find(|entry| entry.kind == "return" && entry.step <= self.run.step());
        self.host.tell(Notice::Scale {
            scale: self.run.scale().key(),
            at: dive.or(climb).filter(|_| !seeking && !self.reduced_motion),
            outcome: outcome.filter(|_| !seeking).map(|entry| entry.text.clone()),
        });
        self.pulse.urgent = true;
    }

    /// Looks at the globe as before the visit, or else from over its hex, and says where that is.
    fn look_back_at(&mut self, call: Call) -> Option<[f32; 2]> {
        let centre = self.run.scale().world()?.atlas().globe().centre(call.cell);
        if let Some(Outlook { pose, flat, peoples, overlay }) = self.outlook.take() {
            self.lens.set_flat(flat);
            self.lens.set_pose(pose);
            (self.peoples, self.posed) = (peoples, true);
            // It may name a property that is not there yet, if the way out was a rewind.
            _ = self.set_overlay(overlay.as_deref());
        }
        self.on_screen(centre).or(Some(self.middle().into()))
    }

    fn on_screen(&self, point: Point) -> Option<[f32; 2]> {
        let Lens::Globe(camera) = &self.lens else { return None };
        Some(camera.to_screen(point).unwrap_or(self.middle()).into())
    }
}
