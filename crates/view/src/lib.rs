//! What a village or a world looks like: cameras, picking, pixels and lists of drawing steps.
//! Nothing here knows the browser or changes a run.
//!
//! A village is painted in this order: the [`Chunk`]s under the camera, [`Frame::life`], the
//! [`Mist`], [`Frame::lighting`], then [`Frame::overlay`]. From far away an [`Overview`] replaces the
//! first four. A world is a [`GlobePicture`].
//!
//! ```
//! use hexfolk_engine::{Link, Run};
//! use hexfolk_view::{Camera, Frame, pick};
//! use hexfolk_village::{Subject, Vec2};
//!
//! let run = Run::open(&Link::default()).unwrap();
//! let scene = run.scale().village().unwrap().scene();
//! let camera = Camera::opening(scene, Vec2::new(1280.0, 720.0));
//! assert!(!Frame::still(scene, &camera).life().ops().is_empty());
//!
//! let someone = camera.to_screen(scene.people().next().unwrap().at());
//! assert!(matches!(pick(scene, &camera, someone, false), Some(Subject::Person(_))));
//! ```

mod ambient;
mod belief;
mod bubbles;
mod camera;
mod chunk;
mod climate;
mod colour;
mod fields;
mod folk;
mod footpaths;
mod frame;
mod globe;
mod ground;
mod hex;
mod land;
mod light;
mod mist;
mod naming;
mod outline;
mod overlay;
mod overview;
mod pick;
mod plants;
mod props;
mod pursuit;
mod sheet;
mod showers;
mod sketch;
mod stage;
mod tint;
mod water;
mod works;

pub use belief::BELIEF_KEY;
pub use camera::Camera;
pub use chunk::Chunk;
pub use climate::Climate;
pub use colour::{Colour, INK, LAMP, PAPER, SHADOW};
pub use frame::Frame;
pub use globe::{GlobeCamera, GlobeFrame, GlobePicture, Pixels, pick_on_globe};
pub use light::{Glow, Lighting};
pub use mist::Mist;
pub use naming::Naming;
pub use overview::Overview;
pub use pick::pick;
pub use sheet::{Shape, Sprite, Stamp};
pub use sketch::{Blend, Label, Lettering, Op, Sketch};
pub use stage::{Area, Detail, HEX_WIDTH};
pub use tint::Tint;
