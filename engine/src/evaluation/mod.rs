//! Scoring a position without searching it.

pub(crate) mod choice;
mod general;
mod race;

use kingrace_rules::Game;

use crate::network::Network;
use crate::variants::{Searchable, with_players};
use crate::weights::Weights;

/// The count of a feature that is there once. An evaluation may count a feature in part.
pub const FEATURE_UNIT: i16 = 16;

/// Scores positions for the search.
pub(crate) trait Evaluator<P>: Send + 'static {
    /// Centipawns for the side to move.
    fn evaluate(&mut self, position: &P) -> i32;
}

/// A position with both kinds of evaluation.
pub(crate) trait Evaluated: Searchable {
    type Classical: Evaluator<Self>;
    type Learned: Evaluator<Self>;

    fn classical(weights: &Weights) -> Self::Classical;

    fn learned(network: &Network) -> Self::Learned;

    /// How often each weight of the hand-written evaluation counts for White, in [`FEATURE_UNIT`]s.
    fn counts(&self) -> impl Iterator<Item = i32>;
}

/// Whether the game goes on, and the evaluation alone says much of it: no result is in sight, the
/// side to move has nothing to answer, and no capture or promotion wins material.
pub fn is_quiet(game: &Game) -> bool {
    with_players!(game.variant(), P => quiet_position::<P>(game).is_some())
}

/// The features of the current position if it [`is_quiet`], as pairs of a parameter's index and a count.
///
/// White's evaluation is their dot product with [`Weights::values`], divided by [`FEATURE_UNIT`].
pub fn quiet_features(game: &Game) -> Option<Vec<(u16, i16)>> {
    with_players!(game.variant(), P => {
        let position = quiet_position::<P>(game)?;
        let present = (0..).zip(position.counts()).filter(|&(_, times)| times != 0);
        let narrow = |times: i32| times.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Some(present.map(|(index, times)| (index, narrow(times))).collect())
    })
}

fn quiet_position<P: Searchable>(game: &Game) -> Option<P> {
    P::of(game).filter(|position| game.outcome().is_none() && position.is_quiet())
}
