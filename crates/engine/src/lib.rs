//! Scenarios, commands, the timeline and links.
