//! The state, handed out whole to be saved and taken back whole.

use std::rc::Rc;

use hexfolk_terms::{Instalment, Refusal};
use serde::{Deserialize, Deserializer, Serialize};

use crate::coast::Coast;
use crate::rules::Rules;
use crate::state::State;
use crate::world::World;

impl World {
    /// All that the hash covers.
    pub fn state(&self) -> &impl Serialize {
        &self.state
    }

    /// The world whose [`state`](World::state) was saved under these rules.
    #[inline(never)]
    pub fn restore<'de>(rules: Rc<Rules>, saved: impl Deserializer<'de>) -> Result<World, Refusal> {
        Instalment::World.enter();
        let state = State::deserialize(saved)
            .map_err(|error| Refusal(format!("its world cannot be read: {error}")))?;
        state.audit(&rules)?;
        let coast = Rc::new(Coast::new(&state, &rules));
        Ok(World::new(state, rules, coast))
    }
}
