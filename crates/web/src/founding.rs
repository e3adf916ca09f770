//! Founds the runs that a call needs on its way, as when the set-up is changed.
//!
//! If that takes longer than a frame, the call is refused before it has changed anything. The page
//! then finishes the founding between frames, and makes the same call again.

use std::cell::RefCell;
use std::future::poll_fn;
use std::task::Poll;

use hexfolk_engine::{Fault, Link, Run};
use hexfolk_terms::{Refusal, Task};
use wasm_bindgen::prelude::*;

use crate::clock;
use crate::job::Job;

/// The words of the refusal.
pub const NEEDED: &str = "the new run has not been founded yet";

/// Milliseconds that the call itself may spend.
const AT_ONCE: f64 = 12.0;

enum Founding {
    UnderWay(Link, Task<'static, Result<Run, Fault>>),
    Done(Link, Result<Box<Run>, Fault>),
}

thread_local! {
    /// There is one at a time, so that calls take effect in the order in which they were made.
    static FOUNDING: RefCell<Option<Founding>> = const { RefCell::new(None) };
}

pub fn under_way() -> bool {
    FOUNDING.with_borrow(|founding| matches!(founding, Some(Founding::UnderWay(..))))
}

/// The link's run at step 0, if it can be had now.
pub fn found(link: &Link) -> Result<Run, Fault> {
    if !under_way() {
        if let Some(Founding::Done(asked, run)) = FOUNDING.take()
            && asked == *link
        {
            return run.map(|run| *run);
        }
        let (own, deadline) = (link.clone(), clock::now() + AT_ONCE);
        let mut task = Task::new(async move { Run::opening(&own).await });
        if let Some(run) = task.work(&mut || clock::now() < deadline) {
            return run;
        }
        FOUNDING.set(Some(Founding::UnderWay(link.clone(), task)));
    }
    Err(Refusal(NEEDED.to_owned()).into())
}

/// Finishes the founding that a call was refused for.
#[wasm_bindgen(js_name = finishFounding)]
pub fn finish_founding() -> Job {
    Job::new(poll_fn(|_| {
        FOUNDING.with_borrow_mut(|founding| {
            if let Some(Founding::UnderWay(link, task)) = founding {
                let Some(run) = task.work(&mut || false) else { return Poll::Pending };
                *founding = Some(Founding::Done(link.clone(), run.map(Box::new)));
            }
            Poll::Ready(Ok(JsValue::NULL))
        })
    }))
}
