//! Sets up, builds, serves, tests and measures Hexfolk.

fn main() {}
