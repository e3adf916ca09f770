//! Gives back the pixels of canvases that are done with, whose size the garbage collector does not
//! know. A whole atlas at once would cost several frames.

use std::cell::RefCell;

use web_sys::HtmlCanvasElement;

/// A frame empties this many, and a share of the rest so that they never pile up.
const FEWEST: usize = 8;
const SHARE: usize = 16;

thread_local! {
    static DISCARDED: RefCell<Vec<HtmlCanvasElement>> = const { RefCell::new(Vec::new()) };
}

/// Empties all that are left when it is dropped.
pub struct Bin;

impl Bin {
    pub fn take(canvas: HtmlCanvasElement) {
        DISCARDED.with_borrow_mut(|all| all.push(canvas));
    }

    /// Returns true if some are left.
    pub fn empty_some(&self) -> bool {
        let count = DISCARDED.with_borrow(Vec::len);
        let left = count.saturating_sub(FEWEST + count / SHARE);
        empty_down_to(left);
        left > 0
    }
}

impl Drop for Bin {
    fn drop(&mut self) {
        empty_down_to(0);
    }
}

fn empty_down_to(left: usize) {
    DISCARDED.with_borrow_mut(|all| all.drain(left..).for_each(|canvas| canvas.set_width(0)));
}
