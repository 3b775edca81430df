//! The answer to `eval`.

use kingrace_rules::Game;

use crate::EngineSettings;
use crate::evaluation::{Evaluated, Evaluator};
use crate::variants::{Playable, with_players};

/// Centipawns for the side to move, without a search.
pub(super) fn of(game: &Game, settings: &EngineSettings) -> Option<i32> {
    with_players!(game.variant(), P => {
        let position = &P::of(game)?;
        Some(match &settings.network {
            Some(network) => P::learned(network).evaluate(position),
            None => P::classical(&settings.weights).evaluate(position),
        })
    })
}
