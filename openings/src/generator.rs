//! Openings from a seed. Frozen: recorded runs continue only while this gives the same positions.

use std::collections::HashSet;

use kingrace_engine::{Stream, reference_score, rough_score};
use kingrace_rules::{Game, Variant};

use crate::{MAX_PLIES, OpeningsError};

/// The stream is exhausted after this many walks in a row that give no opening.
const PATIENCE: u32 = 50_000;
/// A level opening is within this many centipawns of equality, or else the nearest of so many walks.
const LEVEL_WINDOW: u32 = 40;
const LEVEL_WALKS: usize = 30;

/// Which of the walks become openings.
#[derive(Clone, Copy)]
pub(crate) enum Filter {
    All,
    /// Those within so many centipawns of equality, of which a game may have few or none.
    Window(u32),
    /// Nearly equal ones, by a search that is quick enough to run beside the fastest games.
    Level,
}

/// The new, undecided positions that random walks from the start reach, each with its moves.
///
/// Both sides pick uniformly among their legal moves, and every filter treats the colours alike, so
/// the method favours neither side.
pub(crate) struct Generator {
    starts: Vec<Game>,
    pub(crate) plies: u32,
    filter: Filter,
    stream: Stream,
    seen: HashSet<u64>,
}

pub(crate) fn check_plies(plies: u32) -> Result<(), OpeningsError> {
    if plies > MAX_PLIES { Err(OpeningsError::TooManyPlies(plies)) } else { Ok(()) }
}

impl Generator {
    pub(crate) fn new(variant: Variant, plies: u32, seed: u64, filter: Filter) -> Self {
        let stream = Stream::new(seed, "openings", 0);
        let start = |fen: &String| Game::from_fen(variant, fen).expect("every start is valid");
        let starts = variant.start_fens().iter().map(start).collect();
        Self { starts, plies, filter, stream, seen: HashSet::new() }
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

    fn first_new(&mut self, is_wanted: impl Fn(&Game) -> bool) -> Option<Game> {
        (0..PATIENCE)
            .find_map(|_| self.walk().filter(|it| self.seen.insert(it.key()) && is_wanted(it)))
    }

    /// A position that is passed over may come again later.
    fn level(&mut self) -> Option<Game> {
        let mut best: Option<(u32, Game)> = None;
        for _ in 0..LEVEL_WALKS {
            let unseen = |_| self.walk().filter(|game| !self.seen.contains(&game.key()));
            let Some(game) = (0..PATIENCE).find_map(unseen) else { break };
            let lean = rough_score(&game.restarted()).map_or(u32::MAX, i32::unsigned_abs);
            best = best.filter(|(least, _)| *least <= lean).or(Some((lean, game)));
            if lean <= LEVEL_WINDOW {
                break;
            }
        }
        best.map(|(_, game)| game).inspect(|game| _ = self.seen.insert(game.key()))
    }
}

/// Whether the frozen search puts a position within `window` centipawns of equality.
pub(crate) fn is_balanced(game: &Game, window: u32) -> bool {
    reference_score(&game.restarted()).is_some_and(|score| score.unsigned_abs() <= window)
}

impl Iterator for Generator {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        match self.filter {
            Filter::All => self.first_new(|_| true),
            Filter::Window(window) => self.first_new(|game| is_balanced(game, window)),
            Filter::Level => self.level(),
        }
    }
}
