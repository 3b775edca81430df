//! A game of PGN as a record, by the habits of kingrace, fastchess, cutechess and Lichess.

use std::time::Duration;

use kingrace_rules::pgn::{PgnError, PgnGame, PgnProblem};
use kingrace_rules::{Color, FenError, Game, MoveError, Variant};

use super::left_out::{Reason, Skipped};
use crate::MoveLimits;
use crate::clock::TimeControl;
use crate::games::{Ending, Fault, GameRecord, GameResult, MoveNote};

impl From<PgnError> for Skipped {
    fn from(error: PgnError) -> Self {
        let reason = match &error.problem {
            PgnProblem::UnclosedComment | PgnProblem::UnclosedVariation => Reason::Torn,
            PgnProblem::UnknownVariant(_) | PgnProblem::Rules(_) => Reason::OtherVariant,
            PgnProblem::Fen { source: FenError::Chess960, .. } => Reason::OtherVariant,
            PgnProblem::Move { text, .. } if text == "Z0" || text == "--" => Reason::NullMove,
            PgnProblem::Move { .. } => Reason::IllegalMove,
            _ => Reason::Unreadable,
        };
        Self { reason, line: error.line, problem: error.problem.to_string() }
    }
}

/// `untagged` is the variant of a game that names none.
pub(super) fn record(
    game: &PgnGame,
    untagged: Variant,
    with_notes: bool,
) -> Result<GameRecord, Skipped> {
    let skipped = |reason, problem| Skipped { reason, line: game.line(), problem };
    if !game.is_terminated() {
        let problem = "the game's moves do not end with a result, such as 1-0 or *";
        return Err(skipped(Reason::Torn, problem.to_owned()));
    }
    let name = |tag| {
        let name = game.tag(tag).map(str::trim).filter(|name| !name.is_empty());
        let nameless = || format!("the game has no {tag} tag; a report needs both players");
        name.map(str::to_owned).ok_or_else(|| skipped(Reason::Unreadable, nameless()))
    };
    let result = GameResult::from_text(game.result()?).unwrap_or(GameResult::Unfinished);
    let mut record = GameRecord::new(name("White")?, name("Black")?, result);
    let mut line = game.main_line(untagged)?;
    let (mover, mut written) = (line.end.side_to_move(), game.moves());
    record.ending = ending(game, line.refusal.is_none().then_some(&line.end), result);
    match line.refusal.take() {
        // Some programs play on where kingrace's rules have ended the game.
        None
        | Some(PgnError {
            problem: PgnProblem::Move { source: MoveError::GameOver, .. }, ..
        }) => {}
        Some(_) if line.moves.len() + 1 == written.len() && result.winner() == Some(!mover) => {
            record.ending = Some(Ending::Forfeit { loser: mover, fault: Fault::IllegalMove });
            written = &written[..line.moves.len()];
        }
        Some(refusal) => return Err(refusal.into()),
    }

    let ((book, moves), mut opening) = (line.moves.split_at(line.book_plies), line.start);
    record.opening_plies = (game.number("OpeningPlies"))
        .unwrap_or_else(|| opening.plies_before().saturating_add(book.len() as u32));
    for &played in book {
        opening = opening.past_unclaimed_draw();
        opening.play(played).expect("these moves were just played");
    }
    // Games that merely share the usual start are independent of each other.
    let is_usual_start = opening.key() == Game::new(opening.variant()).key();
    record.start_fen =
        (!is_usual_start || game.tag("OpeningNumber").is_some()).then(|| opening.fen());
    (record.variant, record.pair) = (Some(opening.variant()), game.number("Round"));
    (record.plies, record.moves) =
        (Some((written.len() - book.len()) as u32), Some(moves.to_vec()));
    let comments = written[book.len()..].iter().take(moves.len()).map(|it| it.comment.as_deref());
    if with_notes && comments.clone().any(|comment| comment.is_some()) {
        let movers = [opening.side_to_move(), !opening.side_to_move()].into_iter().cycle();
        let note = |(text, mover): (Option<&str>, Color)| {
            MoveNote::from_comment(text.unwrap_or(""), mover)
        };
        record.notes = comments.zip(movers).map(note).collect();
    }
    let tag = |own| game.tag(own).or(game.tag("TimeControl")).unwrap_or_default();
    record.limits = ["WhiteTimeControl", "BlackTimeControl"].map(tag).map(limits);
    Ok(record)
}

/// Of a `TimeControl` tag: a clock, or cutechess's `0.1/move`.
fn limits(tag: &str) -> MoveLimits {
    let seconds = tag.strip_suffix("/move").and_then(|seconds| seconds.parse().ok());
    let movetime = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    MoveLimits { movetime, time_control: TimeControl::from_pgn(tag), ..MoveLimits::default() }
}

/// `None` for an ending that kingrace has no word for, such as a resignation.
fn ending(game: &PgnGame, end: Option<&Game>, result: GameResult) -> Option<Ending> {
    let own = game.tag("Ending").and_then(|word| Ending::from_words(result, word));
    let by_rules = end.and_then(Game::outcome).map(Ending::Rules);
    own.or(by_rules.filter(|ending| ending.result() == result)).or_else(|| {
        let last_words = game.moves().last().and_then(|last| last.comment.as_deref()).unwrap_or("");
        let word = match game.tag("Termination")?.to_ascii_lowercase().as_str() {
            "time forfeit" if result == GameResult::Draw => return Some(Ending::TimeDraw),
            "time forfeit" => "time",
            "illegal move" | "rules infraction" => "illegal-move",
            "stalled connection" => "unresponsive",
            "abandoned" if last_words.contains("stall") => "unresponsive",
            "abandoned" if last_words.contains("disconnect") => "crash",
            "adjudication" => "adjudication",
            _ => return None,
        };
        Ending::from_words(result, word)
    })
}
