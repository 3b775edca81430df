//! The five levels of Racing Kings. Frozen: published figures rest on every number here.

use cozy_chess::{Color, Piece};

use super::rules::RacingKings;
use crate::board::bitboard::{RANK_8, beside, count, steps_to};
use crate::bots::lookahead::{Judged, Style};

const PROGRESS: [i32; 8] = [0, 80, 170, 280, 420, 600, 830, 1100];

impl Judged for RacingKings {
    const LADDER: [Style; 5] = [
        Style { sight: 1, tactics: 0, noise: 100, urge: 100, sees_barriers: false },
        Style { sight: 2, tactics: 1, noise: 50, urge: 100, sees_barriers: false },
        Style { sight: 2, tactics: 4, noise: 20, urge: 100, sees_barriers: true },
        Style { sight: 4, tactics: 4, noise: 20, urge: 100, sees_barriers: true },
        Style { sight: 5, tactics: 6, noise: 10, urge: 100, sees_barriers: true },
    ];
    const YARDSTICK: Style =
        Style { sight: 2, tactics: 6, noise: 0, urge: 100, sees_barriers: true };

    #[inline(always)]
    fn standing(&self, color: Color, style: &Style) -> i32 {
        let board = &self.0;
        let number = |piece| count(board.of(color, piece));
        let material = 250 * (number(Piece::Knight) + number(Piece::Bishop))
            + 450 * number(Piece::Rook)
            + 700 * number(Piece::Queen);
        let progress = PROGRESS[board.king(color).rank() as usize] * style.urge / 100;
        if !style.sees_barriers {
            return material + progress;
        }
        let king = board.of(color, Piece::King);
        let attacked = board.attacked_by(!color);
        let next = (king | beside(king)) << 8;
        let second = (next | beside(next)) << 8;
        let hindrance =
            20 * count(next & (attacked | board.men(color))) + 8 * count(second & attacked);
        let held = if next & !attacked == 0 { 30 + progress / 6 } else { 0 };
        let open_road =
            steps_to(king, RANK_8, attacked).map_or(0, |steps| 400 / (steps as i32 + 1));
        material + progress + open_road - hindrance - held - 4 * count(attacked)
    }
}
