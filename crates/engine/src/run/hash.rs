//! The hash of the step that is being looked at, which is worked out when it is first asked for.

use std::cell::OnceCell;

use hexfolk_terms::Digest;

use super::Run;

/// Bytes of state that are hashed in a few milliseconds.
const QUICKLY_HASHED: usize = 4 << 20;

/// What is known of it. It is dropped whenever the state changes.
#[derive(Debug, Default)]
pub(super) struct Hash {
    whole: OnceCell<u64>,
    begun: Option<Box<Digest>>,
}

impl Run {
    /// The hash of the state at this step, as 16 hexadecimal digits.
    pub fn hash(&self) -> String {
        format!("{:016x}", self.digest())
    }

    /// Whether that is known already.
    pub fn is_hashed(&self) -> bool {
        self.hash.whole.get().is_some()
    }

    /// Whether its state is so large that working out its hash would cost a frame.
    pub fn is_slow_to_hash(&self) -> bool {
        self.scale().weight() > QUICKLY_HASHED
    }

    /// Works out a part of it, and gives how many are done, unless that was the last.
    pub fn hash_more(&mut self) -> Option<usize> {
        if self.is_hashed() {
            return None;
        }
        let digest = self.hash.begun.get_or_insert_default();
        let Some(whole) = self.now.hash_more(digest) else { return Some(digest.parts()) };
        self.hash = Hash { whole: whole.into(), begun: None };
        None
    }

    pub(super) fn digest(&self) -> u64 {
        *self.hash.whole.get_or_init(|| self.now.hash())
    }
}
