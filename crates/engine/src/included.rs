//! Lets a build leave the world out, for pages that show only a village.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Deserializer, de};

use crate::fault::Fault;

#[cfg(feature = "world")]
const PROOF: Option<Proof> = Some(Proof::Included);
#[cfg(not(feature = "world"))]
const PROOF: Option<Proof> = None;

/// The refusal of a world by a build without the `world` feature.
pub const WORLD_NEEDED: &str = "this build of the engine runs villages only";

#[derive(Clone, Copy, Debug)]
enum Proof {
    #[cfg(feature = "world")]
    Included,
}

/// Something of the world's. Without the `world` feature none can exist, so the compiler drops
/// every branch that handles one, and those branches need no `cfg` of their own.
#[derive(Clone, Debug)]
pub struct Included<T> {
    value: T,
    _proof: Proof,
}

impl<T> Included<T> {
    pub(crate) fn new(make: impl FnOnce() -> Result<T, Fault>) -> Result<Self, Fault> {
        let proof = PROOF.ok_or_else(|| Fault(WORLD_NEEDED.to_owned()));
        proof.and_then(|proof| Ok(Included { _proof: proof, value: make()? }))
    }

    pub(crate) fn into_inner(self) -> T {
        self.value
    }
}

impl<T> Deref for Included<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Included<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Included<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let proof = PROOF.ok_or_else(|| de::Error::custom(WORLD_NEEDED));
        proof.and_then(|proof| Ok(Included { _proof: proof, value: T::deserialize(deserializer)? }))
    }
}
