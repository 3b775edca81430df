//! Tests through the binary, one module a subject.

mod continuing;
mod matches;
mod reports;
mod rules;
mod running;
mod sandbox;
mod shards;
mod usage;
