//! Quiet positions as FEN, for an engine to evaluate.

use kingrace_engine::{Bot, Stream, is_quiet};
use kingrace_rules::{Color, Game, Variant};

use super::corpus::Kept;

/// Every position is evaluated many times over, and those of one game say much the same.
const PER_GAME: usize = 16;
const RANDOM_GAMES: u64 = 300;
const RANDOM_PLIES: usize = 200;

#[derive(Default)]
pub(super) struct Fens {
    /// The FEN and the side to move.
    pub(super) positions: Vec<(String, Color)>,
    /// For each game, its number of positions and White's half points.
    pub(super) games: Vec<(usize, u8)>,
    bytes: u64,
}

impl Kept for Fens {
    type Position = (String, Color);

    fn position(game: &Game) -> Option<Self::Position> {
        is_quiet(game).then(|| (game.fen(), game.side_to_move()))
    }

    fn add_game(&mut self, positions: &[Self::Position], half_points: u8) {
        let count = positions.len().min(PER_GAME);
        let kept = (0..count).map(|index| &positions[index * positions.len() / count]);
        self.bytes += kept.clone().map(|(fen, _)| fen.len() as u64 + 64).sum::<u64>();
        self.positions.extend(kept.cloned());
        self.games.push((count, half_points));
    }

    fn count(&self) -> u64 {
        self.positions.len() as u64
    }

    fn bytes(&self) -> u64 {
        self.bytes
    }
}

impl Fens {
    /// Random games have every kind of imbalance, so any term of an evaluation shows in them.
    pub(super) fn of_random_games(variant: Variant) -> Self {
        let mut fens = Self::default();
        for index in 0..RANDOM_GAMES {
            let (mut game, stream) = (Game::new(variant), &mut Stream::new(0, "probe", index));
            let played = std::iter::from_fn(|| {
                game.play(Bot::Random.choose(&game, stream)?).ok()?;
                Some(Self::position(&game))
            });
            fens.add_game(&Vec::from_iter(played.take(RANDOM_PLIES).flatten()), 1);
        }
        fens
    }

    /// Whether `scores` are the mover's rather than White's. A position resembles the one before
    /// it, so across a change of mover the mover's scores change sign.
    pub(super) fn are_movers(&self, scores: &[f64]) -> bool {
        let neighbours = self.positions.windows(2).zip(scores.windows(2));
        let across = neighbours
            .filter(|(both, scores)| both[0].1 != both[1].1 && scores[0] * scores[1] != 0.0);
        across.map(|(_, scores)| (scores[0] * scores[1]).signum()).sum::<f64>() < 0.0
    }
}
