//! What the search knows of Drawless.

use kingrace_rules::board::bitboard::{RANK_8, facing, king_attacks};
use kingrace_rules::generation::Targets;
use kingrace_rules::{Color, Drawless, Piece};

use crate::score::ProvenResult;
use crate::variants::race::{RaceSearch, ahead};

/// Whether `color`'s king could land on an unattacked square of its far rank, were it to move.
#[inline(always)]
fn can_invade(position: &Drawless, color: Color) -> bool {
    let board = &position.0;
    if board.of(color, Piece::King) & facing(color, RANK_8 >> 8 | RANK_8 >> 16) == 0 {
        return false;
    }
    let steps = king_attacks(board.king(color)) & !board.pieces(color);
    let landings = (steps | position.escort_landings(color)) & facing(color, RANK_8);
    landings != 0 && landings & !board.attacked_by(!color) != 0
}

impl RaceSearch for Drawless {
    const WORTH: [i32; 6] = [100, 300, 320, 520, 950, 10_000];
    const FORBIDS_CHECKS: bool = false;

    #[inline(always)]
    fn proven_result(&self) -> Option<ProvenResult> {
        // An invader that has not won is attacked, so this covers the last reply.
        let us = self.0.side();
        (self.0.king_attacked(!us) || can_invade(self, us)).then(|| ProvenResult::win_in(1))
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn in_danger(&self) -> bool {
        self.0.king_attacked(self.0.side()) || can_invade(self, !self.0.side())
    }

    #[inline(always)]
    fn noisy_targets(&self) -> Targets {
        let us = self.0.side();
        let prey = self.0.pieces(!us);
        let final_steps = ahead(self) & facing(us, RANK_8 | RANK_8 >> 8);
        Targets { king: prey | final_steps, pieces: prey, pawns: prey | facing(us, RANK_8) }
    }

    #[inline(always)]
    fn after_null_move(&self) -> Option<Self> {
        let has_pieces = (self.0.pieces(self.0.side()) & !self.0.all(Piece::Pawn)).count_ones() > 1;
        has_pieces.then(|| Self(self.0.after_null_move()))
    }
}
