//! The code that a page fetches after its first frame. Natively it has all arrived.
//!
//! `cargo xtask build` cuts the engine at its *gates*. A gate is a function that is never inlined
//! and begins with [`Instalment::enter`]. It goes in that instalment, with all that only it reaches:
//!
//! ```
//! use hexfolk_terms::{Instalment, Refusal};
//!
//! #[inline(never)]
//! fn rarely_needed() {
//!     Instalment::Panels.enter();
//! }
//!
//! Instalment::Panels.require()?;
//! rarely_needed();
//! # Ok::<(), Refusal>(())
//! ```

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::refusal::Refusal;

/// They arrive in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instalment {
    /// Whatever controls and scripts ask of a village.
    Panels = 1,
    /// Forecasts, answers and miracles.
    God,
    /// The world scale and the globe's drawing. It is there wherever a world is.
    World,
    /// Tables, maps and pictures for other programs, and sweeps.
    Exports,
}

static LATEST: AtomicU8 = AtomicU8::new(if cfg!(target_family = "wasm") { 0 } else { u8::MAX });

impl Instalment {
    /// Says that its code has been linked.
    pub fn receive(self) {
        LATEST.fetch_max(self as u8, Relaxed);
    }

    /// Whether its gates can be called.
    pub fn arrived(self) -> bool {
        LATEST.load(Relaxed) >= self as u8
    }

    /// The words of [`require`](Self::require)'s refusal.
    pub fn needed(self) -> &'static str {
        match self {
            Self::Panels => "the engine's code for the panels has not been loaded",
            Self::God => "the engine's code for the God has not been loaded",
            Self::World => "the engine's code for worlds has not been loaded",
            Self::Exports => "the engine's code for exports has not been loaded",
        }
    }

    /// Refuses unless it has arrived. A page answers by fetching it and asking again, so nothing
    /// may have changed yet.
    pub fn require(self) -> Result<(), Refusal> {
        if self.arrived() { Ok(()) } else { Err(Refusal(self.needed().to_owned())) }
    }

    /// Makes its caller a gate, and panics unless it has arrived.
    #[inline(always)]
    pub fn enter(self) {
        match self {
            Self::Panels => marker_of_panels(),
            Self::God => marker_of_god(),
            Self::World => marker_of_world(),
            Self::Exports => marker_of_exports(),
        }
    }
}

// The build finds these by name.

#[inline(never)]
fn marker_of_panels() {
    assert!(Instalment::Panels.arrived(), "{}", Instalment::Panels.needed());
}

#[inline(never)]
fn marker_of_god() {
    assert!(Instalment::God.arrived(), "{}", Instalment::God.needed());
}

#[inline(never)]
fn marker_of_world() {
    assert!(Instalment::World.arrived(), "{}", Instalment::World.needed());
}

#[inline(never)]
fn marker_of_exports() {
    assert!(Instalment::Exports.arrived(), "{}", Instalment::Exports.needed());
}
