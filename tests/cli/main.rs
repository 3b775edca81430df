//! Tests through the binary, one module a subject.

mod rules;
mod sandbox;
mod usage;
