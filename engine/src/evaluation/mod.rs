//! Scoring a position without searching it.

pub(crate) mod choice;
pub(crate) mod classical;

use kingrace_rules::position::Position;

use crate::network::Inference;

/// Scores positions for the search.
pub(crate) trait Evaluator<P>: Send + 'static {
    /// Centipawns for the side to move.
    fn evaluate(&mut self, position: &P) -> i32;
}

impl<P: Position> Evaluator<P> for Inference {
    #[inline(always)]
    fn evaluate(&mut self, position: &P) -> i32 {
        self.score(position)
    }
}
