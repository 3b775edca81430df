//! What one side's view of a position switches on in a network.

use arrayvec::ArrayVec;

use super::race::FEATURES;

/// The sets of output weights.
pub const HEADS: usize = 32;

/// One side's view of a position.
#[derive(Clone, Debug)]
pub struct Viewed {
    /// The input rows that are on: at most a full board, full hands and a few more.
    pub rows: ArrayVec<u16, 200>,
    /// The feature rows that are on.
    pub feature_rows: ArrayVec<u16, FEATURES>,
    /// The output weights that apply.
    pub head: usize,
}

impl Viewed {
    /// Whether a head belongs to the view of the side to move.
    pub fn is_movers(head: usize) -> bool {
        head & 8 == 0
    }
}

/// The head of a view, which may be Black's in a game that is not the same for both sides, and may be
/// the waiting side's. Each kind of network divides positions into eight `stage`s of its own.
#[inline(always)]
pub(super) fn head(is_unlike_white: bool, waits: bool, stage: usize) -> usize {
    16 * usize::from(is_unlike_white) + 8 * usize::from(waits) + stage
}
