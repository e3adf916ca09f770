//! People and land on a hex map.
