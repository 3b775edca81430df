//! Players: how users describe them, and what the referee asks of them.

mod built_in;
mod engine;
mod error;
mod grammar;
mod labels;
mod limits;
mod outside;
mod spec;

use std::time::Duration;

use kingrace_engine::{ClockState, Game, Move, Score, Stream};

pub use error::{SpecError, StartError};
pub use limits::MoveLimits;
pub use spec::PlayerSpec;

pub(crate) use error::advice;
pub(crate) use spec::Kind;

use crate::Stop;
use crate::games::Fault;

/// A running player. Each worker has its own, and keeps them between games.
pub(crate) trait Player: Send {
    /// Forgets all of the last game, and recovers from a fault in it.
    fn new_game(&mut self, stop: &Stop) -> Result<(), NoMove>;

    /// Chooses a move in a game that is not over. The referee checks it.
    fn choose(&mut self, turn: Turn<'_>) -> Result<Reply, NoMove>;

    /// Becomes the player of `spec`, if that is cheaper than starting another.
    fn adopt(&mut self, _spec: &PlayerSpec) -> bool {
        false
    }
}

/// All that a player is told when it is to move.
pub(crate) struct Turn<'a> {
    pub(crate) game: &'a Game,
    /// White's clock and Black's, where they have one.
    pub(crate) clocks: [Option<ClockState>; 2],
    /// How long the move may take before it loses on time, the margin included.
    pub(crate) allowance: Option<Duration>,
    /// This side's only source of chance in this game.
    pub(crate) stream: &'a mut Stream,
    pub(crate) stop: &'a Stop,
}

/// A move, with what the player says of its search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reply {
    pub(crate) chosen: Move,
    /// For the side that moves.
    pub(crate) score: Option<Score>,
    pub(crate) depth: Option<u32>,
}

/// Why a player gave no move.
#[derive(Debug)]
pub(crate) enum NoMove {
    /// It forfeits this game, and the run goes on. The detail is a phrase that follows its label.
    Fault { fault: Fault, detail: String },
    /// A stop was requested. The game is thrown away.
    Stopped,
    /// It cannot play any more, which ends the run.
    Broken(StartError),
}

impl NoMove {
    pub(crate) fn fault(fault: Fault, detail: impl Into<String>) -> Self {
        Self::Fault { fault, detail: detail.into() }
    }
}
