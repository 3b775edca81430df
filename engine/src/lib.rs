//! Rules, notation, evaluation and search for Racing Kings and Drawless.
//!
//! A [`Game`] holds any [`Variant`], so callers are never generic over the rules. The crate has no
//! threads, globals or clock of its own, and builds for WebAssembly.

mod bench;
mod board;
mod bots;
mod evaluation;
mod game;
mod history;
#[doc(hidden)]
pub mod lines;
mod moves;
mod network;
mod notation;
mod outcome;
mod perft;
pub mod pgn;
mod position;
mod search;
mod stream;
pub mod uci;
mod variants;
mod weights;

pub use cozy_chess::{Color, Piece, Square};

#[doc(hidden)]
pub use bench::bench_positions;
#[doc(hidden)]
pub use bots::yardstick_score;
pub use bots::{Bot, Level};
pub use evaluation::choice::Evaluation;
#[doc(hidden)]
pub use evaluation::classical::quiet_features;
pub use game::Game;
pub use moves::{Move, MoveError, MoveKind, MoveList};
#[doc(hidden)]
pub use network::training;
pub use network::{Network, NetworkError};
pub use notation::fen::FenError;
pub use outcome::{DrawReason, Outcome, WinReason};
pub use perft::perft;
pub use search::{Analysis, ClockState, Engine, EngineSettings, Limits, Score, Untimed, Watcher};
pub use stream::Stream;
pub use variants::{UnknownVariant, Variant};
pub use weights::{Parameter, Section, Weights, WeightsError};
