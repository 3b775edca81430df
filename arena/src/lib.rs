//! Seeded, parallel matches and their statistics for kingrace.
