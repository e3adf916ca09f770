//! Long work that can be done a slice at a time.
//!
//! It is written as an `async` function that calls [`pause`] every few milliseconds. It waits for
//! nothing outside itself, so it needs no runtime.
//!
//! ```
//! use hexfolk_terms::{Task, pause};
//!
//! let mut task = Task::new(async {
//!     pause().await;
//!     7
//! });
//! assert_eq!(task.work(&mut || false), None);
//! assert_eq!(task.finish(), 7);
//! ```

use std::fmt;
use std::future::poll_fn;
use std::hint::black_box;
use std::mem::replace;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

/// Work that has yet to be done. Dropping it cancels it, and another task can await it.
#[must_use]
pub struct Task<'a, T>(Pin<Box<dyn Future<Output = T> + 'a>>);

impl<'a, T> Task<'a, T> {
    /// Does none of it yet. All of its code is in the instalment of the function that calls this.
    pub fn new(work: impl Future<Output = T> + 'a) -> Self {
        // Else the optimiser hands the code's address to a gate's callers, and so to their instalment.
        Task(black_box(Box::pin(work)))
    }

    /// Works until `more` says no at a pause, or else gives the outcome. It is then spent.
    pub fn work(&mut self, more: &mut dyn FnMut() -> bool) -> Option<T> {
        loop {
            match self.0.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(outcome) => return Some(outcome),
                Poll::Pending if more() => {}
                Poll::Pending => return None,
            }
        }
    }

    /// Does the rest in one go.
    pub fn finish(mut self) -> T {
        self.work(&mut || true).expect("nothing stops it")
    }
}

impl<T> fmt::Debug for Task<'_, T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Task")
    }
}

impl<T> Future for Task<'_, T> {
    type Output = T;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<T> {
        self.0.as_mut().poll(context)
    }
}

/// A place where a slice can end.
pub fn pause() -> impl Future<Output = ()> {
    let mut paused = false;
    poll_fn(move |_| if replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending })
}
