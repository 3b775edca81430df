//! The features of a position: inputs that one hidden layer could not work out from the pieces' squares.

use kingrace_rules::Color;

use super::king_features::{KING_FEATURE_ROWS, KING_FEATURES, KingFeatures};
use super::reach::Reach;
use super::tactics::{TACTIC_ROWS, TACTICS, Tactics};
use crate::variants::race::RaceSearch;

/// The king features' rows, and then those for the tactics of the side to move and of the other.
pub(in crate::network) const FEATURE_ROWS: usize = KING_FEATURE_ROWS + 2 * TACTIC_ROWS;
/// The most of them that are on in a view.
pub(in crate::network) const FEATURES: usize = KING_FEATURES + 2 * TACTICS;

/// White's and Black's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Features {
    pub(super) kings: [KingFeatures; 2],
    pub(super) tactics: [Tactics; 2],
}

impl Features {
    #[inline(always)]
    pub(super) fn of<P: RaceSearch>(position: &P) -> Self {
        let (board, headings) = (position.board(), Color::ALL.map(P::heading));
        let reaches = match P::FORBIDS_CHECKS {
            true => Reach::without_checks(board),
            false => Reach::unrestrained(board),
        };
        Self {
            kings: KingFeatures::both(board, headings, [reaches[0].attacked, reaches[1].attacked]),
            tactics: Tactics::both(board, headings, &reaches),
        }
    }

    /// All that a network of format 2 needs, which is quicker to find.
    #[inline(always)]
    pub(super) fn without_tactics<P: RaceSearch>(position: &P) -> Self {
        let board = position.board();
        let attacked = [board.attacked_by(Color::White), board.attacked_by(Color::Black)];
        let kings = KingFeatures::both(board, Color::ALL.map(P::heading), attacked);
        Self { kings, tactics: [Tactics::default(); 2] }
    }

    /// The king features' rows in the view of `viewer`.
    #[inline(always)]
    pub(super) fn king_rows(&self, viewer: Color) -> [u16; KING_FEATURES] {
        self.kings[viewer as usize].rows(self.kings[!viewer as usize])
    }

    /// The tactics' rows, which only the view of the `side` to move has.
    #[inline(always)]
    pub(super) fn tactic_rows(&self, side: Color) -> [u16; 2 * TACTICS] {
        let (own, other) = (self.tactics[side as usize], self.tactics[!side as usize]);
        let (own, other) = (own.rows(other), other.rows(own));
        let mut rows = [0; 2 * TACTICS];
        for at in 0..TACTICS {
            rows[at] = KING_FEATURE_ROWS as u16 + own[at];
            rows[TACTICS + at] = (KING_FEATURE_ROWS + TACTIC_ROWS) as u16 + other[at];
        }
        rows
    }
}

/// Where each group of rows begins, and where the last one ends.
pub(super) const fn starts<const N: usize, const M: usize>(sizes: [usize; N]) -> [usize; M] {
    let mut starts = [0; M];
    let mut group = 0;
    while group < N {
        starts[group + 1] = starts[group] + sizes[group];
        group += 1;
    }
    starts
}

/// The rows at these places `within` their groups.
#[inline(always)]
pub(super) fn rows_of<const N: usize>(starts: &[usize], within: [usize; N]) -> [u16; N] {
    let mut rows = [0; N];
    for group in 0..N {
        debug_assert!(starts[group] + within[group] < starts[group + 1]);
        // The limit spares a check of the bounds for each row.
        rows[group] =
            (starts[group] + within[group].min(starts[group + 1] - starts[group] - 1)) as u16;
    }
    rows
}
