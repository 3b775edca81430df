//! What the search knows of Racing Kings.

use kingrace_rules::Color::{Black, White};
use kingrace_rules::board::bitboard::{RANK_8, bishop_attacks, knight_attacks, rook_attacks};
use kingrace_rules::generation::Targets;
use kingrace_rules::position::Position;
use kingrace_rules::{Piece, RacingKings, Square};

use crate::score::ProvenResult;
use crate::variants::race::{RaceSearch, ahead};

impl RaceSearch for RacingKings {
    const WORTH: [i32; 6] = [0, 250, 250, 450, 700, 10_000];
    const FORBIDS_CHECKS: bool = true;

    #[inline(always)]
    fn proven_result(&self) -> Option<ProvenResult> {
        if self.last_reply_pending() {
            return Some(ProvenResult::DRAW);
        }
        let us = self.0.side();
        // Whether Black could follow depends on the step that White chooses.
        let unanswered =
            us == Black || !self.has_reply() || self.0.of(Black, Piece::King) & RANK_8 >> 8 == 0;
        (unanswered && self.finishing_steps(us) != 0).then(|| ProvenResult::win_in(1))
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn in_danger(&self) -> bool {
        self.finishing_steps(!self.0.side()) != 0
    }

    #[inline(always)]
    fn noisy_targets(&self) -> Targets {
        let prey = self.0.pieces(!self.0.side());
        let final_steps = ahead(self) & (RANK_8 | RANK_8 >> 8);
        Targets { king: prey | final_steps, pieces: prey, pawns: 0 }
    }

    /// Those that would give check from there.
    #[inline(always)]
    fn barred_from(&self, square: Square, occupied: u64) -> u64 {
        let board = &self.0;
        let kings = board.all(Piece::King);
        let against = |reach: u64| {
            let side = |color| {
                if reach & kings & board.pieces(color) != 0 { board.pieces(!color) } else { 0 }
            };
            side(White) | side(Black)
        };
        against(knight_attacks(square)) & board.all(Piece::Knight)
            | against(bishop_attacks(square, occupied)) & board.diagonal_sliders()
            | against(rook_attacks(square, occupied)) & board.straight_sliders()
    }

    #[inline(always)]
    fn after_null_move(&self) -> Option<Self> {
        let has_pieces = self.0.pieces(self.0.side()).count_ones() > 1;
        has_pieces.then(|| Self(self.0.after_null_move()))
    }
}
