//! Why the handler refuses a request, in words for somebody who has only the page.

use kingrace_rules::{FenError, MoveError};

use crate::MAX_PLIES;

/// More of a name than this would push the rest of its message out of sight.
const LONGEST_NAME: usize = 60;

#[derive(Debug, thiserror::Error)]
pub(crate) enum RequestError {
    #[error("the request is malformed: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("the variant “{}” is not played here; choose {offered}", shortened(name))]
    NotOffered { name: String, offered: String },
    #[error("the rules or the levels here have changed; reload the page")]
    OfferChanged,
    #[error("there is no level {name:?}; the levels are {known}")]
    UnknownLevel { name: String, known: String },
    #[error("the start position is refused: {}", position_fault(.0))]
    Position(#[from] FenError),
    #[error("ply {ply}, {text:?}, is refused: {}", move_fault(why))]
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

fn shortened(name: &str) -> String {
    let cut = name.char_indices().nth(LONGEST_NAME);
    cut.map_or_else(|| name.to_owned(), |(end, _)| format!("{}…", &name[..end]))
}

fn position_fault(error: &FenError) -> String {
    match error {
        FenError::Chess960 => "the castling rights are those of Chess960; write - for them".into(),
        _ => error.to_string(),
    }
}

/// The reason without its remedy, which is meant for moves typed on the command line.
fn move_fault(error: &MoveError) -> String {
    error.to_string().chars().take_while(|&it| it != ';').collect()
}
