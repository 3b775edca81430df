//! What the search knows of a race.

use kingrace_rules::Color::{self, Black, White};
use kingrace_rules::board::Board;
use kingrace_rules::board::bitboard::{bit, facing, ranks_above};
use kingrace_rules::generation::Targets;
use kingrace_rules::{Listed, Move, Piece, Square};

use super::{Race, exchange};
use crate::ranking::Ranking;
use crate::score::ProvenResult;
use crate::variants::searchable::hashed;
use crate::variants::{Moves, Playable, Searchable};

/// The part of [`Searchable`] in which the two races differ.
pub(crate) trait RaceSearch: Listed {
    /// What each kind of piece is worth in an exchange, from the pawn to the king.
    const WORTH: [i32; 6];

    /// Whether no move may attack a king, or uncover an attack on one.
    const FORBIDS_CHECKS: bool;

    /// The result of best play, where it is plain to see. This must cover the last reply, so that
    /// no node below the root passes or rests on its evaluation while one is due.
    fn proven_result(&self) -> Option<ProvenResult>;

    /// Whether the side to move would have its king taken, or see the other finish, by passing.
    fn in_danger(&self) -> bool;

    /// Where the moves go that are followed past the horizon. Every line of them must end.
    fn noisy_targets(&self) -> Targets;

    /// The pieces that the rules keep from taking on a square, were only `occupied` in the way.
    #[inline(always)]
    fn barred_from(&self, _square: Square, _occupied: u64) -> u64 {
        0
    }

    /// The position with the turn passed, unless having to move could well be a burden.
    fn after_null_move(&self) -> Option<Self>;
}

impl<P: RaceSearch> Searchable for Race<P> {
    const HAS_EXACT_REPETITION: bool = true;

    #[inline(always)]
    fn proven_result(&self) -> Option<ProvenResult> {
        self.0.proven_result()
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn in_danger(&self) -> bool {
        self.0.in_danger()
    }

    #[inline(always)]
    fn after_null_move(&self) -> Option<Self> {
        self.0.after_null_move().map(Self)
    }

    fn longest_clock(&self) -> usize {
        100
    }

    #[inline(always)]
    fn generate(&self, moves: Moves, visit: impl FnMut(usize, Move)) {
        let noisy @ Targets { king, pieces, pawns } = self.0.noisy_targets();
        let targets = match moves {
            Moves::Noisy => noisy,
            Moves::Quiet => Targets { king: !king, pieces: !pieces, pawns: !pawns },
            Moves::Urgent => Targets { king: !king & ahead(&self.0), pieces: 0, pawns: 0 },
        };
        self.visit(targets, visit);
    }

    /// Keeps the king's steps toward its goal.
    #[inline(always)]
    fn drop_late(&self, moves: &mut Ranking<Self::Words>) {
        let (king, ahead) = (self.board().king(self.side()), ahead(&self.0));
        moves.retain(move |code| {
            let mv = Move::from_bits(code);
            (mv.from() == king) & (ahead & bit(mv.to()) != 0)
        });
    }

    #[inline(always)]
    fn is_quiet_move(&self, mv: Move) -> bool {
        let Targets { king, pieces, pawns } = self.0.noisy_targets();
        let noisy = match self.board().piece_on(mv.from()) {
            Piece::King => king,
            Piece::Pawn => pawns,
            _ => pieces,
        };
        noisy & bit(mv.to()) == 0
    }

    /// A king's step toward its goal.
    #[inline(always)]
    fn presses(&self, mv: Move) -> bool {
        self.is_urgent(mv) && ahead(&self.0) & bit(mv.to()) != 0
    }

    #[inline(always)]
    fn material_gain(&self, mv: Move) -> i32 {
        exchange::material_gain(&self.0, mv)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn exchange_at_least(&self, mv: Move, threshold: i32) -> bool {
        exchange::exchange_at_least(&self.0, mv, threshold)
    }

    #[inline(always)]
    fn attacked(&self) -> u64 {
        self.board().attacked_by(!self.side())
    }

    #[inline(always)]
    fn rival_king(&self) -> Square {
        self.board().king(!self.side())
    }

    /// The kings' squares, the pawns and the kinds of pieces, and White's and Black's heavy pieces.
    #[inline(always)]
    fn likenesses(&self) -> [usize; 4] {
        let board = self.board();
        let kings = board.king(White) as usize * 64 + board.king(Black) as usize;
        let material = board.all(Piece::Pawn) ^ counts(board, White) ^ counts(board, Black) << 56;
        [kings, hashed(material), guards(board, White), guards(board, Black)]
    }
}

/// The ranks that the king of the side to move has still to cross.
#[inline(always)]
pub(crate) fn ahead<P: RaceSearch>(position: &P) -> u64 {
    let us = position.board().side();
    facing(P::heading(us), ranks_above(position.board().king(us).relative_to(P::heading(us))))
}

/// The numbers of one side's pieces, and of its rooks and queens, in a byte.
#[inline(always)]
fn counts(board: &Board, color: Color) -> u64 {
    let pieces = board.pieces(color) & !board.all(Piece::Pawn);
    let heavy = (pieces & board.straight_sliders()).count_ones()
        + 2 * board.of(color, Piece::Queen).count_ones();
    u64::from(pieces.count_ones() | heavy << 4)
}

/// One side's rooks and queens, with the rank of the king that they hold back.
#[inline(always)]
fn guards(board: &Board, color: Color) -> usize {
    let heavy = board.straight_sliders() & board.pieces(color);
    hashed(heavy.wrapping_add((board.king(!color).rank() as u64) << 20))
}
