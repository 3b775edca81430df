//! What earlier nodes learned about quiet moves.

use cozy_chess::{Piece, Square};

use super::score::MAX_PLY;
use crate::board::Board;
use crate::moves::Move;

/// No table's entry grows past this, either way.
const MERIT_LIMIT: i32 = 8192;

/// A merit for each kind of man and each square that it can go to.
type Merits = [[i16; 64]; 6];
const NO_MERITS: Merits = [[0; 64]; 6];

pub(super) struct Experience {
    /// For each ply, the last quiet move that refuted a line.
    killers: [Move; MAX_PLY + 1],
    by_side: [Merits; 2],
    /// By side and the other king's square, since most good quiet moves stand in its way.
    by_rival: Box<[Merits]>,
}

/// The part of the experience that bears on one node.
#[derive(Clone, Copy)]
pub(super) struct Advice<'a> {
    pub(super) killer: Move,
    tables: [&'a Merits; 2],
}

impl Advice<'_> {
    /// Above zero for a move that has refuted lines more often than it has failed to.
    #[inline(always)]
    pub(super) fn merit(&self, piece: Piece, to: Square) -> i32 {
        self.tables.iter().map(|table| i32::from(table[piece as usize][to as usize])).sum()
    }
}

impl Experience {
    pub(super) fn new() -> Self {
        Self {
            killers: [Move::NONE; MAX_PLY + 1],
            by_side: [NO_MERITS; 2],
            by_rival: vec![NO_MERITS; 2 * 64].into(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.killers.fill(Move::NONE);
        self.by_side.fill(NO_MERITS);
        self.by_rival.fill(NO_MERITS);
    }

    #[inline(always)]
    pub(super) fn advice(&self, board: &Board, ply: usize) -> Advice<'_> {
        let tables = [&self.by_side[board.side() as usize], &self.by_rival[rival(board)]];
        Advice { killer: self.killers[ply], tables }
    }

    /// Remembers that the quiet move `best` refuted a line after those in `failed` had not.
    #[inline(always)]
    pub(super) fn reward(
        &mut self,
        board: &Board,
        ply: usize,
        depth: i32,
        best: Move,
        failed: &[Move],
    ) {
        self.killers[ply] = best;
        let bonus = (200 * depth).min(1600);
        for table in [&mut self.by_side[board.side() as usize], &mut self.by_rival[rival(board)]] {
            let mut adjust = |mv: Move, change: i32| {
                let merit = &mut table[board.piece_on(mv.from()) as usize][mv.to() as usize];
                // The nearer the limit, the less a change toward it counts.
                *merit += (change - i32::from(*merit) * bonus / MERIT_LIMIT) as i16;
            };
            adjust(best, bonus);
            failed.iter().for_each(|&mv| adjust(mv, -bonus));
        }
    }
}

#[inline(always)]
fn rival(board: &Board) -> usize {
    board.side() as usize * 64 + board.king(!board.side()) as usize
}
