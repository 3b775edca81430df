//! A game as the page sends it: a start position and the moves since.

use kingrace_rules::{Game, Variant};
use serde::Deserialize;

use crate::MAX_PLIES;
use crate::error::RequestError;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Line {
    variant: String,
    fen: Option<String>,
    moves: Vec<String>,
}

impl Line {
    pub(crate) fn to_game(&self) -> Result<Game, RequestError> {
        let variant: Variant = self.variant.parse()?;
        if !kingrace_engine::RACES.contains(&variant.usual()) {
            return Err(RequestError::NoLevels(variant));
        }
        if self.moves.len() > MAX_PLIES {
            return Err(RequestError::TooLong);
        }
        let mut game = Game::from_fen(variant, self.fen.as_deref().unwrap_or(variant.start_fen()))?;
        for (ply, text) in (1..).zip(&self.moves) {
            (text.parse().and_then(|mv| game.play(mv))).map_err(|why| RequestError::Move {
                ply,
                text: text.clone(),
                why,
            })?;
        }
        Ok(game)
    }
}
