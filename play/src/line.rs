//! A game as the page sends it: a start position and the moves since.

use kingrace_rules::Game;
use serde::Deserialize;

use crate::error::RequestError;
use crate::{MAX_PLIES, Offer};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Line {
    variant: String,
    fen: Option<String>,
    moves: Vec<String>,
    /// That of the setup which the page was given.
    offer_id: Option<String>,
}

impl Line {
    pub(crate) fn to_game(&self, offer: &Offer) -> Result<Game, RequestError> {
        if self.offer_id.as_ref().is_some_and(|id| *id != offer.id()) {
            return Err(RequestError::OfferChanged);
        }
        let variant = offer.variant_named(&self.variant)?;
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
