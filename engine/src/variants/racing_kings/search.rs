//! What the search knows of Racing Kings.

use kingrace_rules::Color::Black;
use kingrace_rules::board::bitboard::{RANK_8, ranks_above};
use kingrace_rules::generation::Targets;
use kingrace_rules::position::Position;
use kingrace_rules::{Piece, RacingKings};

use crate::score::Foregone;
use crate::variants::Searchable;

impl Searchable for RacingKings {
    const WORTH: [i32; 6] = [0, 250, 250, 450, 700, 10_000];
    /// Many recaptures would give check, and a piece is often worth less than a step.
    const TRUSTS_EXCHANGES: bool = false;
    const MOVES_EXPECTED: u32 = 20;

    #[inline(always)]
    fn foregone(&self) -> Option<Foregone> {
        if self.last_reply_pending() {
            return Some(Foregone::DRAW);
        }
        let us = self.0.side();
        // Whether Black could follow depends on the step that White chooses.
        let unanswered =
            us == Black || !self.has_reply() || self.0.of(Black, Piece::King) & RANK_8 >> 8 == 0;
        (unanswered && self.finishing_steps(us) != 0).then(|| Foregone::win_in(1))
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn in_danger(&self) -> bool {
        self.finishing_steps(!self.0.side()) != 0
    }

    #[inline(always)]
    fn noisy_targets(&self) -> Targets {
        let us = self.0.side();
        let prey = self.0.men(!us);
        let final_steps = ranks_above(self.0.king(us)) & (RANK_8 | RANK_8 >> 8);
        Targets { king: prey | final_steps, pieces: prey, pawns: 0 }
    }

    #[inline(always)]
    fn passed(&self) -> Option<Self> {
        let has_pieces = self.0.men(self.0.side()).count_ones() > 1;
        has_pieces.then(|| Self(self.0.passed()))
    }
}
