//! What the hand-written evaluation must know of a race.
//!
//! A variant describes a position once, to a [`Tally`]. Play sums the description and tuning
//! records it, so the two cannot drift apart.

use kingrace_rules::board::Board;
use kingrace_rules::board::bitboard::{Squares, attacks, count, king_attacks, pawn_attacks};
use kingrace_rules::position::Position;
use kingrace_rules::{Color, Piece};

use crate::term::Term;

/// Receives the features of a position.
pub(crate) trait Tally {
    /// Counts the weight at `index` for White `times` times; a negative count is Black's.
    fn record(&mut self, index: usize, times: i32);

    /// Counts the value `offset` of `term` for `color`.
    #[inline(always)]
    fn add(&mut self, color: Color, term: &Term, offset: usize, times: i32) {
        debug_assert!(offset < term.len, "{} has no value {offset}", term.name);
        self.record(term.start + offset, if color == Color::White { times } else { -times });
    }
}

/// A position with a hand-written evaluation.
pub(crate) trait Described: Position {
    /// Counts the features of an undecided position.
    fn describe(&self, tally: &mut impl Tally);
}

/// The squares that one side attacks, by the worth of the attacker.
pub(crate) struct Reach {
    pub(crate) by_pawns: u64,
    /// By pawns, knights and bishops.
    pub(crate) by_minors: u64,
    /// By those, and rooks.
    pub(crate) by_lesser_than_queen: u64,
    pub(crate) by_all: u64,
}

impl Reach {
    /// Finds what `color` attacks, and counts each kind of piece's moves toward `mobility`.
    #[inline(always)]
    pub(crate) fn of(board: &Board, color: Color, mobility: &Term, tally: &mut impl Tally) -> Self {
        let by_pawns = pawn_attacks(color, board.of(color, Piece::Pawn));
        let by_minors = by_pawns
            | piece_reach(board, color, Piece::Knight, mobility, tally)
            | piece_reach(board, color, Piece::Bishop, mobility, tally);
        let by_lesser_than_queen =
            by_minors | piece_reach(board, color, Piece::Rook, mobility, tally);
        let by_all = by_lesser_than_queen
            | piece_reach(board, color, Piece::Queen, mobility, tally)
            | king_attacks(board.king(color));
        Self { by_pawns, by_minors, by_lesser_than_queen, by_all }
    }

    /// The pieces of `victim`, whose own reach is `defence`, that this side could win.
    #[inline(always)]
    pub(crate) fn threats(&self, board: &Board, victim: Color, defence: &Self) -> i32 {
        let outranked = self.by_pawns
            | self.by_minors & board.all(Piece::Rook)
            | self.by_lesser_than_queen & board.all(Piece::Queen);
        let pieces = board.pieces(victim) & !board.all(Piece::Pawn) & !board.all(Piece::King);
        count(pieces & (outranked | self.by_all & !defence.by_all))
    }
}

#[inline(always)]
fn piece_reach(
    board: &Board,
    color: Color,
    piece: Piece,
    mobility: &Term,
    tally: &mut impl Tally,
) -> u64 {
    let (mut reach, mut moves) = (0, 0);
    for from in Squares(board.of(color, piece)) {
        let attacked = attacks(color, piece, from, board.occupied());
        reach |= attacked;
        moves += count(attacked & !board.pieces(color));
    }
    tally.add(color, mobility, piece as usize - 1, moves);
    reach
}
