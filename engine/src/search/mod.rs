//! The engine at full strength: one search, generic over the variant and the evaluator.

mod alpha_beta;
mod deepening;
mod engine;
mod exchange;
mod experience;
mod limits;
pub(crate) mod margins;
mod ordering;
mod quiescence;
mod score;
mod selection;
mod table;
mod tree;

pub(crate) use deepening::Deepening;
pub use engine::{Analysis, Engine, EngineSettings};
pub use limits::{ClockState, Limits, Untimed, Watcher};
pub(crate) use quiescence::{is_quiet, is_settled};
pub(crate) use score::Foregone;
pub use score::Score;

use crate::game::Game;
use crate::moves::Targets;
use crate::position::Position;

/// What the search must know of a variant, beyond its rules. Every position here is undecided.
pub(crate) trait Searchable: Position {
    /// What each kind of man is worth in an exchange, from the pawn to the king.
    const WORTH: [i32; 6];
    /// Whether a move that loses an exchange is seldom the best.
    const TRUSTS_EXCHANGES: bool;
    /// Over how many more moves a clock is shared out.
    const MOVES_EXPECTED: u32;

    /// The result of best play, where it is plain to see. This must cover the last reply, so that
    /// no node below the root passes or rests on its evaluation while one is due.
    fn foregone(&self) -> Option<Foregone>;

    /// Whether the side to move would have its king taken, or see the other finish, by passing.
    fn in_danger(&self) -> bool;

    /// Where the moves go that are followed past the horizon. Every line of them must end.
    fn noisy_targets(&self) -> Targets;

    /// The position with the turn passed, unless having to move could well be a burden.
    fn passed(&self) -> Option<Self>;
}

/// A search of any variant.
pub(crate) trait Searcher: Send {
    fn new_game(&mut self);
    fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        watcher: &mut dyn Watcher,
    ) -> Option<Analysis>;
}
