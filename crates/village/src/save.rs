//! The state, handed out whole to be saved and taken back whole.

use std::rc::Rc;

use serde::{Deserialize, Deserializer, Serialize};

use crate::read::Reader;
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
        Reader { state: &state, rules: &rules }.audit_indexes()?;
        let village = Village::revive(state, rules);
        village.audit_accounts()?;
        Ok(village)
    }
}
