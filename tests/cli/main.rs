//! Tests through the binary, one module a subject.

mod sandbox;
mod usage;
