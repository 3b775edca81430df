//! The history and killer heuristics: what earlier nodes learned about quiet moves.

use kingrace_rules::board::Board;
use kingrace_rules::{Move, Piece, Square};

use crate::score::MAX_PLY;

/// No table's entry grows past this, either way.
const HISTORY_LIMIT: i32 = 8192;

/// A history score for each kind of man and each square that it can go to.
type PieceTo = [[i16; 64]; 6];
const EMPTY: PieceTo = [[0; 64]; 6];

pub(super) struct MoveHistory {
    /// For each ply, the last quiet move that refuted a line.
    killers: [Move; MAX_PLY + 1],
    by_side: [PieceTo; 2],
    /// By side and the other king's square, since most good quiet moves stand in its way.
    by_rival: Box<[PieceTo]>,
}

/// The part of the history that bears on one node.
#[derive(Clone, Copy)]
pub(super) struct NodeHistory<'a> {
    pub(super) killer: Move,
    tables: [&'a PieceTo; 2],
}

impl NodeHistory<'_> {
    /// Above zero for a move that has refuted lines more often than it has failed to.
    #[inline(always)]
    pub(super) fn score(&self, piece: Piece, to: Square) -> i32 {
        self.tables.iter().map(|table| i32::from(table[piece as usize][to as usize])).sum()
    }
}

impl MoveHistory {
    pub(super) fn new() -> Self {
        Self {
            killers: [Move::NONE; MAX_PLY + 1],
            by_side: [EMPTY; 2],
            by_rival: vec![EMPTY; 2 * 64].into(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.killers.fill(Move::NONE);
        self.by_side.fill(EMPTY);
        self.by_rival.fill(EMPTY);
    }

    #[inline(always)]
    pub(super) fn at_node(&self, board: &Board, ply: usize) -> NodeHistory<'_> {
        let tables = [&self.by_side[board.side() as usize], &self.by_rival[rival(board)]];
        NodeHistory { killer: self.killers[ply], tables }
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
                let history_score =
                    &mut table[board.piece_on(mv.from()) as usize][mv.to() as usize];
                // The nearer the limit, the less a change toward it counts.
                *history_score +=
                    (change - i32::from(*history_score) * bonus / HISTORY_LIMIT) as i16;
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
