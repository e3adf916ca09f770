//! Cameras, picking and what to draw.
