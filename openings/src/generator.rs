//! Openings from a seed. Frozen: recorded runs continue only while this gives the same positions.

use std::collections::HashSet;

use kingrace_engine::{Stream, reference_score};
use kingrace_rules::{Game, Variant};

use crate::{MAX_PLIES, OpeningsError};

/// The stream is exhausted after this many walks in a row that give no opening.
const PATIENCE: u32 = 50_000;

/// The new, undecided positions that random walks from the start reach, each with its moves.
///
/// Both sides pick uniformly among their legal moves, and every filter treats the colours alike, so
/// the method favours neither side.
pub(crate) struct Generator {
    starts: Vec<Game>,
    pub(crate) plies: u32,
    window: Option<u32>,
    stream: Stream,
    seen: HashSet<u64>,
}

pub(crate) fn check_plies(plies: u32) -> Result<(), OpeningsError> {
    if plies > MAX_PLIES { Err(OpeningsError::TooManyPlies(plies)) } else { Ok(()) }
}

impl Generator {
    /// With a `window`, only positions within that many centipawns of equality are kept.
    pub(crate) fn new(variant: Variant, plies: u32, seed: u64, window: Option<u32>) -> Self {
        let stream = Stream::new(seed, "openings", 0);
        let start = |fen: &String| Game::from_fen(variant, fen).expect("every start is valid");
        let starts = variant.start_fens().iter().map(start).collect();
        Self { starts, plies, window, stream, seen: HashSet::new() }
    }

    fn walk(&mut self) -> Option<Game> {
        let mut game = match &self.starts[..] {
            [only] => only.clone(),
            starts => starts[self.stream.below(starts.len() as u64) as usize].clone(),
        };
        for _ in 0..self.plies {
            let moves = game.legal_moves();
            let chosen = moves[self.stream.below(moves.len() as u64) as usize];
            game.play(chosen).expect("a legal move can be played");
            if game.outcome().is_some() {
                return None;
            }
        }
        Some(game)
    }
}

/// Whether the frozen search puts a position within `window` centipawns of equality.
pub(crate) fn is_balanced(game: &Game, window: u32) -> bool {
    reference_score(&game.restarted()).is_some_and(|score| score.unsigned_abs() <= window)
}

impl Iterator for Generator {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        (0..PATIENCE).find_map(|_| {
            self.walk().filter(|game| {
                self.seen.insert(game.key()) && self.window.is_none_or(|it| is_balanced(game, it))
            })
        })
    }
}
