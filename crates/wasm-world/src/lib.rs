//! The module that runs both scales. A page fetches it when it is asked to open a globe.

pub use hexfolk_web::Player;
