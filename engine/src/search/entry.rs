//! What the search of a node leaves for the hash table.

use crate::ranking::Code;
use crate::score::{WON_AT_LAST, is_decisive};

/// How a stored score relates to the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    /// The score says nothing; only the move and the evaluation do.
    Unknown,
    Lower,
    Upper,
    Exact,
}

impl Bound {
    /// What a search between `alpha` and `beta` has shown by returning `score`.
    #[inline(always)]
    pub(super) fn of(score: i32, alpha: i32, beta: i32) -> Self {
        match score {
            _ if score >= beta => Self::Lower,
            _ if score <= alpha => Self::Upper,
            _ => Self::Exact,
        }
    }
}

/// What a node learned.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) best: Code,
    /// Its plies to a win are counted from the root.
    pub(super) score: i32,
    /// The evaluator's own, without a correction.
    pub(super) evaluation: i32,
    pub(super) depth: i32,
    pub(super) bound: Bound,
}

impl Entry {
    #[inline(always)]
    pub(super) fn unsearched(evaluation: i32) -> Self {
        Self { best: 0, score: 0, evaluation, depth: 0, bound: Bound::Unknown }
    }

    /// Whether the score already answers a search between `alpha` and `beta`.
    #[inline(always)]
    pub(super) fn answers(&self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::Unknown => false,
            Bound::Lower => self.score >= beta,
            Bound::Upper => self.score <= alpha,
            Bound::Exact => true,
        }
    }

    /// An evaluation, or else the stored score that shows it to be too low or too high.
    #[inline(always)]
    pub(super) fn estimate(known: Option<Self>, evaluation: i32) -> i32 {
        let is_better = |it: &Self| !is_decisive(it.score) && it.answers(evaluation, evaluation);
        known.filter(is_better).map_or(evaluation, |known| known.score)
    }

    /// Whether the true score is no less than this one.
    #[inline(always)]
    pub(super) fn is_lower_bound(&self) -> bool {
        matches!(self.bound, Bound::Lower | Bound::Exact)
    }
}

/// An entry in one word. From the lowest bit: the move, the score and the evaluation in 16 bits
/// each, the depth in 8, the bound in 2, and the number of the search in 6.
#[derive(Clone, Copy)]
pub(super) struct Packed(pub(super) u64);

impl Packed {
    pub(super) const SEARCHES: u8 = 64;

    #[inline(always)]
    pub(super) fn new(entry: Entry, ply: usize, search: u8) -> Self {
        let Entry { best, score, evaluation, depth, bound } = entry;
        let half = |value: i32| u64::from(value as u16);
        let scores = half(recounted(score, ply as i32)) | half(evaluation) << 16;
        let rest = u64::from(depth as u8) | (bound as u64) << 8 | u64::from(search) << 10;
        Self(u64::from(best) | scores << 16 | rest << 48)
    }

    #[inline(always)]
    pub(super) fn entry(self, ply: usize) -> Entry {
        const BOUNDS: [Bound; 4] = [Bound::Unknown, Bound::Lower, Bound::Upper, Bound::Exact];
        Entry {
            best: self.0 as Code,
            score: recounted(((self.0 >> 16) as i16).into(), -(ply as i32)),
            evaluation: ((self.0 >> 32) as i16).into(),
            depth: self.depth(),
            bound: BOUNDS[(self.0 >> 56) as usize & 3],
        }
    }

    #[inline(always)]
    pub(super) fn depth(self) -> i32 {
        ((self.0 >> 48) as u8).into()
    }

    /// How many searches have begun since this was stored.
    #[inline(always)]
    pub(super) fn age(self, search: u8) -> i32 {
        (search.wrapping_sub((self.0 >> 58) as u8) % Self::SEARCHES).into()
    }
}

/// The table counts the plies to a win from the position itself, and the search from the root.
#[inline(always)]
fn recounted(score: i32, plies: i32) -> i32 {
    if score.abs() >= WON_AT_LAST { score + score.signum() * plies } else { score }
}
