//! The hand-written evaluation: a sum of counted features, each times its weight.
//!
//! A variant describes a position once, to a [`Tally`]. Play sums the description and tuning
//! records it, so the two cannot drift apart.

use cozy_chess::{Color, Piece};

use super::{EVALUATION_LIMIT, Evaluator};
use crate::board::Board;
use crate::board::bitboard::{Squares, attacks, count, king_attacks, pawn_attacks};
use crate::game::Game;
use crate::position::Position;
use crate::search::{Searchable, is_quiet};
use crate::weights::term::Term;
use crate::weights::{Section, Weights};

/// Room for any variant's weights; a power of two, so that masking replaces bounds checks.
const WEIGHT_SLOTS: usize = 128;

/// Pairs of a parameter's index and how often it counts for White.
pub(crate) type Features = Vec<(u16, i16)>;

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
        let pieces = board.men(victim) & !board.all(Piece::Pawn) & !board.all(Piece::King);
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
        moves += count(attacked & !board.men(color));
    }
    tally.add(color, mobility, piece as usize - 1, moves);
    reach
}

/// The evaluator that sums features with a set of [`Weights`].
pub(crate) struct Classical([i32; WEIGHT_SLOTS]);

impl Classical {
    pub(crate) fn new(weights: &Weights) -> Self {
        let values = weights.section(Section::Eval);
        let mut slots = [0; WEIGHT_SLOTS];
        slots[..values.len()].copy_from_slice(values);
        Self(slots)
    }
}

struct Sum<'a> {
    weights: &'a [i32; WEIGHT_SLOTS],
    total: i32,
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn record(&mut self, index: usize, times: i32) {
        self.total += self.weights[index % WEIGHT_SLOTS] * times;
    }
}

impl<P: Described> Evaluator<P> for Classical {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn evaluate(&mut self, position: &P) -> i32 {
        let mut sum = Sum { weights: &self.0, total: 0 };
        position.describe(&mut sum);
        let for_white = sum.total.clamp(-EVALUATION_LIMIT, EVALUATION_LIMIT);
        if position.board().side() == Color::White { for_white } else { -for_white }
    }
}

impl Tally for [i32; WEIGHT_SLOTS] {
    fn record(&mut self, index: usize, times: i32) {
        self[index] += times;
    }
}

/// The features of the current position, as pairs of a parameter's index and a count.
///
/// White's evaluation is their dot product with [`Weights::values`]. There are none where the
/// evaluation alone says little: the result is foregone, a king is attacked, or a capture or a
/// promotion wins material.
pub fn quiet_features(game: &Game) -> Option<Vec<(u16, i16)>> {
    (game.variant().rules().players?.features)(game)
}

pub(crate) fn features_of<P: Described + Searchable>(game: &Game) -> Option<Features> {
    let position = game.history_of::<P>()?.current();
    if game.outcome().is_some() || !is_quiet(position) {
        return None;
    }
    let mut counts = [0; WEIGHT_SLOTS];
    position.describe(&mut counts);
    let present = counts.into_iter().enumerate().filter(|&(_, times)| times != 0);
    Some(present.map(|(index, times)| (index as u16, times as i16)).collect())
}
