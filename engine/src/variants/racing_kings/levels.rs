//! The five levels of Racing Kings. Frozen: published figures rest on every number here.

use std::hint::select_unpredictable;

use kingrace_rules::board::bitboard::{beside, count};
use kingrace_rules::{Color, Piece, RacingKings};

use crate::variants::race::{RaceJudgement, Standing};
use crate::variants::{Care, Style};

const PROGRESS: [i32; 8] = [0, 80, 170, 280, 420, 600, 830, 1100];
/// The cost of each square before the king that it cannot step to.
const CLOSED_STEP: i32 = 20;

impl RaceJudgement for RacingKings {
    const LADDER: [Style; 5] = [
        Style { sight: 1, tactics: 0, noise: 1250, urge: 300, care: Care::Thorough },
        Style { sight: 2, tactics: 0, noise: 600, urge: 100, care: Care::Thorough },
        Style { sight: 2, tactics: 2, noise: 325, urge: 100, care: Care::Thorough },
        Style { sight: 4, tactics: 4, noise: 140, urge: 110, care: Care::Selective },
        Style { sight: 8, tactics: 6, noise: 10, urge: 140, care: Care::Selective },
    ];
    const REFERENCE: Style =
        Style { sight: 2, tactics: 6, noise: 0, urge: 100, care: Care::Thorough };

    #[inline(always)]
    fn standing(&self, color: Color, style: &Style, attacked: u64) -> Standing {
        let board = &self.0;
        let number = |piece| count(board.of(color, piece));
        let material = 250 * (number(Piece::Knight) + number(Piece::Bishop))
            + 450 * number(Piece::Rook)
            + 700 * number(Piece::Queen);
        let progress = PROGRESS[board.king(color).rank() as usize] * style.urge / 100;
        let king = board.of(color, Piece::King);
        let next = (king | beside(king)) << 8;
        let second = (next | beside(next)) << 8;
        let hindrance = CLOSED_STEP * count(next & (attacked | board.pieces(color)))
            + 8 * count(second & attacked);
        let held = select_unpredictable(next & !attacked == 0, 30 + progress / 6, 0);
        Standing::new(
            material + progress - hindrance - held - 4 * count(attacked),
            400,
            king,
            attacked,
        )
    }

    /// It may clear a square before the king. The hundredth ply without a capture draws.
    #[inline(always)]
    fn quiet_gain(&self) -> Option<i32> {
        (self.0.halfmove_clock < 99).then_some(CLOSED_STEP)
    }
}
