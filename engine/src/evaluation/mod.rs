//! Scoring a position without searching it.

pub(crate) mod choice;
pub(crate) mod classical;
pub(crate) mod race;

/// No evaluation is larger, which keeps it apart from the scores of won games.
pub(crate) const EVALUATION_LIMIT: i32 = 10_000;

/// Scores positions for the search.
pub(crate) trait Evaluator<P>: Send + 'static {
    /// Centipawns for the side to move.
    fn evaluate(&mut self, position: &P) -> i32;
}
