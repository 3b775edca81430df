//! Trying the likeliest moves first, and generating the others only when they are needed.

use arrayvec::ArrayVec;
use kingrace_rules::board::bitboard::{Squares, bit};
use kingrace_rules::generation::{MoveSink, Targets};
use kingrace_rules::{MOVE_CAPACITY, Move, Piece, Square};

use super::history::{MoveHistory, NodeHistory};
use crate::exchange::material_gain;
use crate::variants::Searchable;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The move that the hash table remembers.
    Remembered,
    /// Captures, promotions, and king moves near the goal.
    Noisy,
    Quiet,
}

/// Moves with their rank in the upper half of a word, so that the largest word is the best move.
type Ranked = ArrayVec<i32, MOVE_CAPACITY>;

#[inline(always)]
fn ranked(mv: Move, rank: i32) -> i32 {
    rank << 16 | i32::from(mv.bits())
}

/// Hands out a position's moves, each once.
pub(super) struct Picker {
    moves: Ranked,
    remembered: Move,
    stage: Stage,
    /// Whether the quiet moves are still wanted.
    pub(super) wants_quiet: bool,
    /// Whether, of the quiet moves, only the king's are still wanted.
    king_only: bool,
}

impl Picker {
    #[inline(always)]
    pub(super) fn new(remembered: Move, wants_quiet: bool) -> Self {
        let mut moves = Ranked::new();
        if remembered != Move::NONE {
            moves.push(ranked(remembered, 0));
        }
        Self { moves, remembered, stage: Stage::Remembered, wants_quiet, king_only: false }
    }

    /// Leaves out the quiet moves from now on, except the king's: a race can turn on any of those.
    #[inline(always)]
    pub(super) fn keep_to_king(&mut self, king: Square) {
        if !self.king_only && self.stage == Stage::Quiet {
            self.moves.retain(|word| Move::from_bits(*word as u16).from() == king);
        }
        self.king_only = true;
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn next<P: Searchable>(
        &mut self,
        position: &P,
        history: &MoveHistory,
        ply: usize,
    ) -> Option<Move> {
        loop {
            if self.stage == Stage::Quiet && !self.wants_quiet {
                return None;
            }
            match (self.take_best(), self.stage) {
                (Some(mv), Stage::Remembered) => return Some(mv),
                (Some(mv), _) if mv != self.remembered => return Some(mv),
                (Some(_), _) => {}
                (None, Stage::Remembered) => {
                    self.stage = Stage::Noisy;
                    let mut sink = NoisySink { moves: &mut self.moves, position };
                    position.generate(position.noisy_targets(), &mut sink);
                }
                (None, Stage::Noisy) if self.wants_quiet => {
                    self.stage = Stage::Quiet;
                    let Targets { king, pieces, pawns } = position.noisy_targets();
                    let others = if self.king_only { 0 } else { !0 };
                    let targets =
                        Targets { king: !king, pieces: others & !pieces, pawns: others & !pawns };
                    let node_history = history.at_node(position.board(), ply);
                    position
                        .generate(targets, &mut QuietSink { moves: &mut self.moves, node_history });
                }
                (None, _) => return None,
            }
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        let best = self.moves.iter().copied().max()?;
        let at = self.moves.iter().position(|&word| word == best)?;
        Some(Move::from_bits(self.moves.swap_remove(at) as u16))
    }
}

/// Ranks moves by their material gain, and then the least valuable mover first.
struct NoisySink<'a, P> {
    moves: &'a mut Ranked,
    position: &'a P,
}

impl<P: Searchable> MoveSink for NoisySink<'_, P> {
    #[inline(always)]
    fn piece(&mut self, piece: Piece, from: Square, targets: u64) {
        for to in Squares(targets) {
            let mv = Move::new(from, to, None);
            self.moves.push(ranked(mv, material_gain(self.position, mv) - piece as i32));
        }
    }

    #[inline(always)]
    fn pawn(&mut self, mv: Move) {
        self.moves.push(ranked(mv, material_gain(self.position, mv)));
    }
}

/// Ranks the killer first, and then moves by their history.
struct QuietSink<'a> {
    moves: &'a mut Ranked,
    node_history: NodeHistory<'a>,
}

impl QuietSink<'_> {
    #[inline(always)]
    fn push(&mut self, piece: Piece, mv: Move) {
        let history_score =
            self.node_history.score(piece, mv.to()) + i32::from(piece == Piece::King);
        self.moves.push(ranked(
            mv,
            if mv == self.node_history.killer { i16::MAX.into() } else { history_score },
        ));
    }
}

impl MoveSink for QuietSink<'_> {
    #[inline(always)]
    fn piece(&mut self, piece: Piece, from: Square, targets: u64) {
        for to in Squares(targets) {
            self.push(piece, Move::new(from, to, None));
        }
    }

    #[inline(always)]
    fn pawn(&mut self, mv: Move) {
        self.push(Piece::Pawn, mv);
    }
}

/// Whether a legal move is none of those that are followed past the horizon.
#[inline(always)]
pub(super) fn is_quiet_move<P: Searchable>(position: &P, mv: Move) -> bool {
    let Targets { king, pieces, pawns } = position.noisy_targets();
    let noisy = match position.board().piece_on(mv.from()) {
        Piece::King => king,
        Piece::Pawn => pawns,
        _ => pieces,
    };
    noisy & bit(mv.to()) == 0
}
