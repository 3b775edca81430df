//! Tests through the binary, one module a subject.

mod continuing;
mod engine_faults;
mod engines;
mod matches;
mod outside;
mod pgn_output;
mod reports;
mod rules;
mod running;
mod sandbox;
mod shards;
mod uci_server;
mod usage;
