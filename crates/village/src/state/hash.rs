//! Hashes the state a layer or a column at a time, so that a large one need not hold up a frame.

use hexfolk_terms::{Digest, Hashed};

use super::{Land, State};

impl State {
    /// Adds the next part, and after the last gives the hash. Every field is named, so that a new
    /// one cannot be left out.
    #[inline(never)]
    #[rustfmt::skip]
    pub fn hash_more(&self, digest: &mut Digest) -> Option<u64> {
        let State {
            tick, keys, land, nodes, buildings, settlements, people, graves, deaths, births,
            families, next_pile, made, used, eaten, spoiled, rotten, rebuilding, stranded,
        } = self;
        let Land { grid, terrain, properties, node, building, seen, trodden } = land;
        let (head, places) = ((tick, keys, grid, terrain), (nodes, buildings, settlements));
        let tail = (
            graves, deaths, births, families, next_pile, made, used, eaten, spoiled, rotten,
            rebuilding, stranded,
        );
        let mut parts: Vec<&dyn Hashed> =
            vec![&head, properties, node, building, seen, trodden, &places];
        people.list_fields(&mut parts);
        parts.push(&tail);
        digest.add_next(&parts)
    }
}
