//! Trying the likeliest moves first, and generating the others only when they are needed.

use arrayvec::ArrayVec;
use cozy_chess::{Piece, Square};

use super::Searchable;
use super::exchange::spoils;
use super::score::MAX_PLY;
use crate::board::bitboard::Squares;
use crate::moves::{MOVE_CAPACITY, Move, MoveSink, Targets};

/// What earlier nodes learned about quiet moves.
pub(super) struct Experience {
    /// For each ply, the last quiet move that refuted a line.
    killers: [Move; MAX_PLY + 1],
}

impl Experience {
    pub(super) fn new() -> Self {
        Self { killers: [Move::NONE; MAX_PLY + 1] }
    }

    /// Remembers that the quiet move `best` refuted a line.
    #[inline(always)]
    pub(super) fn reward(&mut self, ply: usize, best: Move) {
        self.killers[ply] = best;
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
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
    pub(super) stage: Stage,
    /// Whether the quiet moves are still wanted.
    pub(super) wants_quiet: bool,
}

impl Picker {
    #[inline(always)]
    pub(super) fn new(remembered: Move, wants_quiet: bool) -> Self {
        let mut moves = Ranked::new();
        if remembered != Move::NONE {
            moves.push(ranked(remembered, 0));
        }
        Self { moves, remembered, stage: Stage::Remembered, wants_quiet }
    }

    #[inline(always)]
    pub(super) fn next<P: Searchable>(
        &mut self,
        position: &P,
        experience: &Experience,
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
                    let targets = Targets { king: !king, pieces: !pieces, pawns: !pawns };
                    let killer = experience.killers[ply];
                    position.generate(targets, &mut QuietSink { moves: &mut self.moves, killer });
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

/// Ranks moves by their spoils, and then the least valuable mover first.
struct NoisySink<'a, P> {
    moves: &'a mut Ranked,
    position: &'a P,
}

impl<P: Searchable> MoveSink for NoisySink<'_, P> {
    #[inline(always)]
    fn piece(&mut self, piece: Piece, from: Square, targets: u64) {
        for to in Squares(targets) {
            let mv = Move::new(from, to, None);
            self.moves.push(ranked(mv, spoils(self.position, mv) - piece as i32));
        }
    }

    #[inline(always)]
    fn pawn(&mut self, mv: Move) {
        self.moves.push(ranked(mv, spoils(self.position, mv)));
    }
}

struct QuietSink<'a> {
    moves: &'a mut Ranked,
    killer: Move,
}

impl MoveSink for QuietSink<'_> {
    #[inline(always)]
    fn piece(&mut self, piece: Piece, from: Square, targets: u64) {
        for to in Squares(targets) {
            let mv = Move::new(from, to, None);
            let rank = if mv == self.killer { 2 } else { i32::from(piece == Piece::King) };
            self.moves.push(ranked(mv, rank));
        }
    }

    #[inline(always)]
    fn pawn(&mut self, mv: Move) {
        self.moves.push(ranked(mv, 2 * i32::from(mv == self.killer)));
    }
}
