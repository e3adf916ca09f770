//! The hash of the step that is being looked at, which is worked out when it is first asked for.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use hexfolk_terms::{Digest, Task, pause};

use super::Run;
use crate::VERSION;
use crate::moment::Moment;

/// Bytes of state that are hashed in a few milliseconds.
const QUICKLY_HASHED: usize = 4 << 20;

/// It is dropped whenever the state changes. All who have asked for it until then share the work.
#[derive(Debug, Default)]
pub(super) struct Hash(OnceCell<Rc<RefCell<Progress>>>);

#[derive(Debug)]
enum Progress {
    /// On a copy of the state.
    UnderWay(Moment, Box<Digest>),
    Done(u64),
}

impl Progress {
    /// Adds one more part, and after the last gives the hash.
    fn work(&mut self) -> Option<u64> {
        let hash = match self {
            Progress::UnderWay(moment, digest) => moment.hash_more(digest)?,
            Progress::Done(hash) => *hash,
        };
        *self = Progress::Done(hash);
        Some(hash)
    }
}

fn hexadecimal(hash: u64) -> String {
    format!("{hash:016x}")
}

impl Run {
    /// The hash of the state at this step, as 16 hexadecimal digits.
    pub fn hash(&self) -> String {
        hexadecimal(self.digest())
    }

    /// The same, a slice at a time. The run can go on meanwhile.
    pub fn hashing(&self) -> Task<'static, String> {
        let digest = self.digesting();
        Task::new(async { hexadecimal(digest.await) })
    }

    /// Whether it is known already.
    pub fn is_hashed(&self) -> bool {
        self.hash.0.get().is_some_and(|it| matches!(*it.borrow(), Progress::Done(_)))
    }

    /// Whether its state is so large that working out its hash would cost a frame.
    pub fn is_slow_to_hash(&self) -> bool {
        self.scale().weight() > QUICKLY_HASHED
    }

    /// Once a link's step has been reached, compares its hash for as long as `keep_going` says so.
    /// Says whether [`Run::take_warnings`] would now be quick.
    pub fn check_stamp(&mut self, keep_going: &mut dyn FnMut() -> bool) -> bool {
        let Some((stamp, hashing)) = &mut self.checking else { return true };
        let Some(hash) = hashing.work(keep_going) else { return false };
        if hash != stamp.hash {
            let cause = match stamp.version {
                VERSION => "the link has been altered since".to_owned(),
                version => format!(
                    "the link is from engine version {version}, and this is version {VERSION}"
                ),
            };
            self.warnings
                .push(format!("The outcome differs from the one that was shared: {cause}."));
        }
        self.checking = None;
        true
    }

    pub(super) fn digest(&self) -> u64 {
        self.hash.0.get_or_init(|| RefCell::new(Progress::Done(self.now.hash())).into());
        self.digesting().finish()
    }

    pub(super) fn digesting(&self) -> Task<'static, u64> {
        let mut copied = false;
        let progress = Rc::clone(self.hash.0.get_or_init(|| {
            copied = self.is_slow_to_hash();
            Rc::new(RefCell::new(match copied {
                true => Progress::UnderWay(self.now.clone(), Box::default()),
                false => Progress::Done(self.now.hash()),
            }))
        }));
        Task::new(async move {
            if copied {
                pause().await;
            }
            loop {
                let Some(hash) = progress.borrow_mut().work() else {
                    pause().await;
                    continue;
                };
                return hash;
            }
        })
    }
}
