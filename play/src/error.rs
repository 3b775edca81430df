//! Why the handler refuses a request.

use kingrace_rules::{FenError, MoveError, UnknownVariant, Variant};

use crate::MAX_PLIES;

#[derive(Debug, thiserror::Error)]
pub(crate) enum RequestError {
    #[error("the request is malformed: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error(transparent)]
    UnknownVariant(#[from] UnknownVariant),
    #[error("{0} is not played here; `kingrace play --variant {0}` offers it")]
    NotOffered(Variant),
    #[error("the rules or the levels here have changed; reload the page")]
    OfferChanged,
    #[error("there is no level {name:?}; the levels are {known}")]
    UnknownLevel { name: String, known: String },
    #[error("the start position is refused: {0}")]
    Position(#[from] FenError),
    #[error("ply {ply}, {text:?}, is refused: {why}")]
    Move { ply: usize, text: String, why: MoveError },
    #[error("a game may have at most {MAX_PLIES} plies; start a new one")]
    TooLong,
    #[error("the game is over, so there is no move to choose")]
    GameOver,
    #[error("no games file is open; start the server as `kingrace play --games FILE`")]
    NoGamesFile,
    #[error("the file has only {0} games; pick one from the list")]
    NoSuchGame(usize),
    #[error("{0}")]
    Unreadable(String),
}
