//! Trying the likeliest moves first, and generating the others only when they are needed.

use arrayvec::ArrayVec;
use kingrace_rules::Move;
use kingrace_rules::board::bitboard::bit;
use multiversion::multiversion;

use super::history::{MoveHistory, Setting};
use crate::ranking::Ranking;
use crate::variants::{Moves, PIECE_SLOTS, Searchable};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The move that the hash table remembers.
    Remembered,
    BeforeNoisy,
    /// Captures, promotions, and the last steps to a goal.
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
pub(super) struct Picker<P: Searchable> {
    moves: Ranking<P::Words>,
    remembered: Move,
    stage: Stage,
    /// Whether the quiet moves are still wanted.
    pub(super) wants_quiet: bool,
    /// Whether, of the quiet moves, only the urgent ones are still wanted.
    only_urgent: bool,
    /// A capture on one of these squares waits for the quiet moves, if it loses the exchange.
    pub(super) defended: u64,
    losing: ArrayVec<Move, 8>,
}

impl<P: Searchable> Picker<P> {
    #[inline(always)]
    pub(super) fn new(remembered: Move, wants_quiet: bool) -> Self {
        let stage = if remembered == Move::NONE { Stage::BeforeNoisy } else { Stage::Remembered };
        let (moves, losing) = (Ranking::new(), ArrayVec::new());
        Self { moves, remembered, stage, wants_quiet, only_urgent: false, defended: 0, losing }
    }

    /// Leaves out the quiet moves from now on, except the urgent ones.
    #[inline(always)]
    pub(super) fn keep_to_urgent(&mut self, position: &P) {
        if !self.only_urgent && self.stage == Stage::Quiet {
            position.drop_late(&mut self.moves);
        }
        self.only_urgent = true;
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn next(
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
                Stage::Noisy | Stage::Quiet => match self
                    .moves
                    .next()
                    .map(|it| position.unpack(it.0))
                {
                    Some(mv) if mv == self.remembered => {}
                    Some(mv) if self.must_wait(position, mv) => self.losing.push(mv),
                    Some(mv) => return Some(mv),
                    None if self.stage == Stage::Noisy && self.wants_quiet => {
                        (self.stage, self.defended) = (Stage::Quiet, 0);
                        list_quiet(&mut self.moves, position, history, setting, self.only_urgent);
                    }
                    None => self.stage = Stage::Losing,
                },
                Stage::Losing => return self.losing.pop_at(0),
            }
        }
    }

    #[inline(always)]
    fn must_wait(&self, position: &P, mv: Move) -> bool {
        self.defended & bit(mv.to()) != 0
            && !self.losing.is_full()
            && !position.exchange_at_least(mv, -BEARABLE_LOSS)
    }
}

/// Ranks moves by their material gain and their history, and then the least valuable mover first.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[cfg_attr(not(target_arch = "x86_64"), inline(never))]
fn list_noisy<P: Searchable>(moves: &mut Ranking<P::Words>, position: &P, history: &MoveHistory) {
    position.generate(
        Moves::Noisy,
        #[inline(always)]
        |piece, mv| {
            let history_score = history.noisy_score(position, piece, mv.to());
            let rank = position.material_gain(mv) + history_score / 32 - piece as i32;
            moves.push(position.pack(mv), (PLAIN_RANK + rank) as u16);
        },
    );
    moves.close();
}

/// Ranks the killer first, and then moves by their history.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[cfg_attr(not(target_arch = "x86_64"), inline(never))]
fn list_quiet<P: Searchable>(
    moves: &mut Ranking<P::Words>,
    position: &P,
    history: &MoveHistory,
    setting: Setting,
    only_urgent: bool,
) {
    let history = history.at_node(position, setting);
    moves.clear();
    position.generate(
        if only_urgent { Moves::Urgent } else { Moves::Quiet },
        #[inline(always)]
        |piece, mv| {
            let is_king = piece == PIECE_SLOTS - 1;
            let rank = PLAIN_RANK + history.score(piece, mv.from(), mv.to()) + i32::from(is_king);
            moves
                .push(position.pack(mv), if mv == history.killer { u16::MAX } else { rank as u16 });
        },
    );
    moves.close();
}
