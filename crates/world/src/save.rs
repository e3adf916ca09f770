//! The state, handed out whole to be saved and taken back whole.

use std::rc::Rc;

use hexfolk_terms::{Instalment, Refusal, Saved, Task, pause, read_in_pieces};
use serde::Serialize;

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
    pub fn restore<'a>(
        rules: Rc<Rules>,
        mut saved: impl Saved + 'a,
    ) -> Task<'a, Result<World, Refusal>> {
        Instalment::World.enter();
        Task::new(async move {
            let reading = read_in_pieces!(saved as State: hexes, populations.values, identities);
            let unreadable = |cause| Refusal(format!("its world cannot be read: {cause}"));
            let state = reading.await.map_err(unreadable)?;
            state.audit(&rules)?;
            pause().await;
            let coast = Rc::new(Coast::new(&state, &rules));
            Ok(World::new(state, rules, coast))
        })
    }
}
