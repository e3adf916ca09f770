//! Founds the runs that a call needs on its way, as when the set-up is changed.
//!
//! If that takes longer than a frame, the call is refused before it has changed anything. The page
//! then finishes the founding between frames, and makes the same call again.

use std::cell::{Cell, RefCell};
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
const AT_ONCE: f64 = 4.0;

enum Founding {
    UnderWay(Link, Task<'static, Result<Run, Fault>>),
    Done(Link, Result<Box<Run>, Fault>),
}

thread_local! {
    static FOUNDING: RefCell<Option<Founding>> = const { RefCell::new(None) };
    static AWAITED: Cell<bool> = const { Cell::new(false) };
}

/// From a refusal until the call is about to be made again.
pub fn under_way() -> bool {
    AWAITED.get()
}

/// Refuses while one is under way, so that a later call does not overtake the one that waits for it.
pub fn wait_turn() -> Result<(), Fault> {
    if under_way() { Err(refusal()) } else { Ok(()) }
}

fn refusal() -> Fault {
    Refusal(NEEDED.to_owned()).into()
}

/// The link's run at step 0, if it can be had now.
pub fn found(link: &Link) -> Result<Run, Fault> {
    wait_turn()?;
    if let Some(Founding::Done(asked, run)) = FOUNDING.take()
        && asked == *link
    {
        return run.map(|run| *run);
    }
    let own = link.clone();
    let mut task = Task::new(async move { Run::opening(&own).await });
    task.work(&mut clock::within(AT_ONCE)).unwrap_or_else(|| {
        FOUNDING.set(Some(Founding::UnderWay(link.clone(), task)));
        AWAITED.set(true);
        Err(refusal())
    })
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

/// Lets calls through again, once that has finished.
#[wasm_bindgen(js_name = endFounding)]
pub fn end_founding() {
    AWAITED.set(false);
}
