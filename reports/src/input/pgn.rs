//! A PGN game as a row, by the habits of kingrace, fastchess, cutechess and lichess.

use std::path::Path;
use std::str::FromStr;

use kingrace_arena::games::{Ending, GameResult, GameRow};
use kingrace_engine::pgn::{PgnError, PgnGame, PgnMove, PgnProblem};
use kingrace_engine::{Game, MoveError, Variant};
use kingrace_openings::plies_before;

use super::InputError;

pub(super) fn row(record: &PgnGame, untagged: Variant, path: &Path) -> Result<GameRow, InputError> {
    let name = |tag: &'static str| {
        let name = record.tag(tag).map(str::trim).filter(|name| !name.is_empty());
        let nameless = || InputError::Nameless { path: path.into(), line: record.line(), tag };
        name.map(str::to_owned).ok_or_else(nameless)
    };
    named_row(record, name("White")?, name("Black")?, untagged)
        .map_err(|source| InputError::Pgn { path: path.into(), source })
}

fn named_row(
    record: &PgnGame,
    white: String,
    black: String,
    untagged: Variant,
) -> Result<GameRow, PgnError> {
    let result = GameResult::from_text(record.result()?).unwrap_or(GameResult::Unfinished);
    let played = match record.replay(untagged) {
        Ok(game) => Some(game),
        // Where a draw must be claimed, a game can go on past a repetition or the fiftieth move.
        Err(PgnError { problem: PgnProblem::Move { source: MoveError::GameOver, .. }, .. }) => None,
        Err(error) => return Err(error),
    };
    let mut opening = record.start(untagged)?;
    let book_plies = record.moves().iter().take_while(|written| is_from_book(written)).count();

    let mut row = GameRow::new(white, black, result);
    row.variant = Some(opening.variant());
    row.pair = number(record, "Round");
    row.opening_plies = number(record, "OpeningPlies")
        .unwrap_or_else(|| plies_before(&opening).saturating_add(book_plies as u32));
    row.plies = Some((record.moves().len() - book_plies) as u32);
    row.ending = ending(record, played.as_ref(), result);
    if let Some(game) = played {
        let (book, moves) = game.moves().split_at(book_plies);
        book.iter().try_for_each(|&next| opening.play(next)).expect("these moves were just played");
        row.moves = Some(moves.to_vec());
    }
    // Games that merely share the usual start are independent of each other.
    let is_usual_start = opening.key() == Game::new(opening.variant()).key();
    if !is_usual_start || record.tag("OpeningNumber").is_some() {
        row.start_fen = Some(opening.fen());
    }
    Ok(row)
}

/// The number in a tag. Of a round such as `3.1`, the part before the point.
fn number<T: FromStr>(record: &PgnGame, tag: &str) -> Option<T> {
    record.tag(tag)?.split('.').next()?.trim().parse().ok()
}

fn is_from_book(written: &PgnMove) -> bool {
    written.comment.as_deref().is_some_and(|comment| comment.trim_start().starts_with("book"))
}

/// `None` for an ending that kingrace has no word for, such as a resignation.
fn ending(record: &PgnGame, played: Option<&Game>, result: GameResult) -> Option<Ending> {
    let own = record.tag("Ending").and_then(|word| Ending::from_words(result, word));
    let by_rules = played.and_then(Game::outcome).map(Ending::Rules);
    own.or(by_rules.filter(|ending| ending.result() == result)).or_else(|| {
        let last_comment = record.moves().last().and_then(|last| last.comment.as_deref());
        let word = match record.tag("Termination")?.to_ascii_lowercase().as_str() {
            "time forfeit" => "time",
            "illegal move" | "rules infraction" => "illegal-move",
            "stalled connection" => "unresponsive",
            "abandoned" if last_comment?.contains("stall") => "unresponsive",
            "abandoned" if last_comment?.contains("disconnect") => "crash",
            "adjudication" => "adjudication",
            _ => return None,
        };
        Ending::from_words(result, word)
    })
}
