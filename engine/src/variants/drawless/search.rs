//! What the search knows of Drawless.

use cozy_chess::{Color, Piece};

use super::rules::Drawless;
use crate::board::bitboard::{RANK_8, facing, king_attacks, ranks_above};
use crate::moves::Targets;
use crate::search::{Foregone, Searchable};

impl Drawless {
    /// Whether `color`'s king could land on an unattacked square of its far rank, were it to move.
    #[inline(always)]
    fn can_invade(&self, color: Color) -> bool {
        let board = &self.0;
        if board.of(color, Piece::King) & facing(color, RANK_8 >> 8 | RANK_8 >> 16) == 0 {
            return false;
        }
        let steps = king_attacks(board.king(color)) & !board.men(color);
        let landings = (steps | self.escort_landings(color)) & facing(color, RANK_8);
        landings != 0 && landings & !board.attacked_by(!color) != 0
    }
}

impl Searchable for Drawless {
    const WORTH: [i32; 6] = [100, 300, 320, 520, 950, 10_000];
    const TRUSTS_EXCHANGES: bool = true;
    const MOVES_EXPECTED: u32 = 45;

    #[inline(always)]
    fn foregone(&self) -> Option<Foregone> {
        // An invader that has not won is attacked, so this covers the last reply.
        let us = self.0.side();
        (self.0.king_attacked(!us) || self.can_invade(us)).then(|| Foregone::win_in(1))
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn in_danger(&self) -> bool {
        self.0.king_attacked(self.0.side()) || self.can_invade(!self.0.side())
    }

    #[inline(always)]
    fn noisy_targets(&self) -> Targets {
        let us = self.0.side();
        let prey = self.0.men(!us);
        let final_steps = ranks_above(self.0.king(us).relative_to(us)) & (RANK_8 | RANK_8 >> 8);
        Targets {
            king: prey | facing(us, final_steps),
            pieces: prey,
            pawns: prey | facing(us, RANK_8),
        }
    }

    #[inline(always)]
    fn passed(&self) -> Option<Self> {
        let has_pieces = (self.0.men(self.0.side()) & !self.0.all(Piece::Pawn)).count_ones() > 1;
        has_pieces.then(|| Self(self.0.passed()))
    }
}
