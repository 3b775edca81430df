//! Evaluation, search and playing levels for Racing Kings and Drawless.
//!
//! The rules are those of `kingrace-rules`, whose items this crate repeats. It has no globals
//! or clock of its own, and builds for WebAssembly. Only UCI's `Threads` makes it start a thread.

#![warn(clippy::missing_errors_doc)]

mod bench;
mod bots;
mod evaluation;
mod exchange;
mod network;
mod ranking;
mod score;
mod search;
mod stream;
mod term;
pub mod uci;
mod variants;
mod weights;

pub use kingrace_rules::{
    Color, DrawReason, FenError, Game, Move, MoveError, MoveKind, MoveList, Outcome, Piece, Square,
    Switched, UnknownVariant, Variant, WinReason, perft, pgn,
};

#[doc(hidden)]
pub use bench::bench_positions;
#[doc(hidden)]
pub use bots::yardstick_score;
pub use bots::{Bot, Level, OwnLevel};
pub use evaluation::choice::Evaluation;
#[doc(hidden)]
pub use evaluation::classical::quiet_features;
#[doc(hidden)]
pub use network::training;
pub use network::{Network, NetworkError};
pub use score::Score;
pub use search::{
    Analysis, ClockState, Engine, EngineSettings, Limits, Temperature, Untimed, Watcher,
};
pub use stream::Stream;
pub use weights::{Parameter, Section, Weights, WeightsError};
