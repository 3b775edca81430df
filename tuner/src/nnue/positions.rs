//! Games into training positions, each with the score that a network should give it.

use std::io::BufRead;

use kingrace_engine::training::{SCALE, Snapshot};
use kingrace_rules::{Color, MoveError, Variant};

use super::data::{Reader, ScoredGame};
use crate::TuneError;

/// The memory that the positions may take: over 100 million of a race, or some 50 million of chess.
const MAX_BYTES: usize = 6 << 30;
/// One opening in this many has its games held out.
const HELD_OUT: u64 = 20;

#[derive(Clone)]
pub(super) struct TrainingPosition {
    pub(super) position: Snapshot,
    /// From 0 to 1, for the side to move.
    pub(super) target: f32,
}

#[derive(Default)]
pub(super) struct TrainingSet {
    pub(super) training: Vec<TrainingPosition>,
    pub(super) validation: Vec<TrainingPosition>,
    /// The key of each game's opening.
    pub(super) starts: Vec<u64>,
    bytes: usize,
}

impl TrainingSet {
    pub(super) fn read(
        &mut self,
        mut reader: Reader<impl BufRead>,
        lambda: f32,
    ) -> Result<(), TuneError> {
        while let Some(game) = reader.next_game()? {
            self.add(game, lambda).map_err(|_| reader.blame("one of its moves is illegal"))?;
            if self.bytes > MAX_BYTES {
                let count = self.training.len() + self.validation.len();
                return Err(TuneError::TooManyPositions(count as u64));
            }
        }
        Ok(())
    }

    /// The opening decides whether a game is held out, so that it is in every generation or in none.
    fn add(&mut self, scored: ScoredGame, lambda: f32) -> Result<(), MoveError> {
        let targets = targets(&scored, lambda);
        let mut game = scored.start;
        self.starts.push(game.key());
        let is_held_out = game.key().is_multiple_of(HELD_OUT);
        let positions = if is_held_out { &mut self.validation } else { &mut self.training };
        for ((mv, _), target) in scored.plies.into_iter().zip(targets) {
            // Where a capture or a promotion is best, the search looks on and does not evaluate.
            let is_black = game.side_to_move() == Color::Black;
            let takes =
                game.letter_at(mv.to()).is_some_and(|it| it.is_ascii_uppercase() == is_black);
            if !takes
                && mv.promotion_letter().is_none()
                && let Some(position) = Snapshot::of(&game)
            {
                self.bytes += position.bytes();
                positions.push(TrainingPosition { position, target });
            }
            game.play(mv)?;
        }
        Ok(())
    }
}

/// The targets that a self-play file gives, for the fuzzer. It may change in any release.
pub fn self_play_targets(variant: Variant, file: &[u8]) -> Result<Vec<f32>, TuneError> {
    let mut positions = TrainingSet::default();
    positions.read(Reader::new(file, "input".as_ref(), variant)?, 0.5)?;
    Ok(positions.training.iter().chain(&positions.validation).map(|entry| entry.target).collect())
}

/// The expected score of a lead of `logit` times [`SCALE`] centipawns.
#[inline(always)]
pub(super) fn expectation(logit: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logit))
}

/// Each ply's target, for its mover: its own score, blended with the next ply's target, and so on
/// to the result (Sutton's TD(λ)). Looking a few plies on makes up for a shallow search.
fn targets(game: &ScoredGame, lambda: f32) -> Vec<f32> {
    let white_moves_next =
        (game.start.side_to_move() == Color::White) == game.plies.len().is_multiple_of(2);
    let for_white = game.half_points.map(|points| f32::from(points) / 2.0);
    let mut next = for_white.map(|points| if white_moves_next { points } else { 1.0 - points });
    let mut targets = vec![0.0; game.plies.len()];
    for (target, &(_, score)) in targets.iter_mut().zip(&game.plies).rev() {
        let own = expectation(f32::from(score) / SCALE as f32);
        *target = next.map_or(own, |next| (1.0 - lambda) * own + lambda * (1.0 - next));
        next = Some(*target);
    }
    targets
}

#[cfg(test)]
mod tests {
    use kingrace_rules::Game;

    use super::*;

    fn level_game(half_points: Option<u8>) -> ScoredGame {
        let plies = ["h2h3", "a2a3", "h3h4"].map(|text| (text.parse().unwrap(), 0)).into();
        ScoredGame { start: Game::new(Variant::RacingKings), half_points, plies }
    }

    #[test]
    fn the_result_fades_toward_the_start_and_alternates_sides() {
        assert_eq!(targets(&level_game(Some(2)), 0.5), [0.5625, 0.375, 0.75]);
        assert_eq!(targets(&level_game(Some(0)), 1.0), [0.0, 1.0, 0.0]);
    }

    #[test]
    fn the_hundred_million_positions_of_a_race_that_aace4be_allowed_still_fit() {
        for variant in kingrace_engine::RACES {
            let bytes = Snapshot::of(&Game::new(variant)).unwrap().bytes();
            assert!(MAX_BYTES / bytes >= 100_000_000, "{bytes}");
        }
    }

    #[test]
    fn an_unfinished_game_teaches_only_its_scores() {
        assert_eq!(targets(&level_game(None), 0.5), [0.5; 3]);
    }
}
