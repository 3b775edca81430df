//! What a report shares with the replay: the way there, and how scores are written.

use kingrace_engine::Score;
use kingrace_rules::Color;
use kingrace_studies::explain::{Address, Explanation};

use crate::shell::{kingrace, shell_path};

pub(super) const SCORES: &str = "Scores are in pawns and from White's side, as in the replay. +M4 is a \
    forced win for White within 4 plies, and −M4 one for Black.";

/// The command that opens the replay of a game after `ply` plies.
pub(super) fn command(explanation: &Explanation, address: &Address, ply: usize) -> String {
    let games = ["play".to_owned(), "--games".to_owned(), shell_path(&address.file)];
    let at = ["--at".to_owned(), format!("#{}", address.at(ply))];
    kingrace(games.into_iter().chain(explanation.replay_flags.clone()).chain(at))
}

/// The `mover`'s score from White's side. A forced result is infinite.
pub(super) fn pawns(score: Score, mover: Color) -> f64 {
    let own = match score {
        Score::Centipawns(centipawns) => f64::from(centipawns) / 100.0,
        Score::WinIn(_) => f64::INFINITY,
        Score::LossIn(_) => f64::NEG_INFINITY,
    };
    if mover == Color::White { own } else { -own }
}

/// The same as [`SCORES`] describes it.
pub(super) fn worded(score: Score, mover: Color) -> String {
    let pawns = pawns(score, mover);
    let sign = if pawns < 0.0 { '−' } else { '+' };
    match score {
        Score::Centipawns(_) => format!("{sign}{:.2}", pawns.abs()),
        Score::WinIn(plies) | Score::LossIn(plies) => format!("{sign}M{plies}"),
    }
}
