//! Seeded, parallel matches and their statistics for kingrace.

pub mod clock;
pub mod games;
pub mod stats;
