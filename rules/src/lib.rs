//! What is legal, and who has won, in Racing Kings, Drawless, chess and any variant of a rules file.
//!
//! A [`Game`] holds any [`Variant`], so callers are never generic over the rules. The crate knows
//! no player. Its hidden items serve `kingrace-engine`, and may change in any release.

#![warn(clippy::missing_errors_doc)]

#[doc(hidden)]
pub mod board;
#[doc(hidden)]
pub mod defined;
mod fen;
mod game;
#[doc(hidden)]
pub mod generation;
#[doc(hidden)]
pub mod history;
#[doc(hidden)]
pub mod lines;
mod moves;
mod outcome;
mod perft;
pub mod pgn;
#[doc(hidden)]
pub mod position;
mod san;
mod switches;
mod variants;

pub use cozy_chess::{Color, Piece, Square};

#[doc(inline)]
pub use defined::{Defined, Description, RulesError, RulesFile};
pub use fen::FenError;
pub use game::{Game, perft};
#[doc(hidden)]
pub use moves::MOVE_CAPACITY;
pub use moves::{Move, MoveError, MoveKind, MoveList};
pub use outcome::{DrawReason, Outcome, WinReason};
#[doc(hidden)]
pub use variants::{Drawless, Listed, RacingKings};
pub use variants::{Switched, UnknownVariant, Variant};
