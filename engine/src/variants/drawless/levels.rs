//! The five levels of Drawless. Frozen: published figures rest on every number here.

use kingrace_rules::board::bitboard::{RANK_1, RANK_8, count, facing, king_attacks};
use kingrace_rules::{Color, Drawless, Piece};

use crate::variants::race::{RaceJudgement, Standing};
use crate::variants::{Care, Style};

const PROGRESS: [i32; 8] = [0, 20, 45, 80, 130, 200, 290, 290];
/// What a pawn gains by its step to its sixth rank.
const SIXTH_RANK: i32 = 30;
/// Plies without a capture or promotion that a level bears before it presses.
const PATIENCE: u32 = 40;

impl RaceJudgement for Drawless {
    const LADDER: [Style; 5] = [
        Style { sight: 1, tactics: 1, noise: 600, urge: 100, care: Care::Blind },
        Style { sight: 1, tactics: 2, noise: 200, urge: 100, care: Care::Blind },
        Style { sight: 1, tactics: 4, noise: 80, urge: 100, care: Care::Thorough },
        Style { sight: 3, tactics: 4, noise: 20, urge: 100, care: Care::Selective },
        Style { sight: 6, tactics: 4, noise: 10, urge: 100, care: Care::Selective },
    ];
    const REFERENCE: Style =
        Style { sight: 2, tactics: 6, noise: 0, urge: 100, care: Care::Thorough };

    #[inline(always)]
    fn standing(&self, color: Color, style: &Style, attacked: u64) -> Standing {
        let board = &self.0;
        let number = |piece| count(board.of(color, piece));
        let pawns = facing(color, board.of(color, Piece::Pawn));
        let material = 100 * count(pawns)
            + 310 * (number(Piece::Knight) + number(Piece::Bishop))
            + 520 * number(Piece::Rook)
            + 950 * number(Piece::Queen);
        let advance =
            8 * count(pawns >> 24) + 15 * count(pawns >> 32) + SIXTH_RANK * count(pawns >> 40);
        let minors = board.of(color, Piece::Knight) | board.of(color, Piece::Bishop);
        let undeveloped = 15 * count(minors & facing(color, RANK_1));
        // A king runs for less while the other queen can hunt it.
        let caution = if board.of(!color, Piece::Queen) == 0 { 100 } else { 400 };
        let rank = board.king(color).relative_to(color).rank();
        let progress = PROGRESS[rank as usize] * style.urge / caution;
        let plain = material + advance + progress - undeveloped;
        if style.care == Care::Blind {
            return Standing::new(plain, 0, RANK_8, 0);
        }
        let king = facing(color, board.of(color, Piece::King));
        let exposure = 10 * count(king_attacks(board.king(color)) & attacked);
        Standing::new(plain - exposure - 5 * count(attacked), 600, king, facing(color, attacked))
    }

    /// The most is a pawn's step to its sixth rank, unless one can promote or take en passant.
    #[inline(always)]
    fn quiet_gain(&self) -> Option<i32> {
        let (board, us) = (&self.0, self.0.side());
        let may_promote = board.of(us, Piece::Pawn) & facing(us, RANK_8 >> 8) != 0;
        (!may_promote && board.en_passant().is_none()).then_some(SIXTH_RANK)
    }

    /// Two guarded ranks can hold both kings back for thousands of plies. The longer nothing is
    /// taken, the more a level will give to change that.
    fn impatience(&self) -> i32 {
        self.0.halfmove_clock.saturating_sub(PATIENCE).min(500) as i32 * 4
    }
}
