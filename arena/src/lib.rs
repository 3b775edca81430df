//! Seeded, parallel matches and their statistics for kingrace.

pub mod games;
pub mod stats;
