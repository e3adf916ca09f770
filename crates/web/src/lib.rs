//! The frame loop, the canvas and the boundary to the page.
//!
//! The page makes one [`Player`] for each element, forwards input to it, and asks it for the
//! views that its open panels show. The player requests its own animation frames, spends a time
//! budget on whole steps, draws, and tells the page when something has changed:
//!
//! ```js
//! const opened = openRun({ scenario: "tribe", seed: "42", play: true }).work(Infinity);
//! const player = new Player(canvas, host, opened);
//! player.resize(800, 500, devicePixelRatio);
//! player.setVisible(true);
//! ```

mod clock;
mod founding;
mod frames;
mod gesture;
mod host;
mod job;
mod lens;
mod meter;
mod narrator;
mod opening;
mod overlay;
mod paint;
mod panic;
mod parcel;
mod playback;
mod player;
mod stage;
mod sweeper;
mod tool;
mod vigil;

pub use player::Player;
