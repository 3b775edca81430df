//! Trying the likeliest moves first, and generating the others only when they are needed.

use arrayvec::ArrayVec;
use kingrace_rules::board::bitboard::{Squares, bit};
use kingrace_rules::generation::{MoveSink, Targets};
use kingrace_rules::{Move, Piece, Square};

use multiversion::multiversion;

use super::history::{MoveHistory, NodeHistory, Setting};
use crate::exchange::{exchange_at_least, material_gain};
use crate::ranking::Ranking;
use crate::variants::Searchable;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The move that the hash table remembers.
    Remembered,
    BeforeNoisy,
    /// Captures, promotions, and king moves near the goal.
    Noisy,
    Quiet,
    /// Captures that lose an exchange.
    Losing,
}

/// The rank of a move that has neither gain nor history.
const PLAIN_RANK: i32 = 1 << 15;
/// A capture that gives away no more than this is still tried before the quiet moves.
const BEARABLE_LOSS: i32 = 100;

/// Hands out a position's moves, each once.
pub(super) struct Picker {
    moves: Ranking,
    remembered: Move,
    stage: Stage,
    /// Whether the quiet moves are still wanted.
    pub(super) wants_quiet: bool,
    /// Whether, of the quiet moves, only the king's are still wanted.
    king_only: bool,
    /// A capture on one of these squares waits for the quiet moves, if it loses the exchange.
    pub(super) defended: u64,
    losing: ArrayVec<Move, 8>,
}

impl Picker {
    #[inline(always)]
    pub(super) fn new(remembered: Move, wants_quiet: bool) -> Self {
        let stage = if remembered == Move::NONE { Stage::BeforeNoisy } else { Stage::Remembered };
        let (moves, losing) = (Ranking::new(), ArrayVec::new());
        Self { moves, remembered, stage, wants_quiet, king_only: false, defended: 0, losing }
    }

    /// Leaves out the quiet moves from now on, except the king's: a race can turn on any of those.
    #[inline(always)]
    pub(super) fn keep_to_king(&mut self, king: Square) {
        if !self.king_only && self.stage == Stage::Quiet {
            self.moves.keep_from(king);
        }
        self.king_only = true;
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn next<P: Searchable>(
        &mut self,
        position: &P,
        history: &MoveHistory,
        setting: Setting,
    ) -> Option<Move> {
        loop {
            match self.stage {
                Stage::Remembered => {
                    self.stage = Stage::BeforeNoisy;
                    return Some(self.remembered);
                }
                Stage::BeforeNoisy => {
                    self.stage = Stage::Noisy;
                    list_noisy(&mut self.moves, position, history);
                }
                Stage::Quiet if !self.wants_quiet => self.stage = Stage::Losing,
                Stage::Noisy | Stage::Quiet => match self.moves.next() {
                    Some((mv, _)) if mv == self.remembered => {}
                    Some((mv, _)) if self.must_wait(position, mv) => self.losing.push(mv),
                    Some((mv, _)) => return Some(mv),
                    None if self.stage == Stage::Noisy && self.wants_quiet => {
                        (self.stage, self.defended) = (Stage::Quiet, 0);
                        list_quiet(&mut self.moves, position, history, setting, self.king_only);
                    }
                    None => self.stage = Stage::Losing,
                },
                Stage::Losing => return self.losing.pop_at(0),
            }
        }
    }

    #[inline(always)]
    fn must_wait<P: Searchable>(&self, position: &P, mv: Move) -> bool {
        self.defended & bit(mv.to()) != 0
            && !self.losing.is_full()
            && !exchange_at_least(position, mv, -BEARABLE_LOSS)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[cfg_attr(not(target_arch = "x86_64"), inline(never))]
fn list_noisy<P: Searchable>(moves: &mut Ranking, position: &P, history: &MoveHistory) {
    position.generate(position.noisy_targets(), &mut NoisySink { moves, position, history });
    moves.close();
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[cfg_attr(not(target_arch = "x86_64"), inline(never))]
fn list_quiet<P: Searchable>(
    moves: &mut Ranking,
    position: &P,
    history: &MoveHistory,
    setting: Setting,
    king_only: bool,
) {
    let Targets { king, pieces, pawns } = position.noisy_targets();
    let others = if king_only { 0 } else { !0 };
    let targets = Targets { king: !king, pieces: others & !pieces, pawns: others & !pawns };
    let node_history = history.at_node(position.board(), setting);
    moves.clear();
    position.generate(targets, &mut QuietSink { moves, node_history });
    moves.close();
}

/// Ranks moves by their material gain and their history, and then the least valuable mover first.
struct NoisySink<'a, P> {
    moves: &'a mut Ranking,
    position: &'a P,
    history: &'a MoveHistory,
}

impl<P: Searchable> NoisySink<'_, P> {
    #[inline(always)]
    fn push(&mut self, piece: Piece, mv: Move) {
        let history_score = self.history.noisy_score(self.position.board(), piece, mv.to());
        let rank = material_gain(self.position, mv) + history_score / 32 - piece as i32;
        self.moves.push(mv, (PLAIN_RANK + rank) as u16);
    }
}

impl<P: Searchable> MoveSink for NoisySink<'_, P> {
    #[inline(always)]
    fn piece(&mut self, piece: Piece, from: Square, targets: u64) {
        for to in Squares(targets) {
            let mv = Move::new(from, to, None);
            self.push(piece, mv);
        }
    }

    #[inline(always)]
    fn pawn(&mut self, mv: Move) {
        self.push(Piece::Pawn, mv);
    }
}

/// Ranks the killer first, and then moves by their history.
struct QuietSink<'a> {
    moves: &'a mut Ranking,
    node_history: NodeHistory<'a>,
}

impl QuietSink<'_> {
    #[inline(always)]
    fn push(&mut self, piece: Piece, mv: Move) {
        let history_score =
            self.node_history.score(piece, mv.from(), mv.to()) + i32::from(piece == Piece::King);
        let rank = (PLAIN_RANK + history_score) as u16;
        self.moves.push(mv, if mv == self.node_history.killer { u16::MAX } else { rank });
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
