//! Hashes the state in parts of like size, so that a large one need not hold up a frame.

use hexfolk_terms::Digest;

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
        match digest.parts() {
            0 => digest.add(&(tick, keys, grid, terrain, properties)),
            1 => digest.add(&(node, building)),
            2 => digest.add(&(seen, trodden, nodes, buildings, settlements)),
            _ => return Some(digest.finish(&(
                people, graves, deaths, births, families, next_pile, made, used, eaten, spoiled,
                rotten, rebuilding, stranded,
            ))),
        }
        None
    }
}
