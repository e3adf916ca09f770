//! Runs the God in the time that frames leave over.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use hexfolk_god::{God, SMALL_WORK};
use js_sys::{Function, Object, Reflect};
use wasm_bindgen::prelude::*;

use crate::clock;
use crate::frames::Frames;
use crate::host::Notice;
use crate::stage::Stage;

// Times are in milliseconds.

/// Left free before the next frame.
const MARGIN: f64 = 2.0;

/// A page with no idle time still gives this much, this often.
const LEAST: f64 = 2.0;
const LONGEST_WAIT: f64 = 100.0;

/// The same when the user is waiting, and always in a browser that cannot say when it is idle.
const LEAST_AWAITED: f64 = 4.0;
const SHORT_WAIT: f64 = 16.0;

/// So much idle time means that no frame is coming.
const AT_REST: f64 = 40.0;

/// If the run's own steps take more than this share of the time, no copy could gain on it without
/// costing frames, and none is made.
const MOST_STRAIN: f64 = 0.22;

/// Between refreshes of the panels, when no frames bring them.
const REPORT_EVERY: f64 = 200.0;

#[wasm_bindgen]
extern "C" {
    type IdleDeadline;

    #[wasm_bindgen(method, js_name = timeRemaining)]
    fn time_remaining(this: &IdleDeadline) -> f64;

    #[wasm_bindgen(catch, js_name = requestIdleCallback)]
    fn request_idle_callback(callback: &Function, options: &Object) -> Result<(), JsValue>;

    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &Function, delay: f64);
}

pub struct Vigil {
    pub god: RefCell<God>,
    frames: Weak<Frames>,
    guarded: Function,
    _closure: Closure<dyn Fn(JsValue)>,
    requested: Cell<bool>,
    /// What a unit of work took, the last three times.
    rates: Cell<[f64; 3]>,
    reported: Cell<f64>,
    /// While there is a proposal, whether the run was playing before it.
    held: Cell<Option<bool>>,
}

impl Vigil {
    pub fn new(frames: &Rc<Frames>) -> Rc<Vigil> {
        Rc::new_cyclic(|vigil: &Weak<Vigil>| {
            let vigil = vigil.clone();
            let closure = Closure::<dyn Fn(JsValue)>::new(move |deadline: JsValue| {
                let idle = deadline
                    .is_object()
                    .then(|| deadline.unchecked_ref::<IdleDeadline>().time_remaining());
                if let Some(vigil) = vigil.upgrade() {
                    vigil.idle(idle);
                }
            });
            Vigil {
                god: RefCell::default(),
                frames: Rc::downgrade(frames),
                guarded: frames.stage.borrow().host.guard(closure.as_ref()),
                _closure: closure,
                requested: Cell::new(false),
                rates: Cell::default(),
                reported: Cell::new(0.0),
                held: Cell::new(None),
            }
        })
    }

    /// Asks for idle time if there is work. At top speed no copy could keep ahead.
    pub fn wake(&self, stage: &Stage) {
        let god = self.god.borrow();
        let watching = stage.visible && stage.playback.apparent_speed().is_finite();
        let wanted = god.is_awaited() || watching && god.has_work(&stage.run);
        if wanted && !self.requested.replace(true) {
            let (options, wait) =
                (Object::new(), if god.is_awaited() { SHORT_WAIT } else { LONGEST_WAIT });
            let asked = Reflect::set(&options, &"timeout".into(), &wait.into())
                .and_then(|_| request_idle_callback(&self.guarded, &options));
            if asked.is_err() {
                set_timeout(&self.guarded, SHORT_WAIT);
            }
        }
    }

    /// Changes the God, and sets it to work if that gives it any.
    pub fn bid(&self, stage: &mut Stage, action: impl FnOnce(&mut God, &mut Stage)) {
        // A proposal may have gone with its run, and must not set the next one playing.
        self.held.set(self.held.get().filter(|_| self.god.borrow().is_proposing()));
        action(&mut self.god.borrow_mut(), stage);
        self.hold(stage);
        self.wake(stage);
    }

    /// A proposal pauses the run, so that its forecast is of the moment at which it is accepted.
    fn hold(&self, stage: &mut Stage) {
        match (self.god.borrow().is_proposing(), self.held.get()) {
            (true, None) => {
                self.held.set(Some(stage.playback.playing));
                stage.set_playing(false);
            }
            (false, Some(was_playing)) => {
                self.held.set(None);
                stage.set_playing(was_playing || stage.playback.playing);
            }
            _ => {}
        }
    }

    fn idle(&self, idle: Option<f64>) {
        self.requested.set(false);
        let Some(frames) = self.frames.upgrade() else { return };
        let (stage, mut god) = (frames.stage.borrow(), self.god.borrow_mut());
        let (awaited, began) = (god.is_awaited(), clock::now());
        let least = if awaited || idle.is_none() { LEAST_AWAITED } else { LEAST };
        let idle = idle.unwrap_or(0.0);
        let deadline =
            began + if idle > 0.0 && !awaited { idle - MARGIN } else { least.max(idle - MARGIN) };

        let outpaced = !awaited && stage.playback.playing && stage.playback.strain > MOST_STRAIN;

        // A step cannot be cut in two, so a long one is begun only if it will fit, or can hurt no frame.
        let mut forced = !stage.playback.playing && (awaited || idle >= AT_REST);
        let mut last: Option<(f64, u32)> = None;
        let more = god.ponder(&stage.run, began / 1000.0, &mut |work| {
            let (now, [_, b, c]) = (clock::now(), self.rates.get());
            if let Some((began, work)) = last.take().filter(|(_, work)| *work > SMALL_WORK) {
                self.rates.set([b, c, (now - began) / f64::from(work)]);
            }
            let [a, b, c] = self.rates.get();
            let median = a.max(b).min(a.min(b).max(c));
            let cost = if work > SMALL_WORK { 1.2 * median * f64::from(work) } else { 0.0 };
            let fits = std::mem::take(&mut forced) || !outpaced && now + cost < deadline;
            last = fits.then_some((now, work));
            fits
        });

        let overdue = began - self.reported.get() >= REPORT_EVERY;
        if awaited != god.is_awaited() || !stage.playback.playing && (overdue || !more) {
            self.reported.set(began);
            stage.host.tell(Notice::Change);
        }
        drop(god);
        if more && !outpaced {
            self.wake(&stage);
        }
    }
}
