//! The state, handed out whole to be saved and taken back whole.

use std::rc::Rc;

use serde::{Deserialize, Deserializer, Serialize};

use crate::rules::{Refusal, Rules};
use crate::state::State;
use crate::village::Village;

impl Village {
    /// All that the hash covers.
    pub fn state(&self) -> &impl Serialize {
        &self.state
    }

    /// The village whose [`state`](Village::state) was saved under these rules.
    pub fn restore<'de>(
        rules: Rc<Rules>,
        saved: impl Deserializer<'de>,
    ) -> Result<Village, Refusal> {
        let state = State::deserialize(saved)
            .map_err(|error| Refusal(format!("its village cannot be read: {error}")))?;
        let widths =
            [state.people.stats.len(), state.people.pack.len(), state.land.properties.len()];
        if widths != [rules.stats.all.len(), rules.items.len(), rules.hexes.len()] {
            return Err(Refusal("its village does not fit its scenario".to_owned()));
        }
        Ok(Village::revive(state, rules))
    }
}
