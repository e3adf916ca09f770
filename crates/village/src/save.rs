//! The state, handed out whole to be saved and taken back whole.

use std::rc::Rc;

use hexfolk_terms::{Saved, pause, read_in_pieces};
use serde::Serialize;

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
    pub async fn restore(rules: Rc<Rules>, mut saved: impl Saved) -> Result<Village, Refusal> {
        let reading = read_in_pieces!(saved as State:
            land.terrain, land.properties, land.node, land.building, land.seen, land.trodden,
            buildings, settlements, families.tree,
            people.queue, people.setbacks, people.memories, people.finds, people.fog,
            people.lessons, people.bonds, people.lots, people.body,
            people.stats, people.innate, people.pack, people.news, people.knows, people.targets,
            people.x, people.y, people.to_x, people.to_y, people.pace, people.capacity,
            people.id, people.home, people.wake, people.heard, people.decided, people.until,
            nodes.amount,
        );
        let unreadable = |cause| Refusal(format!("its village cannot be read: {cause}"));
        let state = reading.await.map_err(unreadable)?;
        Reader { state: &state, rules: &rules }.audit_indexes()?;
        pause().await;
        let village = Village::revive(state, rules);
        pause().await;
        village.audit_accounts()?;
        Ok(village)
    }
}
