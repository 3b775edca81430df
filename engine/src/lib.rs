//! Evaluation, search and playing levels for every variant.
//!
//! The rules are those of `kingrace-rules`. The crate has no globals
//! or clock of its own, and builds for WebAssembly. Only UCI's `Threads` makes it start a thread.

#![warn(clippy::missing_errors_doc)]

mod bench;
mod bots;
mod evaluation;
mod network;
mod ranking;
mod score;
mod search;
mod stream;
mod term;
pub mod uci;
mod variants;
mod weights;

// The types in a player's signature, so that one crate is enough to write one.
pub use kingrace_rules::{Color, Game, Move, Variant};

pub use bench::bench_positions;
pub use bots::{Bot, Level, OwnLevel};
pub use bots::{reference_score, rough_score};
pub use evaluation::choice::{Evaluation, NoNetwork};
pub use evaluation::{FEATURE_UNIT, is_quiet, quiet_features};
#[doc(hidden)]
pub use network::training;
pub use network::{Network, NetworkError};
pub use score::Score;
pub use search::{
    Analysis, ClockState, Engine, EngineSettings, Limits, Temperature, Untimed, Watcher,
};
pub use stream::Stream;
pub use variants::RACES;
pub use weights::{Parameter, Section, Weights, WeightsError};
