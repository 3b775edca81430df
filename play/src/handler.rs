//! The one request handler: JSON in, JSON out, and no memory of earlier requests.

use kingrace_engine::{Bot, Stream};
use kingrace_rules::pgn::PgnExport;
use kingrace_rules::{Game, Move};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::error::RequestError;
use crate::line::Line;
use crate::replay::{Games, GamesFile, Listing, Replay, Search};
use crate::setup::Setup;
use crate::view::View;
use crate::{MAX_PLIES, Offer};

/// Answers the page's requests.
///
/// ```
/// let request = r#"{"ask": "view", "line": {"variant": "racingkings", "moves": ["h2h3"]}}"#;
/// let answer = kingrace_play::Handler::default().answer(request.as_bytes());
/// assert_eq!(answer.status, 200);
/// assert!(answer.body.contains(r#""san":"Kh3""#));
/// ```
#[derive(Debug, Default)]
pub struct Handler {
    offer: Offer,
    games_file: Option<GamesFile>,
}

/// The reply to a request.
#[derive(Debug)]
#[non_exhaustive]
pub struct Answer {
    /// 200, or the HTTP status of a refusal.
    pub status: u16,
    /// JSON. That of a refusal is `{"error": reason}`.
    pub body: String,
}

/// A request can name a level but no limit, so the strongest level bounds the effort of any search.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase", deny_unknown_fields)]
enum Request {
    Setup,
    View { line: Line },
    Move { line: Line, level: String, seed: u64 },
    Pgn { line: Line, tags: Tags, comments: Option<Vec<Comment>> },
    List { search: Search },
    Replay { index: usize },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tags {
    white: String,
    black: String,
    date: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Comment {
    /// The number of moves before it.
    ply: usize,
    text: String,
}

impl Handler {
    /// A handler that plays what is offered, and lists and replays the games of any file.
    pub fn new(offer: Offer, games_file: Option<GamesFile>) -> Self {
        Self { offer, games_file }
    }

    /// Answers one request. A bad one is refused with its reason.
    pub fn answer(&self, request: &[u8]) -> Answer {
        self.answer_about(self.games_file.as_ref().map(|file| file as _), request)
    }

    /// The same about other `games` than its own, such as those of a run that is growing.
    pub fn answer_about(&self, games: Option<&dyn Games>, request: &[u8]) -> Answer {
        self.try_answer(games, request).unwrap_or_else(|error| {
            let status = if matches!(error, RequestError::OfferChanged) { 409 } else { 400 };
            Answer::refusal(status, &error.to_string())
        })
    }

    fn try_answer(
        &self,
        games: Option<&dyn Games>,
        request: &[u8],
    ) -> Result<Answer, RequestError> {
        let offer = &self.offer;
        let games_file = || games.ok_or(RequestError::NoGamesFile);
        Ok(match serde_json::from_slice(request)? {
            Request::Setup => Answer::of(&Setup::new(offer, games)),
            Request::View { line } => Answer::of(&View::of(&line.to_game(offer)?)),
            Request::Move { line, level, seed } => {
                let chosen = level_move(&line.to_game(offer)?, offer.level_named(level)?, seed)?;
                Answer::of(&json!({ "uci": chosen.to_string() }))
            }
            Request::Pgn { line, tags, comments } => {
                let text = pgn(&line.to_game(offer)?, &tags, &comments.unwrap_or_default());
                Answer::of(&json!({ "pgn": text }))
            }
            Request::List { search } => Answer::of(&Listing::of(games_file()?, &search)),
            Request::Replay { index } => Answer::of(&Replay::of(games_file()?, index, offer)?),
        })
    }
}

impl Answer {
    fn of(value: &impl Serialize) -> Self {
        let body = serde_json::to_string(value).expect("answers have only text for keys");
        Self { status: 200, body }
    }

    pub(crate) fn refusal(status: u16, reason: &str) -> Self {
        Self { status, body: json!({ "error": reason }).to_string() }
    }
}

/// Each ply has a stream of its own, so a game goes on the same way after a reload.
fn level_move(game: &Game, bot: Bot, seed: u64) -> Result<Move, RequestError> {
    let ply = game.moves().len();
    if ply >= MAX_PLIES {
        return Err(RequestError::TooLong);
    }
    bot.choose(game, &mut Stream::new(seed, "play", ply as u64)).ok_or(RequestError::GameOver)
}

fn pgn(game: &Game, tags: &Tags, comments: &[Comment]) -> String {
    let mut export = PgnExport::new(game)
        .tag("Event", "Casual game")
        .tag("Site", "kingrace")
        .tag("Date", &tags.date)
        .tag("Round", "-")
        .tag("White", &tags.white)
        .tag("Black", &tags.black);
    for Comment { ply, text } in comments {
        export = export.comment(*ply, text);
    }
    // The same two tags as in the PGN of a run.
    let ended = match game.outcome() {
        Some(outcome) => export.tag("Termination", "normal").tag("Ending", outcome.termination()),
        None if game.moves().len() >= MAX_PLIES => {
            export.tag("Termination", "unterminated").tag("Ending", "max-plies")
        }
        None => export.tag("Termination", "unterminated"),
    };
    ended.to_string()
}
