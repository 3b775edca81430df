//! Tests of the engine crate through its public items.

mod against_mailbox;
mod against_shakmaty;
mod against_solver;
mod any_variant;
mod frozen;
mod mailbox;
mod notation;
mod playout;
mod search;
mod temperature;
mod weights;
