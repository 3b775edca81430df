//! The games in which a player's own scores were most wrong.

use kingrace_arena::games::{GameRecord, GameResult};
use kingrace_arena::stats::expected_score;
use kingrace_engine::Score;
use kingrace_rules::{Color, Game, Move};

use super::{Address, plies_of};

/// A player calls a game won from this many centipawns.
pub const CALLED_WON: i32 = 500;
/// The games of each kind that are kept for each player.
const KEPT: usize = 3;

#[derive(Debug, Default)]
pub struct Misjudged {
    /// Where its score fell furthest from one move to its next.
    pub falls: Vec<Moment>,
    /// Where it was surest of a game that it did not win.
    pub unwon: Vec<Moment>,
    /// How many games it called won, and how many of those it did not win.
    pub called_won: u64,
    pub not_won: u64,
}

/// A move of a game.
#[derive(Debug)]
pub struct Moment {
    pub game: u64,
    pub address: Option<Address>,
    pub color: Color,
    pub result: GameResult,
    /// From 1, as in the games file's moves.
    pub ply: usize,
    /// The position before the move, and the move, also in SAN; unknown if the moves are.
    pub position: Option<(Game, Move, String)>,
    /// The player's score for this move, and for its next.
    pub before: Score,
    pub after: Option<Score>,
    /// Every ply's score, from its mover's side.
    pub scores: Vec<Option<Score>>,
    /// How wrong the score was, in expected points.
    error: f64,
}

/// Scores are compared in expected points, so that a fall in a lost position counts for little.
fn expectation(score: Score) -> f64 {
    match score {
        Score::Centipawns(centipawns) => expected_score(centipawns.into()),
        Score::WinIn(_) => 1.0,
        Score::LossIn(_) => 0.0,
    }
}

impl Misjudged {
    pub(super) fn add(
        &mut self,
        row: &GameRecord,
        game: u64,
        address: Option<&Address>,
        color: Color,
    ) {
        let scored = plies_of(row, color).filter_map(|ply| Some((ply, row.notes[ply].score?)));
        let own: Vec<_> = scored.map(|(ply, score)| (ply, score, expectation(score))).collect();
        let moment = |place: usize, error| Moment {
            game,
            address: address.cloned(),
            color,
            result: row.result,
            ply: own[place].0 + 1,
            position: position(row, own[place].0),
            before: own[place].1,
            after: own.get(place + 1).map(|next| next.1),
            scores: row.notes.iter().map(|note| note.score).collect(),
            error,
        };
        let largest = |sizes: &mut dyn Iterator<Item = f64>| {
            sizes.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))
        };
        let fall = largest(&mut own.windows(2).map(|two| two[0].2 - two[1].2));
        if let Some((place, fall)) = fall.filter(|&(_, fall)| fall > 0.0) {
            keep_worst(&mut self.falls, fall, |error| moment(place, error));
        }
        let peak = largest(&mut own.iter().map(|it| it.2));
        // A forfeit or a cut-off says nothing of the judgement.
        let is_played_out = !row.ended_by_fault();
        if let Some((place, peak)) =
            peak.filter(|it| it.1 >= expectation(Score::Centipawns(CALLED_WON)))
            && let Some(half_points) = row.result.half_points(color).filter(|_| is_played_out)
        {
            self.called_won += 1;
            if half_points < 2 {
                self.not_won += 1;
                let error = peak - f64::from(half_points) / 2.0;
                keep_worst(&mut self.unwon, error, |error| moment(place, error));
            }
        }
    }
}

/// Adds a moment if its error is among the largest, which come first.
fn keep_worst(worst: &mut Vec<Moment>, error: f64, moment: impl FnOnce(f64) -> Moment) {
    let place = worst.partition_point(|kept| kept.error >= error);
    if place < KEPT {
        worst.insert(place, moment(error));
        worst.truncate(KEPT);
    }
}

fn position(row: &GameRecord, ply: usize) -> Option<(Game, Move, String)> {
    let mut found = None;
    let _ = row.replay(|game, at, played| {
        if at == ply {
            found = game.san(played).ok().map(|san| (game.clone(), played, san));
        }
    });
    found
}
