//! The frame loop, the canvas and the boundary to the page.
