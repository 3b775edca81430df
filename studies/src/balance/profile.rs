//! What one player's games are like: the figures for which each game is replayed.

use std::collections::BTreeMap;

use kingrace_arena::games::GameRecord;
use kingrace_arena::stats::{Estimate, Mean};
use kingrace_engine::is_quiet;
use kingrace_rules::{Color, Game, Piece, Square, Variant};

use super::comebacks::{ComebackCount, Comebacks};
use super::piece_values::{Material, PieceValues};
use super::usage::{Feature, Seen, Usage, UsageCount};

#[derive(Debug)]
pub struct Profile {
    pub piece_values: PieceValues,
    pub comebacks: Comebacks,
    /// The mean over the games of each one's mean, so that a few endless games cannot decide it.
    pub legal_moves: Option<Estimate>,
    /// Of pieces and special moves.
    pub usage: Vec<Usage>,
}

pub(super) struct ProfileCount {
    letters: Vec<char>,
    pawn: Option<char>,
    material: Vec<Material>,
    comebacks: ComebackCount,
    legal_moves: Mean,
    usage: UsageCount,
}

impl ProfileCount {
    pub(super) fn new(variant: Variant) -> Self {
        let pictures = variant.pictures();
        Self {
            letters: pictures.iter().map(|&(letter, _)| letter).collect(),
            pawn: pictures.iter().find(|it| it.1 == Some(Piece::Pawn)).map(|&(letter, _)| letter),
            material: Vec::new(),
            comebacks: ComebackCount::default(),
            legal_moves: Mean::default(),
            usage: UsageCount::default(),
        }
    }

    /// Counts a game that the referee has passed.
    pub(super) fn add(&mut self, record: &GameRecord) {
        let (mut seen, mut legal_moves) = (Seen::default(), Mean::default());
        let (mut first_lead, mut first_count, mut positions) = (Vec::new(), 0, BTreeMap::new());
        let _ = record.replay(|game, ply, played| {
            if ply == 0 {
                self.usage.expect(game, pieces(game).map(|it| it.to_ascii_lowercase()));
                (first_lead, first_count) = (self.lead(game), pieces(game).count());
            }
            let legal = game.legal_moves();
            seen.add(game, &legal, played);
            legal_moves.extend([legal.len() as f64]);
            // Endgames would swamp the rest with long draws in which an extra piece cannot win.
            if 2 * pieces(game).count() >= first_count && is_quiet(game) {
                let gain =
                    self.lead(game).into_iter().zip(&first_lead).map(|(now, then)| now - then);
                let is_whites = game.side_to_move() == Color::White;
                *positions.entry((is_whites, gain.collect())).or_default() += 1;
            }
        });
        self.usage.add(&seen);
        self.legal_moves.extend(legal_moves.value());
        let result = record.result.half_points(Color::White);
        if let Some(half_points) = result.filter(|_| !record.ended_by_fault()) {
            self.material.push(Material { half_points, positions });
            self.comebacks.add(record, half_points);
        }
    }

    /// White's pieces of each kind, less Black's.
    fn lead(&self, game: &Game) -> Vec<i32> {
        let mut lead = vec![0; self.letters.len()];
        for letter in pieces(game) {
            let kind = self.letters.iter().position(|it| it.eq_ignore_ascii_case(&letter));
            lead[kind.expect("every piece has a letter")] +=
                if letter.is_uppercase() { 1 } else { -1 };
        }
        lead
    }

    pub(super) fn finish(self, seed: u64) -> Profile {
        let usage = self.usage.finish();
        let mut piece_values = PieceValues::of(&self.material, &self.letters, self.pawn);
        // The rules may know pieces that these games never had.
        let is_met = |letter| usage.iter().any(|it| it.feature == Feature::Piece(letter));
        piece_values.pieces.retain(|piece| is_met(piece.letter));
        let (comebacks, legal_moves) = (self.comebacks.finish(seed), self.legal_moves.estimate());
        Profile { piece_values, comebacks, legal_moves, usage }
    }
}

/// The letter of each piece on the board or in a hand: a capital for White's.
fn pieces(game: &Game) -> impl Iterator<Item = char> {
    let [white, black] = Color::ALL.map(|side| game.hand(side).unwrap_or_default());
    let in_hand = (white.to_ascii_uppercase() + &black.to_ascii_lowercase()).into_bytes();
    let on_board = Square::ALL.iter().filter_map(|&square| game.letter_at(square));
    on_board.chain(in_hand.into_iter().map(char::from))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_counts_the_board_and_both_hands() {
        let variant = "crazyhouse".parse().unwrap();
        let game = Game::from_fen(variant, "4k2r/8/8/8/8/8/P7/4K3[QPPn] w - - 0 1").unwrap();
        let count = ProfileCount::new(variant);
        let leads = BTreeMap::from_iter(count.letters.iter().copied().zip(count.lead(&game)));
        assert_eq!(leads, [('p', 3), ('n', -1), ('b', 0), ('r', -1), ('q', 1), ('k', 0)].into());
    }
}
