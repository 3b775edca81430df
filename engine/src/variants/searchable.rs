//! What the search must know of a variant.

use kingrace_rules::{Move, Square};

use super::Playable;
use crate::ranking::Ranking;
use crate::score::ProvenResult;

/// A part of the legal moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Moves {
    /// Those that are followed past the horizon. Every line of them must end.
    Noisy,
    /// All others.
    Quiet,
    /// The quiet ones that [`drop_late`](Searchable::drop_late) keeps.
    Urgent,
}

/// What the search must know of a variant, beyond its rules. Every position here is undecided.
pub(crate) trait Searchable: Playable {
    /// Whether [`repeating`](Playable::repeating) is the exact result of a third occurrence. If not,
    /// the search takes it for an estimate, from the second occurrence on.
    const HAS_EXACT_REPETITION: bool;

    /// The result of best play, where it is plain to see.
    fn proven_result(&self) -> Option<ProvenResult>;

    /// Whether the side to move has something to answer, and so can neither pass nor rest on its
    /// evaluation. This or [`proven_result`](Self::proven_result) must cover a last reply.
    fn in_danger(&self) -> bool;

    /// Whether a position in danger is worth searching a ply deeper.
    #[inline(always)]
    fn has_few_answers(&self) -> bool {
        true
    }

    /// Whether an evaluation far from the window says that the search would end there too.
    #[inline(always)]
    fn has_steady_evaluation(&self) -> bool {
        true
    }

    /// The position with the turn passed, unless having to move could well be a burden.
    fn after_null_move(&self) -> Option<Self>;

    /// How many plies back the oldest position lies that this one could repeat.
    #[inline(always)]
    fn reversible_plies(&self) -> u32 {
        self.halfmove_clock()
    }

    /// The halfmove clock at which the game may be drawn.
    fn longest_clock(&self) -> usize;

    /// Visits each move with the slot of its piece.
    fn generate(&self, moves: Moves, visit: impl FnMut(usize, Move));

    /// Drops from a ranking the quiet moves that may be skipped for coming late.
    #[inline(always)]
    fn drop_late(&self, moves: &mut Ranking<Self::Words>) {
        self.keep_urgent(moves);
    }

    fn is_quiet_move(&self, mv: Move) -> bool;

    /// Whether a quiet move heads for a win, and so deserves a deeper look.
    fn presses(&self, mv: Move) -> bool;

    /// The worth of what `mv` takes and of what it promotes to.
    fn material_gain(&self, mv: Move) -> i32;

    /// Static exchange evaluation: whether `mv` wins at least `threshold`, each side taking on its
    /// square with its least piece for as long as that pays. Pins are ignored.
    fn exchange_at_least(&self, mv: Move, threshold: i32) -> bool;

    /// The squares that the waiting side attacks.
    fn attacked(&self) -> u64;

    /// The square of the waiting side's king, or any one square if it has none.
    fn rival_king(&self) -> Square;

    /// Four numbers, each of which is the same for positions that the evaluation misjudges alike.
    fn likenesses(&self) -> [usize; 4];

    /// Whether the search may rest on the evaluation.
    fn is_settled(&self) -> bool {
        self.proven_result().is_none() && !self.in_danger()
    }

    /// Whether the evaluation can be taken as it stands: no noisy move wins material, or the game.
    fn is_quiet(&self) -> bool {
        let mut is_quiet = self.is_settled();
        self.generate(Moves::Noisy, |_, mv| {
            is_quiet =
                is_quiet && !self.exchange_at_least(mv, 50) && self.after(mv).decided().is_none();
        });
        is_quiet
    }
}

/// Twelve bits that depend on all of `word`.
#[inline(always)]
pub(super) fn hashed(word: u64) -> usize {
    ((word ^ word >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 52) as usize
}
