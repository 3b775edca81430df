//! Tuning of evaluation weights and search margins for kingrace.
