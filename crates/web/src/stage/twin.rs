//! A second branch, played beside the first on one clock and through one camera.

use std::mem::{discriminant, take};

use hexfolk_engine::{Backfill, Call, Run};
use hexfolk_god::SMALL_WORK;
use hexfolk_village::Vec2;
use wasm_bindgen::{JsError, JsValue};
use web_sys::HtmlCanvasElement;

use super::shot::Shot;
use super::{Stage, UNSEEN_SIZE};
use crate::clock;
use crate::lens::Lens;
use crate::overlay::Overlay;
use crate::paint::Painter;

/// Hashes that each take more milliseconds than this are compared only while the world rests,
/// in frames of their own.
const LONGEST_HASH: f64 = 4.0;

pub struct Twin {
    pub run: Run,
    pub backfill: Backfill,
    pub(super) overlay: Option<Overlay>,
    painter: Painter,
    lens: Lens,
    /// The visit that the lens was made for.
    visiting: Option<Call>,
    /// The milliseconds that the latest hash took.
    cost: f64,
    /// Whether the next frame is for a hash.
    hash_due: bool,
}

impl Twin {
    /// Whether it has yet to reach a step. One before its first is as near as it gets.
    pub fn lags(&self, step: u32) -> bool {
        self.run.step() != step.max(self.run.first_step())
    }

    /// Heads for `step` until the clock reaches `deadline`, and says whether it got there.
    pub fn catch_up(&mut self, step: u32, deadline: f64) -> bool {
        let goal = step.max(self.run.first_step());
        self.run.head_for(goal).expect("the other branch has got there");
        let batch = (2_000 / self.run.scale().work()).max(1);
        while self.lags(step) && self.run.foresee(&mut || clock::now() < deadline) {
            (0..batch.min(goal - self.run.step())).for_each(|_| self.run.advance());
            if clock::now() >= deadline {
                break;
            }
        }
        !self.lags(step)
    }

    fn look_afresh(&mut self, size: Vec2) {
        (self.visiting, self.overlay) = (self.run.visiting(), None);
        self.lens = Lens::opening(self.run.scale(), size);
    }

    pub fn resize(&mut self, size: Vec2, pixel_ratio: f32) {
        self.painter.resize(size, pixel_ratio);
        self.lens.resize(size);
    }
}

impl Stage {
    /// Shows a branch on a second canvas of the same size.
    pub fn compare(&mut self, branch: u32, canvas: HtmlCanvasElement) -> Result<(), JsValue> {
        let (run, size) = (
            self.run.open_branch(branch).map_err(JsError::from)?,
            self.size.unwrap_or(UNSEEN_SIZE),
        );
        let (lens, painter) = (Lens::opening(run.scale(), size), Painter::new(canvas)?);
        let (visiting, backfill) = (run.visiting(), Backfill::default());
        self.twin
            .insert(Twin {
                run,
                backfill,
                overlay: None,
                painter,
                lens,
                visiting,
                cost: 0.0,
                hash_due: false,
            })
            .resize(size, self.pixel_ratio);
        self.pulse.world_changed = true;
        Ok(())
    }

    /// Makes the second branch the one that is acted on, and the first the one beside it.
    pub fn trade_places(&mut self) -> Result<(), JsError> {
        let Some(twin) = &mut self.twin else { return Ok(()) };
        let (step, pose, flat) = (self.run.step(), self.lens.pose(), self.lens.is_flat());
        self.run.trade(&mut twin.run);
        twin.look_afresh(self.size.unwrap_or(UNSEEN_SIZE));
        let alike =
            discriminant(&twin.lens) == discriminant(&Lens::opening(self.run.scale(), UNSEEN_SIZE));
        self.look_afresh();
        if alike {
            self.lens.set_flat(flat);
            self.lens.set_pose(pose);
            self.posed = true;
        }
        self.seek(step.max(self.run.first_step()))
    }

    /// Whether the second branch is known to have the same hash as the first.
    pub fn twin_agrees(&mut self) -> bool {
        let (run, moving) = (&self.run, self.playback.apparent_speed() > 0.0);
        let Some(twin) = self.twin.as_mut().filter(|twin| twin.run.step() == run.step()) else {
            return false;
        };
        if !run.is_slow_to_hash() && (twin.cost <= LONGEST_HASH || run.scale().work() <= SMALL_WORK)
        {
            run.hash();
            if !twin.run.is_hashed() {
                let began = clock::now();
                twin.run.hash();
                twin.cost = clock::now() - began;
            }
        }
        if run.is_hashed() && twin.run.is_hashed() {
            return run.hash() == twin.run.hash();
        }
        twin.hash_due = !moving;
        self.redraw();
        false
    }

    /// Spends a frame on part of a hash that the panel is waiting for, if there is one.
    pub(super) fn hash_for_twin(&mut self) -> bool {
        let Some(twin) = self.twin.as_mut() else { return false };
        if !take(&mut twin.hash_due) || twin.run.step() != self.run.step() {
            return false;
        }
        let began = clock::now();
        if self.run.is_hashed() { &twin.run } else { &self.run }.hashing().work(&mut || false);
        twin.cost = clock::now() - began;
        true
    }

    pub(super) fn twin_lags(&self) -> bool {
        self.twin.as_ref().is_some_and(|twin| twin.lags(self.run.step()))
    }

    /// Returns true while another frame would look better.
    pub(super) fn draw_twin(&mut self, began: f64) -> Result<bool, JsValue> {
        let manner = self.manner();
        let Some(twin) = &mut self.twin else { return Ok(false) };
        if twin.visiting != twin.run.visiting() {
            twin.look_afresh(self.size.unwrap_or(UNSEEN_SIZE));
        }
        if discriminant(&twin.lens) == discriminant(&self.lens) {
            twin.lens.set_flat(self.lens.is_flat());
            twin.lens.set_pose(self.lens.pose());
        }
        // It is drawn as the first is, but with no tool's mark and no explanation.
        let Twin { run, lens, overlay, painter, .. } = twin;
        Shot { scale: run.scale(), lens, overlay: overlay.as_ref(), why: None, aim: &[], manner }
            .draw(painter, began)
    }
}
