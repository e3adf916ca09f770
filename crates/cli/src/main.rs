//! The hexfolk command.

fn main() {}
