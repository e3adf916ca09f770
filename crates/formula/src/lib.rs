//! Hexfolk's formula language.
